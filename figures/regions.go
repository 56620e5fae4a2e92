package figures

import (
	"fmt"
	"image/color"
	"slices"

	"example.com/lectern/figures/internal/march"
	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
)

// Regions is a [Scatter] over the regions of the plane in which a classifier
// predicts each class. predict takes a matrix with a point in each row, as a
// mat.Matrix or a *mat.Dense, and returns a label for each: see also [Pointwise].
func Regions[L, P Class, M mat.Matrix](x mat.Matrix, y []L, predict func(M) []P) *Figure {
	f, c := newFigure()
	points, err := addScatter(c, x, y)
	if err != nil {
		return f.fail("Regions: %w", err)
	}
	air := 0.08
	if len(y) < 12 {
		air = 0.3
	}
	c.x.fix(scale.Of(points.xs...).Range(false).Pad(air, air))
	c.y.fix(scale.Of(points.ys...).Range(false).Pad(air, air))
	c.layers = slices.Insert(c.layers, 0, layer(&regions{
		known: points.classes,
		predict: func(points []float64) ([]string, []int, error) {
			labels, err := evaluate(predict, points)
			names, classOf := classify(labels)
			return names, classOf, err
		},
	}))
	if err := c.resample(); err != nil {
		return f.fail("Regions: %w", err)
	}
	// A class that is predicted but has no examples needs a key too.
	for _, k := range c.layers[0].(*regions).classes[len(points.classes):] {
		k.sample = boxSample
		c.legendOnly = append(c.legendOnly, k)
	}
	return f
}

// Pointwise turns a function of one point into one of a batch, for [Regions] and [Field].
func Pointwise[V any](f func(x, y float64) V) func(mat.Matrix) []V {
	return func(points mat.Matrix) []V {
		rows, _ := points.Dims()
		values := make([]V, rows)
		for i := range values {
			values[i] = f(points.At(i, 0), points.At(i, 1))
		}
		return values
	}
}

// evaluate calls a batch function on pairs of coordinates.
func evaluate[V any, M mat.Matrix](f func(M) []V, points []float64) ([]V, error) {
	rows := len(points) / 2
	batch, ok := any(mat.NewDense(rows, 2, slices.Clone(points))).(M)
	if !ok || f == nil {
		return nil, fmt.Errorf("the function must take a mat.Matrix or a *mat.Dense, and not be nil")
	}
	values := f(batch)
	if len(values) != rows {
		return nil, fmt.Errorf("the function returned %d values for %d points", len(values), rows)
	}
	return values, nil
}

// regions is a layer that tints the plane by class. A coarse lattice finds the
// boundaries, and bisection then places them to a fraction of a pixel.
type regions struct {
	predict func(points []float64) (names []string, classOf []int, err error)
	known   []key // the classes of the examples
	lattice
	classes []key
	classOf []int                      // for each node
	cuts    map[march.Crossing]float64 // from the lower node; nil if there are too many to trace
}

func (r *regions) coversFrame()    {}
func (r *regions) measure(*bounds) {}

func (r *regions) over(x, y scale.Range) (layer, error) {
	const side, mostClasses, mostCrossings = 100, 100, 4000
	if x == r.x && y == r.y {
		return r, nil
	}
	r = &regions{predict: r.predict, known: r.known, lattice: newLattice(x, y, side), classes: slices.Clone(r.known)}
	names, nameOf, err := r.predict(r.points())
	if err != nil {
		return nil, err
	}
	if len(names) > mostClasses {
		return nil, fmt.Errorf("the classifier returned %d different labels, more than %d; for a continuous output use Field", len(names), mostClasses)
	}
	classes := make([]int, len(names))
	for i, name := range names {
		classes[i] = r.class(name)
	}
	var crossings []march.Crossing
	for node, name := range nameOf {
		r.classOf = append(r.classOf, classes[name])
		if node%side > 0 && nameOf[node-1] != name {
			crossings = append(crossings, march.Crossing{In: node - 1, Out: node})
		}
		if node >= side && nameOf[node-side] != name {
			crossings = append(crossings, march.Crossing{In: node - side, Out: node})
		}
	}
	if len(crossings) > mostCrossings {
		return r, nil
	}
	return r, r.bisect(crossings)
}

// class returns the place of the named class, adding it with an unused colour if it is new.
func (r *regions) class(name string) int {
	if i := slices.IndexFunc(r.classes, func(k key) bool { return k.name == name }); i >= 0 {
		return i
	}
	k := classKeys([]string{name})[0]
	for slices.ContainsFunc(r.classes, func(other key) bool { return other.class == k.class }) {
		k.class++
	}
	k.color = hue(k.class)
	r.classes = append(r.classes, k)
	return len(r.classes) - 1
}

func (r *regions) bisect(crossings []march.Crossing) error {
	r.cuts = make(map[march.Crossing]float64, len(crossings))
	for _, c := range crossings {
		r.cuts[c] = 0.5
	}
	points := make([]float64, 2*len(crossings))
	for step := 0.25; step > 0.005 && len(crossings) > 0; step /= 2 {
		for i, c := range crossings {
			points[2*i], points[2*i+1] = r.between(c, r.cuts[c])
		}
		names, nameOf, err := r.predict(points)
		if err != nil {
			return err
		}
		for i, c := range crossings {
			if names[nameOf[i]] == r.classes[r.classOf[c.In]].name {
				r.cuts[c] += step
			} else {
				r.cuts[c] -= step
			}
		}
	}
	return nil
}

const regionTint = 0.17

func (r *regions) draw(v *view) {
	if r.cuts == nil {
		var palette color.Palette
		for _, k := range r.classes[:min(len(r.classes), 256)] {
			palette = append(palette, paint.Themed(k.color).Alpha(2*regionTint).Either())
		}
		v.drawLattice(r.lattice, palette, func(node int) uint8 { return uint8(r.classOf[node]) })
		return
	}
	place := func(c march.Crossing) vg.Point {
		c = march.Crossing{In: min(c.In, c.Out), Out: max(c.In, c.Out)}
		return v.at(r.between(c, r.cuts[c]))
	}
	var borders [][]vg.Point
	for class, k := range r.classes {
		outlines := r.outlines(func(node int) bool { return r.classOf[node] == class })
		v.fillOutlines(paint.Themed(k.color).Alpha(regionTint), outlines, place)
		borders = append(borders, v.traceOutlines(outlines, place, func(c march.Crossing) bool { return r.classOf[c.Out] > class })...)
	}
	v.Trace(paint.Pen(paint.Ink.Alpha(0.75), 1.4), paint.Polyline(borders...))
}
