package figures

import (
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// chart is a body with two axes. Their labels, styles and scales are those of a
// gonum plot, whose plotters are drawn over the layers.
type chart struct {
	plot            *plot.Plot
	layers          []layer
	keys            []key
	legendOnly      []key // shown after the keys, and not renamed
	x, y            limits
	equal           bool      // a unit is as long on one axis as on the other
	series          int       // colours given out so far
	paths           int       // how many of the keys are those of paths
	legendRoom      vg.Length // the least that the legend takes, to line up with other charts
	legendElsewhere bool
}

// layer is one thing drawn in data coordinates. It never changes once added.
type layer interface {
	measure(b *bounds)
	draw(v *view)
}

// limits are what has been decided of an axis.
type limits struct {
	min, max float64 // NaN where the data decide
	whole    bool    // ticks at whole numbers only
}

func (l limits) fixed() bool { return scale.Finite(l.min) && scale.Finite(l.max) }

func (l *limits) fix(r scale.Range) { l.min, l.max = r.Min, r.Max }

// New returns empty axes, to which methods add lines, points, arrows and text.
func New() *Figure { return &Figure{body: newChart()} }

func newFigure() (*Figure, *chart) {
	c := newChart()
	return &Figure{body: c}, c
}

func newChart() *chart {
	p := plot.New()
	restyle(p)
	free := limits{min: math.NaN(), max: math.NaN()}
	return &chart{plot: p, x: free, y: free}
}

func (c *chart) clone() body {
	clone := *c
	clone.plot = copyPlot(c.plot)
	clone.layers, clone.keys = slices.Clone(c.layers), slices.Clone(c.keys)
	return &clone
}

func (c *chart) add(l layer) { c.layers = append(c.layers, l) }

func (c *chart) nextHue() paint.Color {
	c.series++
	return hue(c.series - 1)
}

// lastLayer returns the topmost layer of type L.
func lastLayer[L layer](c *chart) (found L, index int) {
	for i, l := range slices.Backward(c.layers) {
		if found, ok := l.(L); ok {
			return found, i
		}
	}
	return found, -1
}

// charts returns the figure's chart, or those of its panels.
func (f *Figure) charts() []*chart {
	switch b := f.body.(type) {
	case *chart:
		return []*chart{b}
	case *panels:
		var charts []*chart
		for _, panel := range b.figures {
			charts = append(charts, panel.charts()...)
		}
		return charts
	}
	return nil
}

func (f *Figure) eachChart(method string, change func(*chart) error) *Figure {
	charts := f.charts()
	if len(charts) == 0 {
		return f.fail("%s: this figure is not a plot with axes", method)
	}
	for _, c := range charts {
		if err := change(c); err != nil {
			return f.fail("%s: %w", method, err)
		}
	}
	return f
}

// Adjust hands the figure's gonum plot to change, which may set its labels,
// ranges, scales, tickers and styles, and add plotters and legend entries.
// On panels, this and the other methods for plots apply to each.
func (f *Figure) Adjust(change func(p *plot.Plot)) *Figure {
	return f.eachChart("Adjust", func(c *chart) error {
		before := *c.plot
		change(c.plot)
		x, y := chosenLimits(c.plot)
		if c.plot.X.Min != before.X.Min || c.plot.X.Max != before.X.Max {
			c.x.override(x)
		}
		if c.plot.Y.Min != before.Y.Min || c.plot.Y.Max != before.Y.Max {
			c.y.override(y)
		}
		return c.resample()
	})
}

func (l *limits) override(ends [2]float64) {
	if scale.Finite(ends[0]) {
		l.min = ends[0]
	}
	if scale.Finite(ends[1]) {
		l.max = ends[1]
	}
}

// XRange fixes the ends of the horizontal axis. An end that is NaN or infinite is left as it was.
// Functions and classifiers are evaluated again, as they are now, over the new range.
func (f *Figure) XRange(from, to float64) *Figure {
	return f.eachChart("XRange", func(c *chart) error {
		c.x.override([2]float64{from, to})
		return c.resample()
	})
}

// YRange is [Figure.XRange] for the vertical axis.
func (f *Figure) YRange(from, to float64) *Figure {
	return f.eachChart("YRange", func(c *chart) error {
		c.y.override([2]float64{from, to})
		return c.resample()
	})
}

// LogX makes the horizontal axis logarithmic.
func (f *Figure) LogX() *Figure {
	return f.Adjust(func(p *plot.Plot) { p.X.Scale = plot.LogScale{} })
}

// LogY makes the vertical axis logarithmic.
func (f *Figure) LogY() *Figure {
	return f.Adjust(func(p *plot.Plot) { p.Y.Scale = plot.LogScale{} })
}

// EqualScale makes a unit as long on one axis as on the other, so that circles
// are round and right angles look right.
func (f *Figure) EqualScale() *Figure {
	return f.eachChart("EqualScale", func(c *chart) error {
		c.equal = true
		return nil
	})
}

// HideAxes leaves out the axes' lines and ticks, and the grid.
func (f *Figure) HideAxes() *Figure { return f.Adjust((*plot.Plot).HideAxes) }

// With draws what other plots show over this one, in their own colours, and adds their legends.
func (f *Figure) With(others ...*Figure) *Figure {
	for _, other := range others {
		if err := other.Err(); err != nil {
			return f.fail("With: %w", err)
		}
		over, ok := other.body.(*chart)
		if !ok {
			return f.fail("With: the other figure is not a plot with axes")
		}
		f.eachChart("With", func(c *chart) error {
			c.layers = append(c.layers, over.allLayers()...)
			c.keys = append(c.keys, over.keys...)
			c.series = max(c.series, over.series)
			return nil
		})
	}
	return f
}

// sampler is a layer that shows a function over the range of the axes.
type sampler interface {
	// over returns the layer for the given ranges: itself, if they are those it has.
	over(x, y scale.Range) (layer, error)
}

func (c *chart) resample() error {
	for i, l := range c.layers {
		if s, ok := l.(sampler); ok {
			x, y := c.ranges()
			resampled, err := s.over(x, y)
			if err != nil {
				return err
			}
			c.layers[i] = resampled
		}
	}
	return nil
}
