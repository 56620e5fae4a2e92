package figures

import (
	"slices"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Loss plots one or more curves of a loss against the epoch, which counts from 1.
// They may differ in length.
func Loss[V Number](curves ...[]V) *Figure {
	f, c := newFigure()
	c.x.whole = true
	for _, curve := range curves {
		f.Line(counting(1, len(curve)), asFloats(curve))
	}
	return f.Axes("epoch", "loss")
}

// Lines plots one line against x for each of the series.
func Lines[X, Y Number](x []X, series ...[]Y) *Figure {
	xs := asFloats(x)
	f, c := newFigure()
	c.x.whole = !slices.ContainsFunc(xs, func(x float64) bool { return x != float64(int64(x)) })
	for i, y := range series {
		ys := asFloats(y)
		if err := sameLength(xs, ys); err != nil {
			return f.fail("Lines: series %d: %w", i+1, err)
		}
		f.Line(xs, ys)
	}
	return f
}

// Line adds a line through the points, in the next colour.
func (f *Figure) Line(xs, ys []float64, styles ...Style) *Figure {
	return f.eachChart("Line", func(c *chart) error {
		if err := sameLength(xs, ys); err != nil {
			return err
		}
		const few = 16
		pen := c.seriesPen(styles)
		if len(xs) > 400 && pen.Width == seriesWidth {
			pen.Width = 1.6
		}
		c.add(&line{xs: slices.Clone(xs), ys: slices.Clone(ys), pen: pen, dotted: len(xs) <= few && pen.Dashes == nil})
		return nil
	})
}

const seriesWidth = 2.2

// seriesPen returns the pen of the next series, and enters it in the legend.
func (c *chart) seriesPen(styles []Style) draw.LineStyle {
	l := styled(c.nextHue(), seriesWidth, styles)
	if c.series > 4 && len(styles) == 0 && c.series%2 == 1 {
		Dashed()(&l) // colour alone tells only a few lines apart
	}
	c.keys = append(c.keys, key{name: l.label, color: l.Color, dashed: l.Dashes != nil})
	return l.LineStyle
}

type line struct {
	xs, ys []float64
	pen    draw.LineStyle
	dotted bool // the points are few enough to mark
}

func (l *line) measure(b *bounds) { b.addAll(l.xs, l.ys) }

func (l *line) draw(v *view) {
	points := v.points(l.xs, l.ys)
	v.drawLine(l.pen, points)
	if l.dotted {
		v.drawSpots(l.pen, points)
	}
}

// drawLine draws the visible part of a line of any length.
func (v *view) drawLine(pen draw.LineStyle, points []vg.Point) {
	const mostCorners = 12000
	var runs [][]vg.Point
	var alone []vg.Point
	corners := 0
	for _, run := range paint.Clip(v.frame, points) {
		if corners += len(run); len(run) == 1 {
			alone = append(alone, run[0])
			continue
		}
		simple := paint.Simplify(run)
		runs, corners = append(runs, simple), corners+len(simple)-len(run)
	}
	if corners <= mostCorners {
		v.Trace(pen, paint.Polyline(runs...))
		v.drawSpots(pen, alone)
		v.avoid(runs)
		return
	}
	raster := paint.NewRaster(v.frame)
	ink := raster.Ink(pen.Color)
	for _, run := range runs {
		for i := 1; i < len(run); i++ {
			raster.Line(ink, run[i-1], run[i])
		}
	}
	for _, p := range alone {
		raster.Dot(ink, p)
	}
	raster.Draw(v.Canvas)
}

// drawSpots marks the visible ones among the points of a line.
func (v *view) drawSpots(pen draw.LineStyle, points []vg.Point) {
	points = slices.DeleteFunc(slices.Clone(points), func(p vg.Point) bool { return !paint.Contains(v.frame, p) })
	if pen.Width > 0 {
		v.Stamp(pen.Color, draw.LineStyle{}, paint.Circle(vg.Point{}, pen.Width+1.2), points)
	}
}
