package figures

import (
	"image"
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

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
	switch n {
	case 0:
		return nil
	case 1:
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
