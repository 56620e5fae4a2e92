package figures

import (
	"image/color"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The colours of classes and series, after Okabe and Ito's set for colour-blind
// readers. Each has a variant for the dark theme, also in gonum's own plotters.
var (
	Blue   color.Color = hues[0]
	Orange color.Color = hues[1]
	Green  color.Color = hues[2]
	Purple color.Color = hues[3]
	Ink    color.Color = paint.Ink
	Gray   color.Color = paint.Muted
)

var hues = [...]paint.Color{
	paint.Hex(0x1673c4, 0x4da3f0), paint.Hex(0xe2700f, 0xf59a3c), paint.Hex(0x009e73, 0x2fc79b),
	paint.Hex(0xb5519c, 0xe08ac8), paint.Hex(0x56b4e9, 0xa5dcfa), paint.Hex(0xc9a400, 0xf0e442),
	paint.Hex(0x5b3fa8, 0x9d86e8), paint.Hex(0x8c4a1f, 0xb9835c), paint.Hex(0x7b8490, 0x939ca8),
	paint.Hex(0xb3202c, 0xf26a6a),
}

func hue(i int) paint.Color { return hues[i%len(hues)] }

// signHue is blue for what is negative and orange for what is positive, in every
// figure, as [Scatter] colours the classes −1 and +1.
func signHue(v float64) paint.Color {
	if v < 0 {
		return hues[0]
	}
	return hues[1]
}

// backwardHue marks deltas and gradients.
var backwardHue = paint.Hex(0xa03c87, 0xe79ad1)

var (
	titleText      = paint.Sans(15, paint.Ink).Bold()
	panelTitleText = paint.Sans(14, paint.Ink).Bold().Elastic()
	labelText      = paint.Sans(14, paint.Ink).Elastic()
	tickText       = paint.Sans(12.5, paint.Muted).Elastic()
	valueText      = paint.Sans(14, paint.Ink)
	noteText       = paint.Sans(12.5, paint.Muted)
)

// typeset sets plain text in one of gonum's styles as the figures' own is set.
func typeset(style text.Style) paint.Text {
	if _, plain := style.Handler.(text.Plain); plain || style.Handler == nil {
		style.Handler = paint.Typesetter{}
	}
	return paint.Text{Style: style}
}

// Style changes the look of something added to a plot.
type Style func(*look)

type look struct {
	draw.LineStyle
	label string
}

// Label names a line or a set of points in the legend, and is written beside anything else.
func Label(label string) Style { return func(l *look) { l.label = label } }

// Color sets the colour.
func Color(c color.Color) Style { return func(l *look) { l.Color = c } }

// Dashed breaks a line into dashes.
func Dashed() Style { return func(l *look) { l.Dashes = []vg.Length{6, 4} } }

// Width sets the width of a line in pixels.
func Width(pixels float64) Style {
	return func(l *look) {
		if pixels >= 0 {
			l.Width = vg.Length(min(pixels, 50))
		}
	}
}

func styled(c color.Color, width vg.Length, styles []Style) look {
	l := look{LineStyle: paint.Pen(c, width)}
	for _, style := range styles {
		style(&l)
	}
	return l
}
