package paint

import (
	"fmt"
	"image"
	"image/color"
	"unicode"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// unitsPerEm is the size at which glyphs are measured and traced.
const unitsPerEm = 2048

// Export adapts one of gonum's back ends. It draws text as outlines, as gonum's
// PDF garbles all but Latin-1, keeps images' pixels square, and leaves out
// whatever has a coordinate that is not finite.
type Export struct {
	vg.Canvas
	Zoom vg.Length // the canvas's scale, for back ends that do not apply it to pens
	// Straight is for gonum's PDF, which reads colours as if they were not premultiplied by their opacity.
	Straight bool
	Err      error // the first character that the font lacks
}

// SetColor implements vg.Canvas.
func (e *Export) SetColor(c color.Color) {
	if light := Themed(c).Light; e.Straight {
		c = color.RGBA(light)
	} else {
		c = light
	}
	e.Canvas.SetColor(c)
}

// SetLineWidth implements vg.Canvas.
func (e *Export) SetLineWidth(w vg.Length) { e.Canvas.SetLineWidth(w * e.Zoom) }

// SetLineDash implements vg.Canvas.
func (e *Export) SetLineDash(dashes []vg.Length, offset vg.Length) {
	zoomed := make([]vg.Length, len(dashes))
	for i, d := range dashes {
		zoomed[i] = d * e.Zoom
	}
	e.Canvas.SetLineDash(zoomed, offset*e.Zoom)
}

// Fill implements vg.Canvas.
func (e *Export) Fill(path vg.Path) {
	if drawable(path) {
		e.Canvas.Fill(flatten(path))
	}
}

// Stroke implements vg.Canvas.
func (e *Export) Stroke(path vg.Path) {
	if drawable(path) {
		e.Canvas.Stroke(flatten(path))
	}
}

// flatten replaces arcs by short lines: gonum's PDF breaks a path at each arc.
func flatten(path vg.Path) vg.Path {
	const pieces = 48
	out := make(vg.Path, 0, len(path))
	for _, part := range path {
		if part.Type != vg.ArcComp {
			out = append(out, part)
			continue
		}
		for i := range pieces + 1 {
			out.Line(part.Pos.Add(rotate(Pt(part.Radius, 0), part.Start+part.Angle*float64(i)/pieces)))
		}
	}
	out[0].Type = vg.MoveComp
	return out
}

// DrawImage implements vg.Canvas.
func (e *Export) DrawImage(r vg.Rectangle, img image.Image) {
	if !near(r.Min) || !near(r.Max) || img.Bounds().Empty() {
		return
	}
	size, scaler := img.Bounds().Size(), xdraw.NearestNeighbor
	if smooth, ok := img.(Smooth); ok {
		img, scaler = smooth.Image, xdraw.ApproxBiLinear
	}
	enlarged := func(pixels int, length vg.Length) int { return pixels * max(1, min(2000, int(3*length))/pixels) }
	large := image.NewNRGBA(image.Rect(0, 0, enlarged(size.X, r.Size().X), enlarged(size.Y, r.Size().Y)))
	scaler.Scale(large, large.Rect, img, img.Bounds(), xdraw.Src, nil)
	e.Push()
	defer e.Pop()
	e.SetColor(color.Black) // a PDF's images take the opacity of the current colour
	e.Canvas.DrawImage(r, large)
}

// FillString implements vg.Canvas.
func (e *Export) FillString(face font.Face, p vg.Point, line string) {
	var buf sfnt.Buffer
	var path vg.Path
	for _, r := range line {
		origin, size, shown := p, face.Font.Size, r
		p.X += advance(face, &buf, r)
		if plain, ok := raised[r]; ok {
			origin.Y, size, shown = origin.Y+0.35*size, 0.68*size, plain
		}
		glyph, _ := face.Face.GlyphIndex(&buf, shown)
		segments, err := face.Face.LoadGlyph(&buf, glyph, unitsPerEm, nil)
		if glyph == 0 || err != nil {
			if e.Err == nil && unicode.IsGraphic(r) {
				e.Err = fmt.Errorf("the font %s has no %q, needed for %q; save as SVG instead", face.Name(), r, line)
			}
			continue
		}
		path = appendOutline(path, segments, func(q fixed.Point26_6) vg.Point {
			return origin.Add(Pt(vg.Length(q.X), -vg.Length(q.Y)).Scale(size / unitsPerEm))
		})
	}
	e.Fill(path)
}

func appendOutline(path vg.Path, segments sfnt.Segments, place func(fixed.Point26_6) vg.Point) vg.Path {
	for _, s := range segments {
		a, b, c := place(s.Args[0]), place(s.Args[1]), place(s.Args[2])
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(a)
		case sfnt.SegmentOpLineTo:
			path.Line(a)
		case sfnt.SegmentOpQuadTo: // as a cubic, which every back end draws alike
			from := path[len(path)-1].Pos
			path.CubeTo(from.Add(a.Sub(from).Scale(2.0/3)), b.Add(a.Sub(b).Scale(2.0/3)), b)
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(a, b, c)
		}
	}
	return path
}
