package paint

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Thrifty runs a drawing on a canvas that thins long lines and, once it has
// passed on as many corners as a file should hold, puts the outlines of further
// paths in a raster of the area. Shapes so many are too small to have an inside.
func (c Canvas) Thrifty(area vg.Rectangle, drawing func(vg.Canvas)) {
	t := &thrifty{Canvas: c.Canvas, area: area, corners: 16000}
	drawing(t)
	if t.raster != nil {
		t.raster.Draw(c)
	}
}

type thrifty struct {
	vg.Canvas
	area    vg.Rectangle
	corners int // how many more may be passed on
	pushed  int // above zero, coordinates may not be the area's
	color   color.Color
	raster  *Raster
}

func (t *thrifty) Push()                  { t.pushed++; t.Canvas.Push() }
func (t *thrifty) Pop()                   { t.pushed--; t.Canvas.Pop() }
func (t *thrifty) SetColor(c color.Color) { t.color = c; t.Canvas.SetColor(c) }
func (t *thrifty) Fill(path vg.Path)      { t.draw(path, t.Canvas.Fill) }
func (t *thrifty) Stroke(path vg.Path)    { t.draw(path, t.Canvas.Stroke) }

func (t *thrifty) draw(path vg.Path, passOn func(vg.Path)) {
	if t.pushed > 0 {
		passOn(path)
		return
	}
	path = thin(path)
	if t.corners -= len(path); t.corners >= 0 {
		passOn(path)
		return
	}
	if t.raster == nil {
		t.raster = NewRaster(t.area)
	}
	ink := t.raster.Ink(t.color)
	for i, part := range path {
		if part.Type == vg.ArcComp {
			t.raster.Dot(ink, part.Pos)
		} else if i > 0 && (part.Type == vg.LineComp || part.Type == vg.CurveComp) {
			if from, to, ok := ClipSegment(t.area, path[i-1].Pos, part.Pos); ok {
				t.raster.Line(ink, from, to)
			}
		}
	}
}

// thin simplifies a path that is one long line or polygon.
func thin(path vg.Path) vg.Path {
	const long = 1000
	if len(path) < long || slices.ContainsFunc(path[1:len(path)-1], func(part vg.PathComp) bool { return part.Type != vg.LineComp }) {
		return path
	}
	points := make([]vg.Point, len(path)-1)
	for i := range points {
		points[i] = path[i].Pos
	}
	return append(Polyline(Simplify(points)), path[len(path)-1])
}
