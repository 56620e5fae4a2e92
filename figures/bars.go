package figures

import (
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// Bars draws a bar for each name and series, with its value on top where there is room.
func Bars[V Number](names []string, series ...[]V) *Figure {
	f, c := newFigure()
	c.plot.X.Tick.Marker, c.plot.X.Tick.Length = nominalTicks(names), 0
	c.x.min, c.x.max = -0.6, float64(len(names))-0.4
	const group = 0.76
	width := group / float64(len(series))
	for s, values := range series {
		if len(values) != len(names) {
			return f.fail("Bars: %d names but series %d has %d values", len(names), s+1, len(values))
		}
		l := &bars{color: c.nextHue(), heights: toFloats(values), labelled: true}
		for i := range values {
			left := float64(i) - group/2 + float64(s)*width
			l.lefts, l.rights = append(l.lefts, left), append(l.rights, left+width)
		}
		c.keys = append(c.keys, key{sample: boxSample, color: l.color})
		c.add(l)
	}
	return f
}

type bars struct {
	lefts, rights, heights []float64
	color                  color.Color
	labelled               bool
}

func (l *bars) measure(b *bounds) {
	b.y.addFirm(0)
	for i, height := range l.heights {
		b.x.data.Add(l.lefts[i], l.rights[i])
		if height != 0 {
			b.add(l.lefts[i]/2+l.rights[i]/2, height)
		}
		// Room for the value above the bar, and for the shortest bar to show on a logarithmic axis.
		if b.y.log {
			b.y.data.Add(height/2, height*1.5)
		} else if l.labelled {
			b.y.data.Add(height * 1.06)
		}
	}
}

func (l *bars) draw(v *view) {
	var path vg.Path
	canvas := v.gonumCanvas(v.frame)
	style := paint.Sans(12.5, paint.Ink)
	labelled := l.labelled && !slices.ContainsFunc(l.heights, func(height float64) bool {
		return style.Width(scale.Number(height, 3)) > abs(v.x.at(l.rights[0])-v.x.at(l.lefts[0]))+2
	})
	for i, height := range l.heights {
		foot, top := v.at(l.lefts[i], 0), v.at(l.rights[i], height)
		if !scale.Finite(height) {
			continue
		}
		if top.X-foot.X > 4 {
			foot.X, top.X = foot.X+0.5, top.X-0.5
		}
		if height != 0 {
			path = append(path, paint.Polygon(canvas.ClipPolygonXY([]vg.Point{foot, {X: top.X, Y: foot.Y}, top, {X: foot.X, Y: top.Y}})...)...)
		}
		if above := paint.Pt((foot.X+top.X)/2, top.Y+vg.Length(math.Copysign(9, height))); labelled && paint.Contains(v.frame, above) {
			v.Write(style, above, scale.Number(height, 3))
		}
	}
	v.Paint(l.color, path)
}
