package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/lectern/figures/internal/march"
	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// Levels sets the values at which a [Contour] has its lines.
func (f *Figure) Levels(levels ...float64) *Figure {
	return f.eachChart("Levels", func(c *chart) error {
		old, i := lastLayer[*contours](c)
		if i < 0 {
			return fmt.Errorf("the plot has no contours")
		}
		c.layers[i] = &contours{old.surface, slices.Sorted(slices.Values(levels))}
		return nil
	})
}

type contours struct {
	surface
	levels []float64 // nil: chosen from the values
}

func (c *contours) over(x, y scale.Range) (layer, error) {
	next := *c
	return &next, next.sample(x, y)
}

// roundLevels picks round values whose lines would be evenly spaced around a
// bowl. Equal steps would leave the floor of a loss, where descent ends, blank.
func roundLevels(values []float64) (levels []float64) {
	const count = 9
	sorted := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !scale.Finite(v) })
	slices.Sort(sorted)
	if len(sorted) == 0 {
		return nil
	}
	previous := sorted[0]
	for i := 1.0; i <= count; i++ {
		radius := i / (count + 0.5)
		v := sorted[int(float64(len(sorted))*radius*radius)]
		if rise := (scale.Range{Min: previous, Max: v}); rise == rise.Usable() {
			step := scale.Decimal(rise.Step(3))
			previous = math.Round(v/step) * step
			levels = append(levels, previous)
		}
	}
	return levels
}

// levelSet returns the outlines of where the surface is below a level, and how to place them.
func (s *surface) levelSet(v *view, level float64) ([][]march.Crossing, func(march.Crossing) vg.Point) {
	return s.outlines(func(node int) bool { return s.values[node] < level }), func(c march.Crossing) vg.Point {
		t := (level - s.values[c.In]) / (s.values[c.Out] - s.values[c.In])
		if !scale.Finite(t) {
			t = 0
		}
		return v.at(s.between(c, t))
	}
}

// onLevel reports whether a crossing is on a level line, not at the edge of what is known.
func (s *surface) onLevel(c march.Crossing) bool { return !c.Border() && !math.IsNaN(s.values[c.Out]) }

func (c *contours) draw(v *view) {
	levels := c.levels
	if levels == nil {
		levels = roundLevels(c.values)
	}
	digits := distinctDigits(levels)
	var lines [][]vg.Point
	for i, level := range levels {
		outlines, place := c.levelSet(v, level)
		v.fillOutlines(hues[0].Alpha(0.42/float64(max(len(levels), 4))), outlines, place)
		runs := v.traceOutlines(outlines, place, c.onLevel)
		lines = append(lines, runs...)
		if len(levels) < 6 || i%(1+len(levels)/5) == 0 && i > 0 {
			v.labelLevel(scale.Number(level, digits), runs)
		}
	}
	v.Trace(paint.Pen(hues[0].Alpha(0.55), 0.9), paint.Polyline(lines...))
}

// distinctDigits returns how many significant digits tell the sorted values apart.
func distinctDigits(values []float64) int {
	digits := 3
	for i := 1; i < len(values); i++ {
		for digits < 15 && values[i] != values[i-1] && scale.Number(values[i], digits-1) == scale.Number(values[i-1], digits-1) {
			digits++
		}
	}
	return digits
}

// labelLevel writes a level on its line, by choice toward the top right.
func (v *view) labelLevel(text string, runs [][]vg.Point) {
	inner := paint.Inset(v.frame, 16)
	anchors := slices.DeleteFunc(slices.Concat(runs...), func(p vg.Point) bool { return !paint.Contains(inner, p) })
	corner := paint.Pt(paint.Center(inner).X+inner.Size().X/4, inner.Max.Y)
	slices.SortStableFunc(anchors, func(a, b vg.Point) int {
		return int(a.Sub(corner).Dot(a.Sub(corner)) - b.Sub(corner).Dot(b.Sub(corner)))
	})
	v.labels = append(v.labels, label{text: text, color: paint.Muted, anchors: anchors[:min(len(anchors), 60)], small: true})
}
