package figures

import (
	"fmt"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
)

// gap breaks a line.
var gap = paint.Pt(vg.Length(math.NaN()), vg.Length(math.NaN()))

// Field colours a rectangle of the plane by the value of f, such as a hidden
// unit's response. f takes a batch of points, as the classifier of [Regions] does.
func Field[M mat.Matrix](xFrom, xTo, yFrom, yTo float64, f func(M) []float64) *Figure {
	batch := func(points []float64) ([]float64, error) { return evaluate(f, points) }
	return plane("Field", xFrom, xTo, yFrom, yTo, &field{surface: surface{batch: batch}}, 2)
}

// Contour draws the level lines of f over a rectangle of the plane, shaded
// more deeply where f is lower. Add a descent with [Figure.Path].
func Contour(xFrom, xTo, yFrom, yTo float64, f func(x, y float64) float64) *Figure {
	if f == nil {
		return failed("Contour: the function is nil")
	}
	batch := func(points []float64) ([]float64, error) { return evaluate(Pointwise(f), points) }
	return plane("Contour", xFrom, xTo, yFrom, yTo, &contours{surface: surface{batch: batch}}, 1)
}

// plane makes a chart of one layer, which uses up the first so many colours.
func plane(name string, xFrom, xTo, yFrom, yTo float64, l layer, colors int) *Figure {
	f, c := newFigure()
	c.x.min, c.x.max, c.y.min, c.y.max = xFrom, xTo, yFrom, yTo
	c.series = colors
	c.add(l)
	for _, err := range []error{checkRange("x", xFrom, xTo), checkRange("y", yFrom, yTo), c.resample()} {
		if err != nil {
			return f.fail("%s: %w", name, err)
		}
	}
	return f
}

// surface is a function of the plane, sampled.
type surface struct {
	batch func(points []float64) ([]float64, error)
	lattice
	values []float64
}

func (s *surface) coversFrame() {}

func (s *surface) measure(b *bounds) {
	b.x.data.Add(s.xs...)
	b.y.data.Add(s.ys...)
}

func (s *surface) sample(x, y scale.Range) error {
	if x == s.x && y == s.y {
		return nil
	}
	s.lattice = newLattice(x, y, 100)
	values, err := s.batch(s.points())
	s.values = slices.Clone(values)
	return err
}

type field struct {
	surface
	colors      colorScale
	fixedColors bool
}

func (f *field) over(x, y scale.Range) (layer, error) {
	next := *f
	err := next.sample(x, y)
	if !f.fixedColors {
		next.colors = colorsFor(scale.Of(next.values...), 0.55)
	}
	return &next, err
}

func (f *field) colorKey() *colorScale { return &f.colors }

func (f *field) draw(v *view) {
	v.drawLattice(f.lattice, f.colors.palette(), func(node int) uint8 { return f.colors.index(f.values[node]) })
}

func (c *chart) recolor(r scale.Range) error {
	f, i := lastLayer[*field](c)
	if i < 0 {
		return fmt.Errorf("the plot has no colour scale")
	}
	c.layers[i] = &field{f.surface, colorScale{r, f.colors.strength}, true}
	return nil
}
