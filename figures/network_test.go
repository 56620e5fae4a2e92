package figures_test

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"strconv"
	"testing"

	"example.com/lectern/figures"
	"gonum.org/v1/gonum/mat"
)

// textAt returns where a text stands, with y downwards.
func (p picture) textAt(t *testing.T, text string) (x, y float64) {
	t.Helper()
	for _, candidate := range p.Texts {
		if candidate.Text == text {
			return candidate.X, candidate.Y
		}
	}
	t.Fatalf("no text %q among %q", text, p.texts())
	return 0, 0
}

func TestWeightsOfALayerStandApartInOneColumn(t *testing.T) {
	p := checkedSVG(t, figures.Network(figures.Net{Weights: smallNet().Weights}))
	fromTheTop := []string{"0.286", "0.506", "−0.433", "0.142", "0.723", "−0.851"}
	for i := 1; i < len(fromTheTop); i++ {
		x0, y0 := p.textAt(t, fromTheTop[i-1])
		x1, y1 := p.textAt(t, fromTheTop[i])
		if math.Abs(x1-x0) > 8 || y1-y0 < 24 {
			t.Errorf("%s is at (%v, %v) and %s at (%v, %v)", fromTheTop[i-1], x0, y0, fromTheTop[i], x1, y1)
		}
	}
}

func TestDeltasStandAwayFromTheConnections(t *testing.T) {
	n := smallNet()
	n.Gradients, n.Updated = nil, nil
	p := checkedSVG(t, figures.Network(n))
	for _, downwards := range [][2]string{{"hidden 1", "δ = −0.00904"}, {"δ = −0.00904", "0.688"}, {"0.828", "δ = 0.0028"}} {
		_, upper := p.textAt(t, downwards[0])
		if _, lower := p.textAt(t, downwards[1]); lower-upper < 15 {
			t.Errorf("%q at %v is not clear above %q at %v", downwards[0], upper, downwards[1], lower)
		}
	}
}

// A phone shrinks a picture of up to 556 pixels to fit, if none of its text is smaller than 12.5.
func TestFiguresFitAPhone(t *testing.T) {
	bowl := figures.Contour(-2, 2, -2, 2, func(x, y float64) float64 { return x*x + y*y })
	steps := figures.Backprop(smallNet()).Size(550, 0)
	for name, f := range map[string]*figures.Figure{
		"panels with contours": figures.Panels(bowl, bowl),
		"a narrowed network":   steps.Frame(steps.Len() - 1),
	} {
		p := checkedSVG(t, f)
		if p.Width > 556 {
			t.Errorf("%s: the width is %v", name, p.Width)
		}
		for _, match := range fontSize.FindAllStringSubmatch(p.Style, -1) {
			size, err := strconv.ParseFloat(match[1], 64)
			if err != nil || size < 12.5 {
				t.Errorf("%s: a text has the size %s", name, match[1])
			}
		}
	}
}

func TestFieldHasTheColoursOfTheClasses(t *testing.T) {
	across := func(points mat.Matrix) []float64 { return mat.Col(nil, 0, points) }
	corners := mat.NewDense(2, 2, []float64{-1, -1, 1, 1})
	warm := func(f *figures.Figure) (left, right bool) {
		var file bytes.Buffer
		must(must(f.XRange(-1, 1).YRange(-1, 1).HideAxes().Size(224, 224).WriterTo("png")).WriteTo(&file))
		img := must(png.Decode(&file))
		at := func(x int) bool {
			c := color.NRGBAModel.Convert(img.At(x, 250)).(color.NRGBA)
			return c.R > c.B
		}
		return at(100), at(348)
	}
	for name, f := range map[string]*figures.Figure{
		"Field":   figures.Field(-1, 1, -1, 1, across),
		"Regions": figures.Regions(corners, []float64{-1, 1}, figures.Pointwise(func(x, _ float64) float64 { return math.Copysign(1, x) })),
	} {
		if negative, positive := warm(f); negative || !positive {
			t.Errorf("%s: orange on the negative side %v, on the positive side %v", name, negative, positive)
		}
	}
}
