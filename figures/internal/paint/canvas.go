// Package paint draws shapes and text in two themes at once. It has a compact
// SVG back end, and adapts gonum's other back ends to the same pictures.
//
// Coordinates are gonum's: y grows upwards. One vg.Length is one CSS pixel.
package paint

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Canvas adds the shapes that figures are made of to a back end.
type Canvas struct{ vg.Canvas }

// Pt returns the point (x, y).
func Pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// Box returns the rectangle of the given size around a centre.
func Box(center vg.Point, w, h vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: center.Sub(Pt(w/2, h/2)), Max: center.Add(Pt(w/2, h/2))}
}

// Inset returns r with every side moved inwards by d.
func Inset(r vg.Rectangle, d vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: r.Min.Add(Pt(d, d)), Max: r.Max.Sub(Pt(d, d))}
}

// Center returns the middle of r.
func Center(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

// Contains reports whether p is in r, allowing for rounding.
func Contains(r vg.Rectangle, p vg.Point) bool {
	const slack = 0.01
	return p.X >= r.Min.X-slack && p.X <= r.Max.X+slack && p.Y >= r.Min.Y-slack && p.Y <= r.Max.Y+slack
}

// Overlap returns the area that two rectangles share.
func Overlap(a, b vg.Rectangle) vg.Length {
	return max(0, min(a.Max.X, b.Max.X)-max(a.Min.X, b.Min.X)) * max(0, min(a.Max.Y, b.Max.Y)-max(a.Min.Y, b.Min.Y))
}

// Direction returns the unit vector from a to b, and the distance between them.
func Direction(a, b vg.Point) (vg.Point, vg.Length) {
	d := b.Sub(a)
	length := vg.Length(math.Hypot(float64(d.X), float64(d.Y)))
	if length == 0 {
		return Pt(1, 0), 0
	}
	return d.Scale(1 / length), length
}

// Pen returns a solid line style.
func Pen(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

// Polyline returns the path along each run of points.
func Polyline(runs ...[]vg.Point) vg.Path {
	var path vg.Path
	for _, run := range runs {
		for i, p := range run {
			if i == 0 {
				path.Move(p)
			} else {
				path.Line(p)
			}
		}
	}
	return path
}

// Polygon returns the closed path through the points.
func Polygon(points ...vg.Point) vg.Path {
	path := Polyline(points)
	if len(path) > 0 {
		path.Close()
	}
	return path
}

// Circle returns the path of a circle.
func Circle(center vg.Point, radius vg.Length) vg.Path {
	var path vg.Path
	path.Move(center.Add(Pt(radius, 0)))
	path.Arc(center, radius, 0, 2*math.Pi)
	path.Close()
	return path
}

// Rounded returns the path of a rectangle with round corners.
func Rounded(r vg.Rectangle, radius vg.Length) vg.Path {
	in := Inset(r, radius)
	var path vg.Path
	path.Move(Pt(r.Max.X, in.Max.Y))
	for i, corner := range []vg.Point{in.Max, Pt(in.Min.X, in.Max.Y), in.Min, Pt(in.Max.X, in.Min.Y)} {
		path.Arc(corner, radius, float64(i)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	return path
}

// Paint fills a path.
func (c Canvas) Paint(fill color.Color, path vg.Path) {
	if len(path) > 0 {
		c.SetColor(fill)
		c.Fill(path)
	}
}

// Trace strokes a path.
func (c Canvas) Trace(pen draw.LineStyle, path vg.Path) {
	if len(path) > 0 && pen.Width > 0 {
		c.SetColor(pen.Color)
		c.SetLineWidth(pen.Width)
		c.SetLineDash(pen.Dashes, pen.DashOffs)
		c.Stroke(path)
	}
}

// Shape fills a path and outlines it.
func (c Canvas) Shape(fill color.Color, pen draw.LineStyle, path vg.Path) {
	c.Paint(fill, path)
	c.Trace(pen, path)
}

// Line strokes the line through the points.
func (c Canvas) Line(pen draw.LineStyle, points ...vg.Point) { c.Trace(pen, Polyline(points)) }

// Arrow draws an arrow whose tip is at to.
func (c Canvas) Arrow(pen draw.LineStyle, from, to vg.Point) {
	along, length := Direction(from, to)
	head := min(6+1.8*pen.Width, length*0.7)
	base := to.Sub(along.Scale(head))
	side := Pt(-along.Y, along.X).Scale(head * 0.42)
	c.Line(pen, from, base)
	c.Paint(pen.Color, Polygon(to, base.Add(side), base.Sub(side)))
}

// Stamp draws a shape, given around the origin, at each point.
func (c Canvas) Stamp(fill color.Color, pen draw.LineStyle, shape vg.Path, points []vg.Point) {
	if svg, ok := c.Canvas.(*SVG); ok && len(points) > 2 {
		svg.markers(points, func() { c.Shape(fill, pen, shape) })
		return
	}
	moved := make(vg.Path, len(shape))
	for _, p := range points {
		for i, part := range shape {
			part.Pos = part.Pos.Add(p)
			moved[i] = part
		}
		c.Shape(fill, pen, moved)
	}
}

// Smooth marks an image of something continuous, to be interpolated when it is
// enlarged. Other images keep square pixels.
type Smooth struct{ image.Image }

// Scaled runs a drawing of the given size, shrunk if need be, in the middle of r.
func (c Canvas) Scaled(r vg.Rectangle, size vg.Point, drawing func()) {
	k := min(1, r.Size().X/size.X, r.Size().Y/size.Y)
	c.Push()
	defer c.Pop()
	c.Translate(Center(r).Sub(size.Scale(k / 2)))
	c.Scale(float64(k), float64(k))
	drawing()
}
