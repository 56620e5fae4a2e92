package figures

import (
	"math"
	"slices"
	"testing"
)

func TestHistogramBinsCoverXRange(t *testing.T) {
	values := []float64{-50, 0.1, 0.3, 0.3, 0.999, 1, 1e6}
	for name, c := range map[string]struct {
		figure *Figure
		want   []float64
	}{
		"bins first":    {Histogram(values).Bins(4).XRange(0, 1), []float64{1, 2, 0, 2}},
		"range first":   {Histogram(values).XRange(0, 1).Bins(4), []float64{1, 2, 0, 2}},
		"reversed":      {Histogram(values).Bins(4).XRange(1, 0), []float64{1, 2, 0, 2}},
		"one end":       {Histogram(values).Bins(2).XRange(math.NaN(), 1), []float64{1, 5}},
		"narrow values": {Histogram([]float64{0.99999, 0.999999}).Bins(2).XRange(0, 1), []float64{0, 2}},
		"whole values":  {Histogram([]float64{1, 2, 2, 900}).XRange(0, 3), []float64{0, 1, 2, 0}},
	} {
		h, _ := lastLayer[*histogram](c.figure.body.(*chart))
		if bars, _ := h.count(false); !slices.Equal(bars[0].heights, c.want) {
			t.Errorf("%s: counts %v, want %v", name, bars[0].heights, c.want)
		}
	}
}
