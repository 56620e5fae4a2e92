package figures

import (
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// adopt makes a layer of a gonum plotter. Those that cannot take awkward or
// plentiful data are drawn here from their fields; the rest draw themselves.
func adopt(p plot.Plotter) layer {
	switch p := p.(type) {
	case *plotter.Line:
		return gonumLine{p}
	case *plotter.Function:
		return gonumFunction{p}
	case *plotter.Scatter:
		if len(p.XYs) > mostMarkers {
			return gonumDots{p}
		}
	case *plotter.HeatMap:
		return gonumHeatMap{p}
	case *plotter.Contour:
		return gonumContour{p}
	}
	return foreign{p}
}

type foreign struct{ plot.Plotter }

func (f foreign) measure(b *bounds) {
	if points, ok := f.Plotter.(plotter.XYer); ok {
		measurePoints(b, points)
	}
	switch p := f.Plotter.(type) {
	case *plotter.Histogram:
		b.y.firm.Add(0)
		for _, bin := range p.Bins {
			b.x.data.Add(bin.Min, bin.Max)
			b.y.data.Add(bin.Weight, bin.Weight/2)
		}
	case *plotter.BarChart:
		along := &b.y
		if p.Horizontal {
			along = &b.x
		}
		along.firm.Add(0)
		for _, v := range p.Values {
			if along.data.Add(v, v/2); !along.shows(v) {
				b.omitted++
			}
		}
	}
	if ranger, ok := f.Plotter.(plot.DataRanger); ok {
		xMin, xMax, yMin, yMax := ranger.DataRange()
		b.x.data.Add(xMin, xMax)
		b.y.data.Add(yMin, yMax)
		switch f.Plotter.(type) {
		case *plotter.Image, *plotter.ColorBar:
			b.x.firm.Add(xMin, xMax)
			b.y.firm.Add(yMin, yMax)
		}
	}
}

func measurePoints(b *bounds, points plotter.XYer) {
	for i := range points.Len() {
		b.add(points.XY(i))
	}
}

func (f foreign) glyphBoxes(v *view) []plot.GlyphBox {
	if boxer, ok := f.Plotter.(plot.GlyphBoxer); ok {
		return boxer.GlyphBoxes(v.gonumPlot())
	}
	return nil
}

func (f foreign) draw(v *view) {
	v.Thrifty(v.frame, func(c vg.Canvas) { f.Plot(draw.Canvas{Canvas: c, Rectangle: v.frame}, v.gonumPlot()) })
}

type gonumLine struct{ *plotter.Line }

func (l gonumLine) measure(b *bounds) { measurePoints(b, l.XYs) }

func (l gonumLine) draw(v *view) {
	points := make([]vg.Point, 0, len(l.XYs))
	for i, xy := range l.XYs {
		p := v.at(xy.X, xy.Y)
		if i > 0 {
			switch last := points[len(points)-1]; l.StepStyle {
			case plotter.PreStep:
				points = append(points, paint.Pt(last.X, p.Y))
			case plotter.MidStep:
				points = append(points, paint.Pt((last.X+p.X)/2, last.Y), paint.Pt((last.X+p.X)/2, p.Y))
			case plotter.PostStep:
				points = append(points, paint.Pt(p.X, last.Y))
			}
		}
		points = append(points, p)
	}
	if l.FillColor != nil {
		top := paint.Simplify(slices.DeleteFunc(slices.Clone(points), func(p vg.Point) bool { return math.IsNaN(float64(p.X + p.Y)) }))
		if floor := v.y.at(v.y.span.Min); len(top) > 0 {
			canvas := v.gonumCanvas(v.frame)
			area := canvas.ClipPolygonXY(append(top, paint.Pt(top[len(top)-1].X, floor), paint.Pt(top[0].X, floor)))
			v.Thrifty(v.frame, func(c vg.Canvas) { paint.Canvas{Canvas: c}.Paint(l.FillColor, paint.Polygon(area...)) })
		}
	}
	if l.Width > 0 {
		v.drawLine(l.LineStyle, points)
	}
}

type gonumFunction struct{ *plotter.Function }

func (f gonumFunction) curve(domain scale.Range) *line {
	if f.XMin != 0 || f.XMax != 0 {
		domain.Min, domain.Max = f.XMin, f.XMax
	}
	l := &line{xs: domain.Usable().Samples(max(2, f.Samples)), pen: f.LineStyle}
	for _, x := range l.xs {
		l.ys = append(l.ys, f.F(x))
	}
	return l
}

// measure leaves the axes to the other plotters, as gonum does. With none it
// shows the function, where gonum would show the square around the origin.
func (f gonumFunction) measure(b *bounds) {
	b.fallbacks = append(b.fallbacks, func(b *bounds) {
		if !b.x.data.Seen && !b.x.fixed() && f.XMin == 0 && f.XMax == 0 {
			b.x.data.Add(-1, 1)
			b.x.firm.Add(-1, 1)
		}
		l := f.curve(b.x.axisRange())
		if f.XMin != 0 || f.XMax != 0 {
			b.x.data.Add(l.xs...)
		}
		b.y.data.Add(l.ys...)
	})
}

func (f gonumFunction) draw(v *view) { f.curve(v.x.span).draw(v) }

type gonumDots struct{ *plotter.Scatter }

func (s gonumDots) measure(b *bounds) { measurePoints(b, s.XYs) }

func (s gonumDots) draw(v *view) {
	v.drawDots(len(s.XYs), func(i int) (x, y float64, c color.Color) {
		if c = s.Color; s.GlyphStyleFunc != nil {
			c = s.GlyphStyleFunc(i).Color
		}
		return s.XYs[i].X, s.XYs[i].Y, c
	})
}
