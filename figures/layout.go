package figures

import (
	"math"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// layOut finds the frame that leaves room in r for the labels. The ticks depend
// on the frame and the frame on the ticks, so it shrinks until both agree.
func (c *chart) layOut(v *view, r vg.Rectangle, layers []layer) {
	xSpan, ySpan := v.x.span, v.y.span
	room := paint.Inset(r, 4)
	for range 5 {
		v.x.span, v.y.span = xSpan, ySpan
		v.setFrame(room)
		v.makeRoomForGlyphs(c, layers)
		xSpacing, ySpacing := vg.Length(75), vg.Length(44)
		if c.equal {
			v.equalise(c)
			xSpacing, ySpacing = 62, 62
		}
		v.x.chooseTicks(true, xSpacing, r.Size().Y*0.4)
		v.y.chooseTicks(false, ySpacing, r.Size().X*0.35)
		used := v.tickLabelBounds()
		used.Min.X -= labelRoom(v.y.Axis)
		used.Min.Y -= labelRoom(v.x.Axis)
		low := paint.Pt(max(0, r.Min.X-used.Min.X), max(0, r.Min.Y-used.Min.Y))
		high := paint.Pt(max(0, used.Max.X-r.Max.X), max(0, used.Max.Y-r.Max.Y))
		if max(low.X, low.Y, high.X, high.Y) < 0.5 {
			return
		}
		room = vg.Rectangle{Min: room.Min.Add(low), Max: room.Max.Sub(high)}
	}
}

// equalise gives both axes the same scale: by widening one that the data
// decide, or else by narrowing the frame.
func (v *view) equalise(c *chart) {
	size := v.frame.Size()
	// excess is how many times too large a unit of x is.
	excess := float64(size.X/size.Y) * v.y.span.Half() / v.x.span.Half()
	if !scale.Finite(excess) || excess == 0 {
		return
	}
	long, limits, side := v.x, c.x, &size.X
	if excess < 1 {
		long, limits, side, excess = v.y, c.y, &size.Y, 1/excess
	}
	if limits.fixed() {
		const narrowest = 60
		narrowed := min(*side, max(narrowest, *side/vg.Length(excess)))
		excess, *side = excess*float64(narrowed / *side), narrowed
		v.setFrame(paint.Box(paint.Center(v.frame), size.X, size.Y))
	}
	if excess > 1.001 {
		long.span = long.span.Pad((excess-1)/2, (excess-1)/2)
	}
}

func labelRoom(a *plot.Axis) vg.Length {
	if a.Label.Text == "" {
		return 0
	}
	return typeset(a.Label.TextStyle).Height(a.Label.Text) + a.Label.Padding + 6
}

// eachTickLabel visits the tick labels of both axes with their anchors.
func (v *view) eachTickLabel(visit func(paint.Text, vg.Point, string)) {
	for _, t := range v.x.labelled() {
		gap := 3 + vg.Length(3*math.Abs(math.Sin(v.x.text.Rotation)))
		visit(v.x.text, paint.Pt(v.x.at(t.Value), v.frame.Min.Y-v.x.Tick.Length-gap), t.Label)
	}
	for _, t := range v.y.labelled() {
		visit(v.y.text, paint.Pt(v.frame.Min.X-v.y.Tick.Length-4, v.y.at(t.Value)), t.Label)
	}
}

// tickLabelBounds returns the rectangle around the frame and its tick labels.
func (v *view) tickLabelBounds() vg.Rectangle {
	all := v.frame
	v.eachTickLabel(func(style paint.Text, p vg.Point, s string) {
		b := style.Bounds(p, s)
		all.Min = paint.Pt(min(all.Min.X, b.Min.X), min(all.Min.Y, b.Min.Y))
		all.Max = paint.Pt(max(all.Max.X, b.Max.X), max(all.Max.Y, b.Max.Y))
	})
	return all
}

func (v *view) drawAxes(r vg.Rectangle, withGrid bool) {
	frame := v.frame
	var grid, xTicks, yTicks [][]vg.Point
	for _, t := range v.x.ticks {
		foot := paint.Pt(v.x.at(t.Value), frame.Min.Y)
		xTicks = append(xTicks, []vg.Point{foot, foot.Sub(paint.Pt(0, v.x.tickLength(t)))})
		if !t.IsMinor() && v.x.Tick.Length > 0 {
			grid = append(grid, []vg.Point{foot, paint.Pt(foot.X, frame.Max.Y)})
		}
	}
	for _, t := range v.y.ticks {
		foot := paint.Pt(frame.Min.X, v.y.at(t.Value))
		yTicks = append(yTicks, []vg.Point{foot, foot.Sub(paint.Pt(v.y.tickLength(t), 0))})
		if !t.IsMinor() && v.y.Tick.Length > 0 {
			grid = append(grid, []vg.Point{foot, paint.Pt(frame.Max.X, foot.Y)})
		}
	}
	if withGrid {
		v.Trace(paint.Pen(paint.Grid, 1), paint.Polyline(grid...))
	}
	v.Trace(v.x.Tick.LineStyle, paint.Polyline(xTicks...))
	v.Trace(v.y.Tick.LineStyle, paint.Polyline(yTicks...))
	v.Line(v.x.LineStyle, frame.Min, paint.Pt(frame.Max.X, frame.Min.Y))
	v.Line(v.y.LineStyle, frame.Min, paint.Pt(frame.Min.X, frame.Max.Y))
	v.eachTickLabel(v.Write)

	used := v.tickLabelBounds()
	along, style, s := placeAxisLabel(v.x, r.Min.X, r.Max.X)
	v.Write(style, paint.Pt(along, used.Min.Y-labelRoom(v.x.Axis)), s)
	along, style, s = placeAxisLabel(v.y, r.Min.Y, r.Max.Y)
	style.Rotation += math.Pi / 2
	v.Write(style.Top(), paint.Pt(used.Min.X-labelRoom(v.y.Axis), along), s)
}

// placeAxisLabel fits an axis's label between low and high, and returns where its middle goes.
func placeAxisLabel(a *axis, low, high vg.Length) (vg.Length, paint.Text, string) {
	style := typeset(a.Label.TextStyle).Shrink(a.Label.Text, high-low, 10)
	s := style.Cut(a.Label.Text, high-low)
	half := style.Width(s) / 2
	middle := (a.from+a.to)/2 + vg.Length(a.Label.Position)*((a.to-a.from)/2-half)
	return max(low+half, min(high-half, middle)), style, s
}
