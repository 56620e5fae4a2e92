package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Function plots functions of one variable between from and to. A jump is drawn
// as a gap, with a full dot at the value that the function takes there.
func Function(from, to float64, functions ...func(float64) float64) *Figure {
	if err := checkRange("x", from, to); err != nil {
		return failed("Function: %w", err)
	}
	f := New().XRange(from, to)
	for _, fn := range functions {
		f.Function(fn)
	}
	return f
}

func checkRange(name string, from, to float64) error {
	if !scale.Finite(from) || !scale.Finite(to) {
		return fmt.Errorf("%s runs from %v to %v, but both must be finite", name, from, to)
	}
	return nil
}

// Function adds the graph of fn across the plot, in the next colour.
func (f *Figure) Function(fn func(float64) float64, styles ...Style) *Figure {
	return f.eachChart("Function", func(c *chart) error {
		if fn == nil {
			return fmt.Errorf("the function is nil")
		}
		x, _ := c.ranges()
		c.x.fix(x)
		c.add(newCurve(fn, x, c.seriesPen(styles)))
		return nil
	})
}

// Steps shows a descent along the first function of a plot: a dot on the curve
// at each of xs, with arrows between them.
func (f *Figure) Steps(xs []float64, styles ...Style) *Figure {
	return f.eachChart("Steps", func(c *chart) error {
		for _, l := range c.layers {
			if graph, ok := l.(*curve); ok {
				ys := make([]float64, len(xs))
				for i, x := range xs {
					ys[i] = graph.fn(x)
				}
				c.addPath(xs, ys, styles)
				return nil
			}
		}
		return fmt.Errorf("the plot has no function")
	})
}

// curve is a layer that shows a function of one variable.
type curve struct {
	fn     func(float64) float64
	domain scale.Range
	pen    draw.LineStyle
	xs, ys []float64 // with a NaN at each jump
	jumps  []jump
}

// jump is a discontinuity at x, where the function has one value and tends to another.
type jump struct{ x, value, limit float64 }

func newCurve(fn func(float64) float64, domain scale.Range, pen draw.LineStyle) *curve {
	c := &curve{fn: fn, domain: domain, pen: pen}
	xs := domain.Samples(481)
	ys := make([]float64, len(xs))
	for i, x := range xs {
		ys[i] = fn(x)
	}
	noticeable := scale.Of(ys...).Range(false).Half() / 25
	for i, x := range xs {
		if i > 0 && scale.Finite(ys[i]-ys[i-1]) && math.Abs(ys[i]-ys[i-1]) > noticeable {
			c.splitAtJump(xs[i-1], x, ys[i-1], ys[i])
		}
		c.xs, c.ys = append(c.xs, x), append(c.ys, ys[i])
	}
	return c
}

// splitAtJump closes in on the steepest place between two samples. If the rise
// does not flatten out on the way, it breaks the curve there.
func (c *curve) splitAtJump(left, right, atLeft, atRight float64) {
	rise, width := math.Abs(atRight-atLeft), right-left
	for range 30 {
		x := left/2 + right/2
		if y := c.fn(x); math.Abs(y-atLeft) > math.Abs(y-atRight) {
			right, atRight = x, y
		} else {
			left, atLeft = x, y
		}
		if math.Abs(atRight-atLeft) < rise/2 {
			return
		}
	}
	if !(math.Abs(atRight-atLeft) < 2*rise) { // a pole
		c.xs, c.ys = append(c.xs, left), append(c.ys, math.NaN())
		return
	}
	c.xs, c.ys = append(c.xs, left, left, right), append(c.ys, atLeft, math.NaN(), atRight)
	// The side that holds the jump is known only if it is at a round number.
	unit := math.Pow10(int(math.Floor(math.Log10(width))) - 2)
	if x := math.Round(left/unit) * unit; math.Abs(x-left) < width*1e-8 {
		value := c.fn(x)
		for _, limit := range []float64{atLeft, atRight} {
			if math.Abs(limit-value) > rise/100 {
				c.jumps = append(c.jumps, jump{x, value, limit})
			}
		}
	}
}

func (c *curve) over(x, _ scale.Range) (layer, error) { //nolint:unparam // a sampler
	if x == c.domain {
		return c, nil
	}
	return newCurve(c.fn, x, c.pen), nil
}

func (c *curve) measure(b *bounds) {
	omitted := b.omitted
	b.addAll(c.xs, c.ys)
	b.omitted = omitted // samples are not the reader's data
}

func (c *curve) draw(v *view) {
	// The lines x = 0 and y = 0 are where the eye starts on a graph.
	if !v.hasOrigin && v.x.Tick.Length > 0 {
		v.hasOrigin = true
		origin, pen := v.at(0, 0), paint.Pen(paint.Rule, 1)
		v.Trace(pen, paint.Polyline(slices.Concat(
			paint.Clip(v.frame, []vg.Point{paint.Pt(v.frame.Min.X, origin.Y), paint.Pt(v.frame.Max.X, origin.Y)}),
			paint.Clip(v.frame, []vg.Point{paint.Pt(origin.X, v.frame.Min.Y), paint.Pt(origin.X, v.frame.Max.Y)}))...))
	}
	v.drawLine(c.pen, v.points(c.xs, c.ys))
	const mostJumps = 12
	for _, j := range c.jumps {
		if p := v.at(j.x, j.limit); len(c.jumps) <= mostJumps && paint.Contains(v.frame, p) {
			v.Shape(paint.Paper, paint.Pen(c.pen.Color, 1.8), paint.Circle(p, 3.8))
			v.drawSpots(paint.Pen(c.pen.Color, 3.4), []vg.Point{v.at(j.x, j.value)})
		}
	}
}
