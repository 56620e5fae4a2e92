package figures_test

import (
	"bytes"
	"testing"

	"example.com/lectern/figures"
)

func plotsOf[V figures.Number](values []V) *figures.Figure {
	return figures.Panels(figures.Bars([]string{"a", "b", "c"}, values), figures.Histogram(values), figures.Loss(values),
		figures.Lines([]int{1, 2, 3}, values), figures.Points(values, []float64{0.5, 1, 2}))
}

func TestCountsDrawAsFloats(t *testing.T) {
	type counts []int
	got, err := plotsOf(counts{3, 0, 7}).SVG()
	want, _ := plotsOf([]float64{3, 0, 7}).SVG()
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("whole numbers are drawn differently (%v)", err)
	}
}
