package figures

import (
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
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

func (f foreign) draw(v *view) { f.Plot(v.gonumCanvas(v.frame), v.gonumPlot()) }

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
			v.Paint(l.FillColor, paint.Polygon(canvas.ClipPolygonXY(append(top, paint.Pt(top[len(top)-1].X, floor), paint.Pt(top[0].X, floor)))...))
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

// readGrid samples one of gonum's grids.
func readGrid(g plotter.GridXYZ) *surface {
	var s surface
	columns, rows := g.Dims()
	for i := range columns {
		s.xs = append(s.xs, g.X(i))
	}
	for j := range rows {
		s.ys = append(s.ys, g.Y(j))
		for i := range columns {
			s.values = append(s.values, g.Z(i, j))
		}
	}
	return &s
}

// paletteRange returns the values at the ends of a palette: the given ones if they make sense.
func paletteRange(low, high float64, values []float64) scale.Range {
	if !scale.Finite(low) || !scale.Finite(high) {
		return scale.Of(values...).Range(false)
	}
	return scale.Range{Min: low, Max: high}.Usable()
}

func pick(palette []color.Color, r scale.Range, v float64, under, over, nan color.Color) color.Color {
	switch {
	case math.IsNaN(v):
		return nan
	case v < r.Min:
		return under
	case v > r.Max:
		return over
	}
	return palette[int(r.Fraction(v)*float64(len(palette)-1)+0.5)]
}

type gonumHeatMap struct{ *plotter.HeatMap }

// cellEdges returns the edges of the cells that have the given centres.
func cellEdges(n int, center func(int) float64) []float64 {
	if n == 0 {
		return nil
	} else if n == 1 {
		return []float64{center(0) - 0.5, center(0) + 0.5}
	}
	edges := []float64{center(0) - (center(1)-center(0))/2}
	for i := 1; i < n; i++ {
		edges = append(edges, (center(i-1)+center(i))/2)
	}
	return append(edges, center(n-1)+(center(n-1)-center(n-2))/2)
}

func (h gonumHeatMap) edges() (xs, ys []float64) {
	columns, rows := h.GridXYZ.Dims()
	return cellEdges(columns, h.GridXYZ.X), cellEdges(rows, h.GridXYZ.Y)
}

func (h gonumHeatMap) measure(b *bounds) {
	xs, ys := h.edges()
	b.x.addFirm(xs...)
	b.y.addFirm(ys...)
}

// cellsByPixel returns, for each pixel along an axis, the cell that covers it, or -1.
func cellsByPixel(a *axis, edges []float64) []int {
	cells := slices.Repeat([]int{-1}, int(a.to-a.from)+1)
	pixel := func(edge float64) float64 {
		return math.Round(float64(len(cells)) * max(0, min(1, a.Normalize(0, 0, edge))))
	}
	for i := 1; i < len(edges); i++ {
		from, to := pixel(edges[i-1]), pixel(edges[i])
		for p := min(from, to); p < max(from, to); p++ {
			cells[int(p)] = i - 1
		}
	}
	return cells
}

func (h gonumHeatMap) draw(v *view) {
	s, palette := readGrid(h.GridXYZ), h.Palette.Colors()
	r := paletteRange(h.Min, h.Max, s.values)
	xs, ys := h.edges()
	columns, rows := cellsByPixel(v.x, xs), cellsByPixel(v.y, ys)
	img := image.NewNRGBA(image.Rect(0, 0, len(columns), len(rows)))
	for y, row := range rows {
		for x, column := range columns {
			if row < 0 || column < 0 {
				continue
			}
			if c := pick(palette, r, s.values[row*len(s.xs)+column], h.Underflow, h.Overflow, h.NaN); c != nil {
				img.Set(x, len(rows)-1-y, c)
			}
		}
	}
	v.DrawImage(v.frame, img)
}

type gonumContour struct{ *plotter.Contour }

func (c gonumContour) measure(b *bounds) {
	s := readGrid(c.GridXYZ)
	b.x.addFirm(s.xs...)
	b.y.addFirm(s.ys...)
}

func (c gonumContour) draw(v *view) {
	s, levels := readGrid(c.GridXYZ), slices.Sorted(slices.Values(c.Levels))
	span, shown := scale.Of(levels...).Range(false), paletteRange(c.Min, c.Max, s.values)
	for i, level := range levels {
		pen := c.LineStyles[i%len(c.LineStyles)]
		if level < shown.Min {
			pen.Color = c.Underflow
		} else if level > shown.Max {
			pen.Color = c.Overflow
		} else if c.Palette != nil && len(c.Palette.Colors()) > 0 {
			pen.Color = pick(c.Palette.Colors(), span, level, nil, nil, nil)
		}
		if pen.Color == nil {
			continue
		}
		outlines, place := s.levelSet(v, level)
		var points []vg.Point
		for _, run := range v.traceOutlines(outlines, place, s.onLevel) {
			if len(run) > 1 {
				points = append(append(points, run...), gap)
			}
		}
		v.drawLine(pen, points)
	}
}
