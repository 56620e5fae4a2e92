package paint

import (
	"image"
	"image/color"
	"image/color/palette"
	"math"

	"gonum.org/v1/plot/vg"
)

// Raster collects marks that are too many for vector graphics, at a pixel a unit.
type Raster struct {
	area  vg.Rectangle
	image *image.Paletted
	inks  map[color.NRGBA]uint8
}

// NewRaster returns a transparent picture of the area.
func NewRaster(area vg.Rectangle) *Raster {
	size := area.Size()
	return &Raster{area, image.NewPaletted(image.Rect(0, 0, int(size.X)+1, int(size.Y)+1),
		color.Palette{color.Transparent}), map[color.NRGBA]uint8{}}
}

// Ink returns the index of a colour. Past a few dozen they are approximated.
func (r *Raster) Ink(c color.Color) uint8 {
	const exact = 255 - 216
	either := Themed(c).Either()
	if len(r.image.Palette) > exact {
		either.R, either.G, either.B, either.A = either.R|7, either.G|7, either.B|7, either.A|7
	}
	ink, ok := r.inks[either]
	if !ok {
		if len(r.image.Palette) <= exact {
			r.image.Palette = append(r.image.Palette, either)
		} else if len(r.image.Palette) == exact+1 {
			r.image.Palette = append(r.image.Palette, palette.WebSafe...)
		}
		ink = uint8(r.image.Palette[1:].Index(either) + 1)
		r.inks[either] = ink
	}
	return ink
}

// Dot marks two pixels by two at p.
func (r *Raster) Dot(ink uint8, p vg.Point) {
	if Contains(r.area, p) {
		x, y := int(p.X-r.area.Min.X-0.5), int(r.area.Max.Y-p.Y-0.5)
		for i := range 4 {
			r.image.SetColorIndex(x+i%2, y+i/2, ink)
		}
	}
}

// Line marks the pixels from a to b, which must both lie in the area.
func (r *Raster) Line(ink uint8, a, b vg.Point) {
	const one = 1 << 16
	fixed := func(p vg.Point) (x, y int) {
		size := r.area.Size()
		return int(one * min(size.X, max(0, p.X-r.area.Min.X))), int(one * min(size.Y, max(0, r.area.Max.Y-p.Y)))
	}
	x, y := fixed(a)
	x1, y1 := fixed(b)
	steps := int(max(math.Abs(float64(x1-x)), math.Abs(float64(y1-y))))/one + 1
	dx, dy, pix, stride := (x1-x)/steps, (y1-y)/steps, r.image.Pix, r.image.Stride
	for range steps + 1 {
		pix[y>>16*stride+x>>16] = ink
		x, y = x+dx, y+dy
	}
}

// Draw puts the picture on the canvas.
func (r *Raster) Draw(c Canvas) { c.DrawImage(r.area, Smooth{r.image}) }
