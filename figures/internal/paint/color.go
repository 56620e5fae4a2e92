package paint

import (
	"image/color"
	"math"
)

// Color has one value for each theme. Outside SVG it is its light value.
type Color struct{ Light, Dark color.NRGBA }

// The neutral colours, from the page to the text on it.
var (
	Paper = Hex(0xffffff, 0x16181d)
	Wash  = Hex(0xf4f5f7, 0x20242b)
	Grid  = Hex(0xe8eaee, 0x292d36)
	Rule  = Hex(0xaab1bb, 0x5c6472)
	Muted = Hex(0x59626e, 0xa3acb9)
	Ink   = Hex(0x1f2328, 0xe6e8ec)
)

// Hex returns the opaque colour with the given 0xRRGGBB values.
func Hex(light, dark uint32) Color {
	rgb := func(v uint32) color.NRGBA { return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }
	return Color{rgb(light), rgb(dark)}
}

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) { return c.Light.RGBA() }

// Alpha returns c with its opacity multiplied by a.
func (c Color) Alpha(a float64) Color {
	c.Light.A = uint8(math.Round(float64(c.Light.A) * a))
	c.Dark.A = uint8(math.Round(float64(c.Dark.A) * a))
	return c
}

// Mix returns the colour that lies the fraction t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	return Color{mix(c.Light, d.Light, t), mix(c.Dark, d.Dark, t)}
}

// Either returns one value that shows on both papers, for raster pictures.
func (c Color) Either() color.NRGBA { return mix(c.Light, c.Dark, 0.5) }

func mix(a, b color.NRGBA, t float64) color.NRGBA {
	at := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + float64(t*(float64(b)-float64(a))))) }
	return color.NRGBA{at(a.R, b.R), at(a.G, b.G), at(a.B, b.B), at(a.A, b.A)}
}

// Themed gives any colour a dark variant: greys run from ink to paper as they
// do in the light, and colours too deep to see on dark paper are lightened.
// As in gonum, nil is black.
func Themed(c color.Color) Color {
	if c == nil {
		c = color.Black
	}
	if themed, ok := c.(Color); ok {
		return themed
	}
	light := color.NRGBAModel.Convert(c).(color.NRGBA)
	luma := (0.2126*float64(light.R) + 0.7152*float64(light.G) + 0.0722*float64(light.B)) / 255
	const dimmest = 0.42
	dark := light
	if max(light.R, light.G, light.B)-min(light.R, light.G, light.B) < 12 {
		dark = mix(Ink.Dark, Paper.Dark, luma)
	} else if luma < dimmest {
		dark = mix(light, Paper.Light, (dimmest-luma)/(1-luma))
	}
	dark.A = light.A
	return Color{light, dark}
}
