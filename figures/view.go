package figures

import (
	"fmt"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
)

// view is a chart laid out on a canvas: what a layer draws through.
type view struct {
	paint.Canvas
	frame     vg.Rectangle
	x, y      *axis
	hasOrigin bool           // the lines through the origin are drawn
	labels    []label        // written last, over everything
	taken     []vg.Rectangle // what labels keep clear of
}

func (v *view) at(x, y float64) vg.Point { return paint.Pt(v.x.at(x), v.y.at(y)) }

func (v *view) points(xs, ys []float64) []vg.Point {
	points := make([]vg.Point, len(xs))
	for i, x := range xs {
		points[i] = v.at(x, ys[i])
	}
	return points
}

func (v *view) setFrame(r vg.Rectangle) {
	// A frame stays a frame however little room its labels leave.
	const smallest = 20
	r.Min = paint.Pt(min(r.Min.X, r.Max.X-smallest), min(r.Min.Y, r.Max.Y-smallest))
	v.frame = r
	v.x.from, v.x.to, v.y.from, v.y.to = r.Min.X, r.Max.X, r.Min.Y, r.Max.Y
}

// plotWidth is as wide as a plot can be and still be legible when it is shrunk to fit a phone.
const plotWidth = 540

func (c *chart) width() vg.Length {
	if c.equal {
		return 460
	}
	return plotWidth
}

func (c *chart) height(width vg.Length) vg.Length {
	height := min(0.9*width, max(260, 0.6*width))
	if c.equal {
		x, y := c.ranges()
		const labels = 55
		height = labels + (width-labels)*vg.Length(max(0.45, min(0.95, y.Half()/x.Half())))
	}
	return height + c.legendHeight(width)
}

func (c *chart) legendHeight(width vg.Length) vg.Length {
	return max(c.legendRoom, c.legend().height(width))
}

func (c *chart) draw(canvas paint.Canvas, r vg.Rectangle) {
	layers := c.allLayers()
	b := c.measure(layers)
	v := &view{
		Canvas: canvas,
		x:      newAxis(&c.plot.X, b.x.axisRange(), c.x.whole), y: newAxis(&c.plot.Y, b.y.axisRange(), c.y.whole),
	}
	c.legend().draw(canvas, r)
	r.Max.Y -= c.legendHeight(r.Size().X)
	if b.omitted > 0 {
		note := omittedNote(b)
		style := noteText.Shrink(note, r.Size().X, 8).Right()
		v.Write(style, paint.Pt(r.Max.X, r.Min.Y+6), style.Cut(note, r.Size().X))
		r.Min.Y += 18
	}
	c.layOut(v, r, layers)
	_, covered := lastLayer[backdrop](c)
	v.drawAxes(r, covered < 0 && !c.hasGonumGrid())
	for _, l := range layers {
		l.draw(v)
	}
	v.writeLabels()
	c.drawGonumLegend(v.gonumCanvas(paint.Inset(v.frame, 4)))
}

// backdrop is a layer that colours the whole frame, where a grid would be clutter.
type backdrop interface {
	layer
	coversFrame()
}

func omittedNote(b *bounds) string {
	what := "NaN or infinite"
	if b.x.log || b.y.log {
		what = "≤ 0, NaN or infinite"
	}
	if b.omitted == 1 {
		return "1 value not shown: " + what
	}
	return fmt.Sprintf("%d values not shown: %s", b.omitted, what)
}
