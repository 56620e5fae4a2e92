package figures

import (
	"math"
	"reflect"
	"slices"
	"unsafe"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// FromPlot makes a figure of a gonum plot, which it leaves as it was. What the
// plot has at gonum's defaults takes the figures' style; black and white follow
// the theme; and awkward data are drawn as in any other figure.
//
// The figure shares the plot's plotters, and shows their data as it is when drawn.
func FromPlot(p *plot.Plot) *Figure {
	if p == nil {
		return failed("FromPlot: the plot is nil")
	}
	f, c := newFigure()
	c.plot = copyPlot(p)
	restyle(c.plot)
	x, y := chosenLimits(p)
	c.x.override(x)
	c.y.override(y)
	return f
}

// plotters returns the list that Plot.Add fills. gonum has no accessor for it,
// and Plot.Draw, which alone reads it, hangs or panics on awkward data.
func plotters(p *plot.Plot) *[]plot.Plotter {
	field := reflect.ValueOf(p).Elem().FieldByName("plotters")
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Interface().(*[]plot.Plotter)
}

// copyPlot returns a plot that can be changed and added to without touching p.
func copyPlot(p *plot.Plot) *plot.Plot {
	clone := *p
	*plotters(&clone) = slices.Clone(*plotters(p))
	entries := reflect.ValueOf(&clone.Legend).Elem().FieldByName("entries")
	reflect.NewAt(entries.Type(), unsafe.Pointer(entries.UnsafeAddr())).Elem().SetCap(entries.Len())
	return &clone
}

// chosenLimits returns the ends of the axes that the author set, and NaN for
// those that Plot.Add took from the data.
func chosenLimits(p *plot.Plot) (x, y [2]float64) {
	automatic := plot.New()
	automatic.Add(*plotters(p)...)
	chosen := func(end, fromData float64) float64 {
		if end == fromData {
			return math.NaN()
		}
		return end
	}
	return [2]float64{chosen(p.X.Min, automatic.X.Min), chosen(p.X.Max, automatic.X.Max)},
		[2]float64{chosen(p.Y.Min, automatic.Y.Min), chosen(p.Y.Max, automatic.Y.Max)}
}

// restyle replaces whatever is at gonum's default by the figures' style.
func restyle(p *plot.Plot) {
	plain := plot.New()
	if p.BackgroundColor == plain.BackgroundColor {
		p.BackgroundColor = nil
	}
	restyleText(&p.Title.TextStyle, plain.Title.TextStyle, titleText)
	restyleText(&p.Legend.TextStyle, plain.Legend.TextStyle, paint.Sans(13.5, paint.Ink))
	if _, ours := p.Legend.TextStyle.Handler.(paint.Typesetter); ours {
		p.Legend.TextStyle.Handler = plain.Legend.TextStyle.Handler // gonum's legend allows for its quirks
	}
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		restyleText(&a.Label.TextStyle, plain.X.Label.TextStyle, labelText)
		restyleText(&a.Tick.Label, plain.X.Tick.Label, tickText)
		for _, pen := range []*draw.LineStyle{&a.LineStyle, &a.Tick.LineStyle} {
			replace(&pen.Color, plain.X.Color, paint.Pen(paint.Rule, 0).Color)
			replace(&pen.Width, plain.X.Width, 1)
		}
		replace(&a.Tick.Length, plain.X.Tick.Length, 4)
	}
}

func restyleText(style *text.Style, plain text.Style, ours paint.Text) {
	replace(&style.Color, plain.Color, ours.Color)
	if _, isPlain := style.Handler.(text.Plain); !isPlain {
		return
	}
	style.Handler = ours.Handler
	replace(&style.Font.Size, plain.Font.Size, ours.Font.Size)
	replace(&style.Font.Variant, plain.Font.Variant, ours.Font.Variant)
	replace(&style.Font.Weight, plain.Font.Weight, ours.Font.Weight)
}

func replace[T comparable](field *T, old, with T) {
	if *field == old {
		*field = with
	}
}

func hasGrid(p *plot.Plot) bool {
	return slices.ContainsFunc(*plotters(p), func(p plot.Plotter) bool {
		_, isGrid := p.(*plotter.Grid)
		return isGrid
	})
}

func (c *chart) allLayers() []layer {
	layers := slices.Clone(c.layers)
	for _, p := range *plotters(c.plot) {
		layers = append(layers, adopt(p))
	}
	return layers
}

func (v *view) gonumCanvas(r vg.Rectangle) draw.Canvas {
	return draw.Canvas{Canvas: v.Canvas.Canvas, Rectangle: r}
}

// gonumPlot returns the plot as plotters should see it: with the ranges, scales and ticks of the view.
func (v *view) gonumPlot() *plot.Plot {
	p := *v.source
	p.X.Min, p.X.Max, p.X.Scale, p.X.Tick.Marker = v.x.span.Min, v.x.span.Max, v.x.gonumScale(), v.x
	p.Y.Min, p.Y.Max, p.Y.Scale, p.Y.Tick.Marker = v.y.span.Min, v.y.span.Max, v.y.gonumScale(), v.y
	return &p
}

// gonumScale keeps a plain linear scale where it is safe: gonum's images are warped on any other.
func (a *axis) gonumScale() plot.Normalizer {
	if _, linear := a.Scale.(plot.LinearScale); linear && a.span.Half() < 1e300 {
		return a.Scale
	}
	return a
}

// makeRoomForGlyphs widens the axes, where the data decide them, until the
// bars, boxes and labels of gonum's plotters lie within the frame.
func (v *view) makeRoomForGlyphs(c *chart, layers []layer) {
	canvas := v.gonumCanvas(v.frame)
	for range 3 {
		var left, right, below, above vg.Length
		for _, l := range layers {
			other, ok := l.(foreign)
			if !ok {
				continue
			}
			for _, box := range other.glyphBoxes(v) {
				at := paint.Pt(canvas.X(box.X), canvas.Y(box.Y))
				if r := box.Add(at); box.Size().X > 0 && canvas.ContainsX(at.X) {
					left, right = max(left, v.frame.Min.X+8-r.Min.X), max(right, r.Max.X+8-v.frame.Max.X)
				}
				if r := box.Add(at); box.Size().Y > 0 && canvas.ContainsY(at.Y) {
					below, above = max(below, v.frame.Min.Y+4-r.Min.Y), max(above, r.Max.Y+4-v.frame.Max.Y)
				}
			}
		}
		if !(max(left, right, below, above) > 1) {
			return
		}
		v.x.widen(c.x, left, right)
		v.y.widen(c.y, below, above)
	}
}

func (a *axis) widen(l limits, low, high vg.Length) {
	if _, inverted := a.Scale.(plot.InvertedScale); inverted {
		low, high = high, low
	}
	share := func(limit float64, by vg.Length) float64 {
		if !math.IsNaN(limit) || !(by > 0) {
			return 0
		}
		return min(0.5, 1.3*float64(by/(a.to-a.from)))
	}
	a.span = a.span.Pad(share(l.min, low), share(l.max, high))
}
