package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// Bars draws a bar for each name and series, with its value on top where there is room.
func Bars(names []string, series ...[]float64) *Figure {
	f, c := newFigure()
	c.plot.X.Tick.Marker, c.plot.X.Tick.Length = nominalTicks(names), 0
	c.x.min, c.x.max = -0.6, float64(len(names))-0.4
	const group = 0.76
	width := group / float64(len(series))
	for s, values := range series {
		if len(values) != len(names) {
			return f.fail("Bars: %d names but series %d has %d values", len(names), s+1, len(values))
		}
		l := &bars{color: c.nextHue(), heights: slices.Clone(values), labelled: true}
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

// Histogram counts each set of values in the same bins, which have round edges.
func Histogram(sets ...[]float64) *Figure {
	f, c := newFigure()
	h := &histogram{}
	largest := 0
	for _, set := range sets {
		h.sets, largest = append(h.sets, slices.Clone(set)), max(largest, len(set))
		fill := c.nextHue()
		if len(sets) > 1 {
			fill = fill.Alpha(0.6)
		}
		h.colors = append(h.colors, fill)
		c.keys = append(c.keys, key{sample: boxSample, color: fill})
	}
	h.bins = max(5, min(60, int(2.5*math.Cbrt(float64(largest)))))
	c.y.whole = true
	c.add(h)
	return f.Axes("", "count")
}

// Bins divides the range of a [Histogram]'s values into n equal bins.
func (f *Figure) Bins(n int) *Figure {
	return f.eachChart("Bins", func(c *chart) error {
		h, i := lastLayer[*histogram](c)
		if i < 0 {
			return fmt.Errorf("the plot has no histogram")
		}
		if n < 1 || n > 2000 {
			return fmt.Errorf("%d bins, but there must be from 1 to 2000", n)
		}
		c.layers[i] = &histogram{h.sets, h.colors, n, true}
		return nil
	})
}

type histogram struct {
	sets   [][]float64
	colors []color.Color
	bins   int
	exact  bool // that many bins, whatever their edges
}

// edges returns the bins' edges; on a logarithmic axis they are evenly spaced as drawn.
func (h *histogram) edges(log bool) []float64 {
	var all scale.Extent
	whole := true
	for _, set := range h.sets {
		all.Add(set...)
		whole = whole && !slices.ContainsFunc(set, func(v float64) bool { return v != math.Round(v) })
	}
	r := all.Range(log)
	if h.exact || log || r.Half() > 1e300 {
		return r.Samples(h.bins + 1)
	}
	if whole && all.Max-all.Min <= 60 && math.Abs(all.Max) < 1e9 {
		return scale.Range{Min: all.Min - 0.5, Max: all.Max + 0.5}.Samples(int(all.Max-all.Min) + 2)
	}
	digit, exponent := r.Step(h.bins)
	var edges []float64
	k := int64(math.Floor(r.Min / scale.Decimal(digit, exponent)))
	if scale.Decimal(k*digit, exponent) > r.Min {
		k--
	}
	for ; len(edges) < 2 || edges[len(edges)-1] < r.Max; k++ {
		edges = append(edges, scale.Decimal(k*digit, exponent))
	}
	return edges
}

// count returns the bars of each set, and how many values are in none. A bin
// holds its left edge, and the last its right edge too.
func (h *histogram) count(log bool) (layers []*bars, omitted int) {
	edges := h.edges(log)
	bins := len(edges) - 1
	for s, set := range h.sets {
		counts := make([]float64, bins)
		for _, v := range set {
			if !(scale.Range{Log: log}).Shows(v) {
				omitted++
				continue
			}
			i, onEdge := slices.BinarySearch(edges, v)
			if !onEdge {
				i--
			}
			counts[max(0, min(i, bins-1))]++
		}
		layers = append(layers, &bars{lefts: edges[:bins], rights: edges[1:], heights: counts, color: h.colors[s]})
	}
	return layers, omitted
}

func (h *histogram) measure(b *bounds) {
	layers, omitted := h.count(b.x.log)
	b.omitted += omitted
	for _, l := range layers {
		l.measure(b)
	}
}

func (h *histogram) draw(v *view) {
	layers, _ := h.count(v.x.span.Log)
	for _, l := range layers {
		l.draw(v)
	}
}
