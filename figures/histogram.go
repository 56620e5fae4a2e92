package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"example.com/lectern/figures/internal/scale"
)

// Histogram counts each set of values in the same bins, which have round edges.
// The bins cover the values, or the range given to [Figure.XRange].
func Histogram[V Number](sets ...[]V) *Figure {
	f, c := newFigure()
	h := &histogram{window: c.x}
	largest := 0
	for _, set := range sets {
		h.sets, largest = append(h.sets, toFloats(set)), max(largest, len(set))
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

// Bins divides the range of a [Histogram] into n equal bins.
func (f *Figure) Bins(n int) *Figure {
	return f.eachChart("Bins", func(c *chart) error {
		h, i := lastLayer[*histogram](c)
		if i < 0 {
			return fmt.Errorf("the plot has no histogram")
		}
		if n < 1 || n > 2000 {
			return fmt.Errorf("%d bins, but there must be from 1 to 2000", n)
		}
		c.layers[i] = &histogram{h.sets, h.colors, n, true, h.window}
		return nil
	})
}

type histogram struct {
	sets   [][]float64
	colors []color.Color
	bins   int
	exact  bool   // that many bins, whatever their edges
	window limits // the ends that XRange chose
}

// rebin spreads the bins of the chart's histograms over its horizontal limits.
func (c *chart) rebin() {
	window := c.x
	if window.min > window.max {
		window.min, window.max = window.max, window.min
	}
	for i, l := range c.layers {
		if h, ok := l.(*histogram); ok {
			c.layers[i] = &histogram{h.sets, h.colors, h.bins, h.exact, window}
		}
	}
}

func (h *histogram) hides(v float64) bool { return v < h.window.min || v > h.window.max }

// edges returns the bins' edges; on a logarithmic axis they are evenly spaced as drawn.
func (h *histogram) edges(log bool) []float64 {
	var all scale.Extent
	all.Add(h.window.min, h.window.max)
	whole := true
	for _, set := range h.sets {
		for _, v := range set {
			if !h.hides(v) {
				all.Add(v)
			}
			whole = whole && v == math.Round(v)
		}
	}
	r := all.Range(log)
	if h.exact || log || r.Half() > 1e300 {
		return r.Samples(h.bins + 1)
	}
	if whole && all.Max-all.Min <= 60 && math.Abs(all.Max) < 1e9 {
		first, last := math.Floor(all.Min), math.Ceil(all.Max)
		return scale.Range{Min: first - 0.5, Max: last + 0.5}.Samples(int(last-first) + 2)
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

// count returns the bars of each set, and how many values the axis cannot show. A bin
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
			if h.hides(v) && (v < edges[0] || v > edges[bins]) {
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
