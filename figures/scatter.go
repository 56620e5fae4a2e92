package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
)

// Scatter plots the rows of x, which has two columns, with a colour and a shape
// for each class in y.
func Scatter[L Class](x mat.Matrix, y []L) *Figure {
	f, c := newFigure()
	if _, err := addScatter(c, x, y); err != nil {
		return f.fail("Scatter: %w", err)
	}
	return f
}

// Points plots ys against xs as dots of one colour.
func Points[X, Y Number](xs []X, ys []Y, styles ...Style) *Figure {
	return New().Points(asFloats(xs), asFloats(ys), styles...)
}

// Points adds dots in the next colour.
func (f *Figure) Points(xs, ys []float64, styles ...Style) *Figure {
	return f.eachChart("Points", func(c *chart) error {
		if err := sameLength(xs, ys); err != nil {
			return err
		}
		l := styled(c.nextHue(), 0, styles)
		k := key{name: l.label, sample: markerSample, color: l.Color}
		c.keys = append(c.keys, k)
		c.add(&scatter{slices.Clone(xs), slices.Clone(ys), make([]int, len(xs)), []key{k}})
		return nil
	})
}

// scatter is a layer of markers, each of one of the classes.
type scatter struct {
	xs, ys  []float64
	classOf []int
	classes []key
}

func addScatter[L Class](c *chart, x mat.Matrix, y []L) (*scatter, error) {
	points := copyMatrix(x)
	if points.rows > 0 && points.columns != 2 {
		return nil, fmt.Errorf("x is %d×%d, but a plane has room for 2 columns", points.rows, points.columns)
	}
	if points.rows != len(y) {
		return nil, fmt.Errorf("x has %d rows but y has %d labels", points.rows, len(y))
	}
	names, classOf := classify(y)
	s := &scatter{points.column(0), points.column(1), classOf, classKeys(names)}
	for _, k := range s.classes {
		c.keys, c.series = append(c.keys, k), max(c.series, k.class+1)
	}
	c.add(s)
	return s, nil
}

// classKeys styles the classes. Those numbered from 0 to 9 keep their style
// whichever others are present.
func classKeys(names []string) []key {
	numbered := !slices.ContainsFunc(names, func(name string) bool { return len(name) != 1 || name < "0" || name > "9" })
	keys := make([]key, len(names))
	for i, name := range names {
		class := i
		if numbered {
			class, _ = strconv.Atoi(name)
		}
		keys[i] = key{name: name, sample: markerSample, color: hue(class), class: class}
	}
	return keys
}

func (s *scatter) measure(b *bounds) { b.addAll(s.xs, s.ys) }

// mostMarkers is the count above which points become a raster.
const mostMarkers = 6000

func (s *scatter) radius() vg.Length {
	return vg.Length(max(1.8, min(7, 10.5/math.Pow(float64(len(s.xs)), 0.19))))
}

func (s *scatter) draw(v *view) {
	if len(s.xs) > mostMarkers {
		v.drawDots(len(s.xs), func(i int) (x, y float64, c color.Color) { return s.xs[i], s.ys[i], s.classes[s.classOf[i]].color })
		return
	}
	groups := make([][]vg.Point, len(s.classes))
	radius := s.radius() * min(1, 0.55+v.frame.Size().X/900)
	for i, p := range v.points(s.xs, s.ys) {
		if paint.Contains(v.frame, p) {
			groups[s.classOf[i]] = append(groups[s.classOf[i]], p)
			v.taken = append(v.taken, paint.Box(p, 2*radius, 2*radius))
		}
	}
	for i, k := range s.classes {
		v.Stamp(k.color, paint.Pen(paint.Paper.Alpha(0.9), radius/5), markerShape(k.class, radius), groups[i])
	}
}

func (v *view) drawDots(n int, dot func(i int) (x, y float64, c color.Color)) {
	raster := paint.NewRaster(v.frame)
	for i := range n {
		x, y, c := dot(i)
		raster.Dot(raster.Ink(c), v.at(x, y))
	}
	raster.Draw(v.Canvas)
}

// markerShape returns a class's shape around the origin, with about the area of a circle of the radius.
func markerShape(class int, radius vg.Length) vg.Path {
	shapes := [...]struct {
		corners    int
		turn, size float64
	}{{}, {3, 0.25, 1.35}, {4, 0.125, 1.25}, {4, 0, 1.25}, {3, 0.75, 1.35}, {5, 0.25, 1.15}, {3, 0, 1.35}}
	shape := shapes[class%len(shapes)]
	if shape.corners == 0 {
		return paint.Circle(vg.Point{}, radius)
	}
	corners := make([]vg.Point, shape.corners)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (shape.turn + float64(i)/float64(shape.corners)))
		corners[i] = paint.Pt(vg.Length(cos), vg.Length(sin)).Scale(radius * vg.Length(shape.size))
	}
	return paint.Polygon(corners...)
}

// Highlight rings the given rows of a scatter plot, or frames those of [Images]. Rows count from 0.
func (f *Figure) Highlight(rows ...int) *Figure {
	if grid, ok := f.body.(*imageGrid); ok {
		if err := checkRows(rows, grid.images.rows); err != nil {
			return f.fail("Highlight: %w", err)
		}
		grid.highlighted = slices.Concat(grid.highlighted, rows)
		return f
	}
	return f.eachChart("Highlight", func(c *chart) error {
		s, xs, ys, err := c.scatteredRows(rows)
		if err == nil {
			c.add(overlay(func(v *view) {
				points := slices.DeleteFunc(v.points(xs, ys), func(p vg.Point) bool { return !paint.Contains(v.frame, p) })
				v.Stamp(color.Transparent, paint.Pen(paint.Ink, 1.5), paint.Circle(vg.Point{}, s.radius()+4.5), points)
			}))
		}
		return err
	})
}

func checkRows(rows []int, n int) error {
	for _, row := range rows {
		if row < 0 || row >= n {
			return fmt.Errorf("row %d of %d rows, which count from 0", row, n)
		}
	}
	return nil
}

// scatteredRows returns the topmost scatter and the given points of it.
func (c *chart) scatteredRows(rows []int) (s *scatter, xs, ys []float64, err error) {
	s, i := lastLayer[*scatter](c)
	if i < 0 {
		return nil, nil, nil, fmt.Errorf("the plot has no scattered points")
	}
	if err := checkRows(rows, len(s.xs)); err != nil {
		return nil, nil, nil, err
	}
	for _, row := range rows {
		xs, ys = append(xs, s.xs[row]), append(ys, s.ys[row])
	}
	return s, xs, ys, nil
}
