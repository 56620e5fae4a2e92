package figures

import (
	"fmt"
	"math"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Boundary draws the line w·x + b = 0 across the plot. While w is zero there is no line.
func (f *Figure) Boundary(w []float64, b float64, styles ...Style) *Figure {
	if len(w) != 2 {
		return f.fail("Boundary: w has %d weights, but a line in the plane has 2", len(w))
	}
	w0, w1, l := w[0], w[1], styled(paint.Ink, 2, styles)
	return f.eachChart("Boundary", func(c *chart) error {
		if l.label != "" {
			c.keys = append(c.keys, key{name: l.label, color: l.Color, dashed: l.Dashes != nil})
		}
		c.add(&boundary{w0, w1, b, l.LineStyle})
		return nil
	})
}

type boundary struct {
	w0, w1, b float64
	pen       draw.LineStyle
}

func (l *boundary) measure(b *bounds) {
	if !scale.Finite(l.w0) || !scale.Finite(l.w1) || !scale.Finite(l.b) {
		b.omitted++
	}
}

func (l *boundary) draw(v *view) {
	// Solve along the axis that the line is closer to; logarithmic axes bend it.
	const samples = 100
	xs, ys := v.x.span.Samples(samples), v.y.span.Samples(samples)
	for i := range samples {
		if math.Abs(l.w1)*(v.y.span.Max-v.y.span.Min) >= math.Abs(l.w0)*(v.x.span.Max-v.x.span.Min) {
			ys[i] = -(l.w0*xs[i] + l.b) / l.w1
		} else {
			xs[i] = -(l.w1*ys[i] + l.b) / l.w0
		}
	}
	v.drawLine(l.pen, v.points(xs, ys))
}

// Distances drops a perpendicular to the last [Figure.Boundary] from each of the
// given rows of a scatter plot, labelled with its length. It sets [Figure.EqualScale].
func (f *Figure) Distances(rows ...int) *Figure {
	return f.eachChart("Distances", func(c *chart) error {
		line, i := lastLayer[*boundary](c)
		if i < 0 {
			return fmt.Errorf("the plot has no Boundary to measure from")
		}
		_, xs, ys, err := c.scatteredRows(rows)
		c.equal = true
		norm := math.Hypot(line.w0, line.w1)
		for i, x := range xs {
			distance := (line.w0*x + line.w1*ys[i] + line.b) / norm
			l := styled(paint.Ink, 1.3, []Style{Label(scale.Number(math.Abs(distance), 2))})
			l.Dashes = []vg.Length{3, 2.5}
			footX, footY := x-distance*line.w0/norm, ys[i]-distance*line.w1/norm
			c.add(&mark{[]float64{x, footX}, []float64{ys[i], footY}, func(v *view, p []vg.Point) {
				v.drawSegment(l, p[0], p[1], 0.5, 0.25, 0)
			}})
		}
		return err
	})
}
