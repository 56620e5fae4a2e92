package nn_test

import (
	"math"
	"slices"
	"testing"

	"example.com/lectern/nn"
	"gonum.org/v1/gonum/stat"
)

func TestInitialWeights(t *testing.T) {
	for name, c := range map[string]struct {
		config                   nn.Config
		mean, variance, kurtosis float64
	}{
		"Glorot by default": {nn.Config{}, 0, 2.0 / 700, -1.2},
		"He for ReLU":       {nn.Config{Output: nn.ReLU}, 0, 2.0 / 500, 0},
		"uniform":           {nn.Config{Init: nn.Uniform(1, 3)}, 2, 4.0 / 12, -1.2},
		"normal":            {nn.Config{Init: nn.Normal(3)}, 0, 9, 0},
	} {
		c.config.Sizes = []int{500, 200}
		w := flat(nn.New(c.config).Layers[0].W)
		mean, variance := stat.MeanVariance(w, nil)
		near(t, name, 0.02, []float64{(mean - c.mean) / math.Sqrt(variance), variance / c.variance, stat.ExKurtosis(w, nil) / 3}, 0, 1, c.kurtosis/3)
		if c.config.Seed++; slices.Equal(w, flat(nn.New(c.config).Layers[0].W)) {
			t.Errorf("%s ignores the seed", name)
		}
	}
}
