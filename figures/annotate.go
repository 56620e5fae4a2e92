package figures

import (
	"slices"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
)

// overlay is a layer that asks nothing of the axes.
type overlay func(v *view)

func (overlay) measure(*bounds) {}
func (o overlay) draw(v *view)  { o(v) }

// mark is a layer that is drawn from a few points, for which the axes make room.
type mark struct {
	xs, ys []float64
	paint  func(v *view, points []vg.Point)
}

func (m *mark) measure(b *bounds) { b.addAll(m.xs, m.ys) }
func (m *mark) draw(v *view)      { m.paint(v, v.points(m.xs, m.ys)) }

func (f *Figure) addLayer(method string, l layer) *Figure {
	return f.eachChart(method, func(c *chart) error {
		c.add(l)
		return nil
	})
}

// Text writes at a point, centred on it.
func (f *Figure) Text(x, y float64, text string, styles ...Style) *Figure {
	l := styled(paint.Ink, 0, styles)
	return f.addLayer("Text", &mark{[]float64{x}, []float64{y}, func(v *view, p []vg.Point) {
		v.labels = append(v.labels, label{text: text, color: l.Color, anchors: p})
	}})
}

// Point marks one point with a dot.
func (f *Figure) Point(x, y float64, styles ...Style) *Figure {
	l := styled(paint.Ink, 0, styles)
	return f.addLayer("Point", &mark{[]float64{x}, []float64{y}, func(v *view, p []vg.Point) {
		if paint.Contains(v.frame, p[0]) {
			v.Shape(l.Color, paint.Pen(paint.Paper, 1.2), paint.Circle(p[0], 5))
			v.labelBeside(l, p...)
		}
	}})
}

// Segment draws a straight line from (x0, y0) to (x1, y1).
func (f *Figure) Segment(x0, y0, x1, y1 float64, styles ...Style) *Figure {
	l := styled(paint.Ink, 1.6, styles)
	return f.addLayer("Segment", &mark{[]float64{x0, x1}, []float64{y0, y1}, func(v *view, p []vg.Point) {
		v.drawSegment(l, p[0], p[1], 0.5, 0.35, 0.65)
	}})
}

// Arrow draws an arrow from (x0, y0) to (x1, y1).
func (f *Figure) Arrow(x0, y0, x1, y1 float64, styles ...Style) *Figure {
	l := styled(paint.Ink, 2, styles)
	return f.addLayer("Arrow", &mark{[]float64{x0, x1}, []float64{y0, y1}, func(v *view, p []vg.Point) {
		if from, to, ok := paint.ClipSegment(v.frame, p[0], p[1]); ok {
			v.Arrow(l.LineStyle, from, to)
			v.avoid([][]vg.Point{{from, to}})
			v.labelBeside(l, to, from.Add(to).Scale(0.5))
		}
	}})
}

// HLine draws a dashed line across the plot at the height y.
func (f *Figure) HLine(y float64, styles ...Style) *Figure {
	return f.addLayer("HLine", &rule{y, true, styled(paint.Muted, 1.4, append([]Style{Dashed()}, styles...))})
}

// VLine draws a dashed line up the plot at x.
func (f *Figure) VLine(x float64, styles ...Style) *Figure {
	return f.addLayer("VLine", &rule{x, false, styled(paint.Muted, 1.4, append([]Style{Dashed()}, styles...))})
}

type rule struct {
	value      float64
	horizontal bool
	look       look
}

func (r *rule) measure(b *bounds) {
	across := &b.x
	if r.horizontal {
		across = &b.y
	}
	if across.data.Add(r.value); !across.shows(r.value) {
		b.omitted++
	}
}

func (r *rule) draw(v *view) {
	from, to := v.frame.Min, v.frame.Max
	if r.horizontal {
		from.Y, to.Y = v.y.at(r.value), v.y.at(r.value)
	} else {
		from.X, to.X = v.x.at(r.value), v.x.at(r.value)
	}
	v.drawSegment(r.look, from, to, 0.9, 0.7, 0.5, 0.3, 0.1)
}

// drawSegment draws the visible part of a segment, with its label near one of the given fractions of it.
func (v *view) drawSegment(l look, a, b vg.Point, fractions ...vg.Length) {
	from, to, ok := paint.ClipSegment(v.frame, a, b)
	if !ok {
		return
	}
	v.drawLine(l.LineStyle, []vg.Point{from, to})
	var anchors []vg.Point
	for _, t := range fractions {
		anchors = append(anchors, from.Add(to.Sub(from).Scale(t)))
	}
	v.labelBeside(l, anchors...)
}

// Path draws a route such as a descent's: a ring at the first point, then an arrow for each step.
func (f *Figure) Path(xs, ys []float64, styles ...Style) *Figure {
	return f.eachChart("Path", func(c *chart) error {
		err := sameLength(xs, ys)
		if err == nil {
			c.addPath(xs, ys, styles)
		}
		return err
	})
}

func (c *chart) addPath(xs, ys []float64, styles []Style) {
	l := styled(c.nextHue(), 1.8, styles)
	if l.label != "" || len(c.keys) == 0 || len(c.keys) == c.paths {
		c.keys = append(c.keys, key{name: l.label, color: l.Color, dashed: l.Dashes != nil})
		c.paths++
	}
	c.add(&mark{slices.Clone(xs), slices.Clone(ys), func(v *view, points []vg.Point) {
		v.drawLine(l.LineStyle, points)
		const mostSteps, shortestArrow = 300, 16
		if len(points) == 0 {
			return
		}
		if len(points) <= mostSteps {
			for i, to := range points[1:] {
				if along, length := paint.Direction(points[i], to); length > shortestArrow && paint.Contains(v.frame, to) {
					v.Arrow(l.LineStyle, to.Sub(along.Scale(16)), to.Sub(along.Scale(2)))
				}
			}
			v.drawSpots(paint.Pen(l.Color, 1.6), points)
		}
		v.drawSpots(paint.Pen(l.Color, 3.3), points[len(points)-1:])
		if paint.Contains(v.frame, points[0]) {
			v.Shape(paint.Paper, paint.Pen(l.Color, 2), paint.Circle(points[0], 4.5))
		}
	}})
}
