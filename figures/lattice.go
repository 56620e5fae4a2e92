package figures

import (
	"image"
	"image/color"

	"example.com/lectern/figures/internal/march"
	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// lattice is a square grid of sample points, numbered row by row from the bottom left.
type lattice struct {
	x, y   scale.Range
	xs, ys []float64
}

func newLattice(x, y scale.Range, side int) lattice {
	return lattice{x, y, x.Samples(side), y.Samples(side)}
}

func (l lattice) node(i int) (x, y float64) { return l.xs[i%len(l.xs)], l.ys[i/len(l.xs)] }

// between returns the point that lies the fraction t of the way along a crossing.
func (l lattice) between(c march.Crossing, t float64) (x, y float64) {
	x0, y0 := l.node(c.In)
	x1, y1 := l.node(c.Out)
	return x0 + t*(x1-x0), y0 + t*(y1-y0)
}

func (l lattice) points() []float64 {
	points := make([]float64, 0, 2*len(l.xs)*len(l.ys))
	for _, y := range l.ys {
		for _, x := range l.xs {
			points = append(points, x, y)
		}
	}
	return points
}

func (l lattice) outlines(in func(node int) bool) [][]march.Crossing {
	return march.Outlines(len(l.xs), len(l.ys), in)
}

func (v *view) fillOutlines(fill color.Color, outlines [][]march.Crossing, place func(march.Crossing) vg.Point) {
	var path vg.Path
	canvas := v.gonumCanvas(v.frame)
	for _, outline := range outlines {
		points := make([]vg.Point, len(outline))
		for i, c := range outline {
			points[i] = place(c)
		}
		path = append(path, paint.Polygon(canvas.ClipPolygonXY(paint.Simplify(points))...)...)
	}
	v.Paint(fill, path)
}

// traceOutlines returns the visible stretches of the outlines that touch a wanted crossing.
func (v *view) traceOutlines(outlines [][]march.Crossing, place func(march.Crossing) vg.Point, wanted func(march.Crossing) bool) (runs [][]vg.Point) {
	for _, outline := range outlines {
		var points []vg.Point
		for _, c := range append(outline, outline[0]) {
			if wanted(c) {
				points = append(points, place(c))
			} else {
				points = append(points, gap)
			}
		}
		for _, run := range paint.Clip(v.frame, points) {
			runs = append(runs, paint.Simplify(run))
		}
	}
	return runs
}

// drawLattice draws a colour for each node as one smooth image.
func (v *view) drawLattice(l lattice, palette color.Palette, index func(node int) uint8) {
	img := image.NewPaletted(image.Rect(0, 0, len(l.xs), len(l.ys)), palette)
	area := vg.Rectangle{Min: v.at(l.x.Min, l.y.Min), Max: v.at(l.x.Max, l.y.Max)}
	for node := range img.Pix {
		column, row := node%len(l.xs), node/len(l.xs)
		if area.Min.X > area.Max.X {
			column = len(l.xs) - 1 - column
		}
		if area.Min.Y < area.Max.Y {
			row = len(l.ys) - 1 - row
		}
		img.Pix[row*img.Stride+column] = index(node)
	}
	v.DrawImage(paint.Box(paint.Center(area), abs(area.Size().X), abs(area.Size().Y)), paint.Smooth{Image: img})
}
