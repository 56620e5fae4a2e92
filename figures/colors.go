package figures

import (
	"image"
	"image/color"
	"math"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// colorScale shows a value as the opacity of a colour, so that one raster suits
// both papers: orange from low to high, and for signed values blue below zero.
type colorScale struct {
	scale.Range
	strength float64 // the opacity at either end
}

// shades is how many steps a colour scale has. One more index stands for NaN.
const shades = 127

func colorsFor(values scale.Extent, strength float64) colorScale {
	if values.Min < 0 {
		size := max(-values.Min, values.Max)
		values.Add(-size, size)
	} else if values.Min <= values.Max/2 || values.Min == values.Max {
		values.Add(0)
	}
	if values.Min == 0 && values.Max == 0 {
		values.Add(1)
	}
	return colorScale{values.Range(false), strength}
}

// level returns how strongly v shows, from -1 to 1.
func (s colorScale) level(v float64) float64 {
	var t float64
	switch {
	case math.IsInf(v, 0):
		t = v
	case s.Min < 0 && s.Max > 0 && v < 0:
		t = -v / s.Min
	case s.Min < 0 && s.Max > 0:
		t = v / s.Max
	case s.Max <= 0:
		return max(-1, min(0, s.Fraction(v)-1))
	default:
		return max(0, min(1, s.Fraction(v)))
	}
	return max(-1, min(1, t))
}

func (s colorScale) index(v float64) uint8 {
	if math.IsNaN(v) {
		return shades
	}
	return uint8(math.Round((s.level(v) + 1) * (shades - 1) / 2))
}

func (s colorScale) palette() color.Palette {
	palette := make(color.Palette, shades+1)
	for i := range shades {
		level := 2*float64(i)/(shades-1) - 1
		palette[i] = signHue(level).Alpha(s.strength * math.Abs(level)).Either()
	}
	palette[shades] = paint.Rule.Either()
	return palette
}

// drawBar draws the scale around a point, with its ends labelled.
func (s colorScale) drawBar(c paint.Canvas, middle vg.Point, room vg.Length) {
	low, high := scale.Number(s.Min, 3), scale.Number(s.Max, 3)
	for digits := 4; low == high && digits <= 17; digits++ {
		low, high = scale.Number(s.Min, digits), scale.Number(s.Max, digits)
	}
	const shortestBar, gap = 10, 6
	endRoom := (room-shortestBar)/2 - gap
	style := tickText.Shrink(low, endRoom, 5).Shrink(high, endRoom, 5)
	labels := 2 * (max(style.Width(low), style.Width(high)) + gap)
	bar := paint.Box(middle, max(shortestBar, min(140, room-labels)), 10)
	ramp := image.NewPaletted(image.Rect(0, 0, 64, 1), s.palette())
	for i, v := range s.Samples(len(ramp.Pix)) {
		ramp.Pix[i] = s.index(v)
	}
	c.DrawImage(bar, paint.Smooth{Image: ramp})
	c.Trace(paint.Pen(paint.Rule, 0.5), bar.Path())
	c.Write(style.Right(), paint.Pt(bar.Min.X-gap, middle.Y), low)
	c.Write(style.Left(), paint.Pt(bar.Max.X+gap, middle.Y), high)
}

// ColorRange fixes the values at the ends of the colour scale of a [HeatMap],
// [Field] or [Images], so that several can be compared.
func (f *Figure) ColorRange(low, high float64) *Figure {
	if !scale.Finite(low) || !scale.Finite(high) || low >= high {
		return f.fail("ColorRange: %v to %v is not a range", low, high)
	}
	r := scale.Range{Min: low, Max: high}.Usable()
	switch b := f.body.(type) {
	case *heatMap:
		b.colors.Range = r
	case *imageGrid:
		b.colors.Range = r
	case *panels:
		for _, panel := range b.figures {
			if err := panel.ColorRange(low, high).err; f.err == nil {
				f.err = err
			}
		}
	default:
		f.eachChart("ColorRange", func(c *chart) error { return c.recolor(r) })
	}
	return f
}
