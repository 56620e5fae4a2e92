package figures_test

import (
	"fmt"
	"math"

	"example.com/lectern/figures"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

func ExampleRegions() {
	x := mat.NewDense(4, 2, []float64{0, 0, 0, 1, 1, 0, 1, 1})
	xor := func(a, b float64) int { return int(math.Round(a)+math.Round(b)) % 2 }
	svg, err := figures.Regions(x, []int{0, 1, 1, 0}, figures.Pointwise(xor)).Names("false", "true").SVG()
	fmt.Printf("%.52s %v\n", svg, err)
	// Output: <svg xmlns="http://www.w3.org/2000/svg" width="556"  <nil>
}

func ExampleScatter_mismatch() {
	_, err := figures.Scatter(mat.NewDense(150, 2, nil), make([]float64, 100)).SVG()
	fmt.Println(err)
	// Output: figures.Scatter: x has 150 rows but y has 100 labels
}

func ExampleFigure_Adjust() {
	f := figures.Loss([]float64{4, 2, 1, 0.5}).Adjust(func(p *plot.Plot) {
		p.Y.Min = 0
		p.Add(plotter.NewFunction(func(epoch float64) float64 { return 4 / epoch }))
	})
	fmt.Println(f.Err())
	// Output: <nil>
}

func ExampleBackprop() {
	_, captions, _, _ := figures.Backprop(figures.Net{
		Weights:     []mat.Matrix{mat.NewDense(2, 1, []float64{0.5, -1})},
		Activations: [][]float64{{2, 1}, {0.5}},
	}).SVGFrames()
	fmt.Println(captions[1])
	// Output: Forward, layer 1, neuron 1: the sum is 2 × 0.5 + 1 × (−1) = 0, and its output is 0.5.
}
