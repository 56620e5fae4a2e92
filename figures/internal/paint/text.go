package paint

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A line is 1.2 em high, with the middle of its digits halfway up.
const ascent, descent = 0.95, 0.25

// growth is how much elastic text grows when a small screen shrinks the picture.
const growth = 1.22

// raised maps superscripts, only some of which Liberation has, to their plain forms.
var raised = map[rune]rune{
	'⁰': '0', '¹': '1', '²': '2', '³': '3', '⁴': '4', '⁵': '5', '⁶': '6', '⁷': '7', '⁸': '8', '⁹': '9',
	'⁻': '−', '⁽': '(', '⁾': ')', 'ᵀ': 'T',
}

// Typesetter is a text.Handler that tells SVG where text is anchored, so that it
// stays aligned in whichever font the reader has.
type Typesetter struct {
	Halo    bool // a rim of paper keeps the text legible over lines
	Elastic bool // larger on small screens; measured at that width
}

// Text is a text style with shorthands.
type Text struct{ text.Style }

// Sans returns centred text of the given size and colour.
func Sans(size vg.Length, c color.Color) Text {
	return Text{text.Style{
		Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: text.XCenter, YAlign: text.YCenter, Handler: Typesetter{},
	}}
}

// Left anchors the text at its left end.
func (t Text) Left() Text { t.XAlign = text.XLeft; return t }

// Right anchors the text at its right end.
func (t Text) Right() Text { t.XAlign = text.XRight; return t }

// Top anchors the text at its top.
func (t Text) Top() Text { t.YAlign = text.YTop; return t }

// Bold returns the text in bold.
func (t Text) Bold() Text { t.Font.Weight = xfont.WeightBold; return t }

// Halo returns the text with a rim of paper.
func (t Text) Halo() Text { t.Handler = Typesetter{Halo: true}; return t }

// Elastic returns text that grows on small screens.
func (t Text) Elastic() Text { t.Handler = Typesetter{Elastic: true}; return t }

// Bounds returns the rectangle that s covers when anchored at p.
func (t Text) Bounds(p vg.Point, s string) vg.Rectangle {
	return t.Rectangle(s).Add(p.Add(rotate(Pt(0, t.FontExtents().Descent), t.Rotation)))
}

// Shrink reduces the size, to no less than smallest, until s fits the width.
func (t Text) Shrink(s string, width, smallest vg.Length) Text {
	if w := t.Width(s); w > width {
		t.Font.Size = max(smallest, vg.Length(math.Floor(float64(2*t.Font.Size*width/w)))/2)
	}
	return t
}

// Cut shortens s with an ellipsis until it fits the width.
func (t Text) Cut(s string, width vg.Length) string {
	if t.Width(s) <= width {
		return s
	}
	runes := []rune(s)
	runes = runes[:min(len(runes), max(0, int(4*width/t.Font.Size)))]
	for len(runes) > 0 && t.Width(string(runes)+"…") > width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}

// Wrap breaks s at spaces into at most three lines of the given width.
func (t Text) Wrap(s string, width vg.Length) string {
	const most = 3
	if t.Width(s) <= width && strings.Count(s, "\n") < most {
		return s
	}
	var lines []string
	for _, word := range strings.Fields(s) {
		last := len(lines) - 1
		if last >= 0 && (len(lines) == most || t.Width(lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i := range lines {
		lines[i] = t.Cut(lines[i], width)
	}
	return strings.Join(lines, "\n")
}

// Write draws s anchored at p.
func (c Canvas) Write(t Text, p vg.Point, s string) {
	if s != "" {
		t.Handler.Draw(c.Canvas, s, t.Style, p)
	}
}

// Cache implements text.Handler.
func (Typesetter) Cache() *font.Cache { return font.DefaultCache }

// Extents implements text.Handler.
func (Typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: ascent * f.Size, Descent: descent * f.Size, Height: (ascent + descent) * f.Size}
}

// Lines implements text.Handler.
func (Typesetter) Lines(s string) []string { return strings.Split(strings.TrimRight(s, "\n"), "\n") }

// Box implements text.Handler.
func (t Typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	width = lineWidth(t.Cache().Lookup(f, f.Size), s)
	if t.Elastic {
		width *= growth
	}
	return width, ascent * f.Size, descent * f.Size
}

// Draw implements text.Handler.
func (t Typesetter) Draw(c vg.Canvas, s string, style text.Style, p vg.Point) {
	face := t.Cache().Lookup(style.Font, style.Font.Size)
	lines, size := t.Lines(s), style.Font.Size
	c.Push()
	defer c.Pop()
	c.Translate(p)
	c.Rotate(style.Rotation)
	top := vg.Length(1+style.YAlign) * vg.Length(len(lines)) * (ascent + descent) * size
	for i, line := range lines {
		baseline := top - (vg.Length(i)*(ascent+descent)+ascent)*size
		if svg, ok := backEnd(c).(*SVG); ok {
			svg.SetColor(style.Color)
			svg.text(face.Font, Pt(0, baseline), line, style.XAlign, t)
			continue
		}
		width := lineWidth(face, line)
		start := Pt(vg.Length(style.XAlign)*width, baseline)
		if t.Halo {
			Canvas{c}.Paint(Paper.Alpha(0.8), Rounded(Box(start.Add(Pt(width/2, 0.35*size)), width+4, size), 2))
		}
		c.SetColor(style.Color)
		c.FillString(face, start, line)
	}
}

func backEnd(c vg.Canvas) vg.Canvas {
	for {
		switch wrapper := c.(type) {
		case *draw.Canvas:
			c = wrapper.Canvas
		case draw.Canvas:
			c = wrapper.Canvas
		default:
			return c
		}
	}
}

func lineWidth(face font.Face, s string) vg.Length {
	var buf sfnt.Buffer
	var width vg.Length
	for _, r := range s {
		width += advance(face, &buf, r)
	}
	return width
}

// advance returns the width of r. What the font lacks the browser takes from
// another font, where it is at most about a square.
func advance(face font.Face, buf *sfnt.Buffer, r rune) vg.Length {
	glyph, _ := face.Face.GlyphIndex(buf, r)
	switch {
	case raised[r] != 0:
		return 0.42 * face.Font.Size
	case glyph == 0 && unicode.In(r, unicode.Mn, unicode.Cf):
		return 0
	case glyph == 0:
		return 1.05 * face.Font.Size
	}
	units, _ := face.Face.GlyphAdvance(buf, glyph, unitsPerEm, xfont.HintingNone)
	return vg.Length(units) / unitsPerEm * face.Font.Size
}

func rotate(p vg.Point, angle float64) vg.Point {
	sin, cos := math.Sincos(angle)
	return Pt(p.X*vg.Length(cos)-p.Y*vg.Length(sin), p.X*vg.Length(sin)+p.Y*vg.Length(cos))
}
