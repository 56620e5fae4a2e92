package nn_test

import (
	"math"
	"reflect"
	"testing"

	"example.com/lectern/nn"
	"gonum.org/v1/gonum/mat"
)

func TestPerceptronOrdersAndBatches(t *testing.T) {
	X, y := irises(t)
	training := nn.PerceptronTraining{Rate: 0.1, Epochs: 30, Shuffle: true, Seed: 1}
	single, err := new(nn.Perceptron).Fit(X, y, training)
	noError(t, err)
	batches, err := new(nn.Perceptron).FitBatches(X, y, 1, training)
	noError(t, err)
	training.Seed = 2
	other, err := new(nn.Perceptron).Fit(X, y, training)
	noError(t, err)
	if !reflect.DeepEqual(single, batches) || reflect.DeepEqual(single, other) {
		t.Error("want the same history from batches of one, and another from another seed")
	}

	// From zero weights every example is a mistake, so one full batch gives w = rate·Xᵀy.
	full, err := new(nn.Perceptron).FitBatches(X, y, 0, nn.PerceptronTraining{Rate: 1, Epochs: 1})
	noError(t, err)
	var want mat.VecDense
	want.MulVec(X.T(), mat.NewVecDense(len(y), y))
	near(t, "w, b and mistakes", 1e-9, append(full[0].W, full[0].B, float64(full[0].Mistakes)), want.AtVec(0), want.AtVec(1), 50, 150)
}

func TestPerceptronExplainsMistakes(t *testing.T) {
	X, training := mat.NewDense(2, 1, []float64{1e200, 1e200}), nn.PerceptronTraining{Rate: 1, Epochs: 3}
	fit := func(p nn.Perceptron, X mat.Matrix, y ...float64) error {
		_, err := p.Fit(X, y, training)
		return err
	}
	mentions(t, fit(nn.Perceptron{}, X, 1), "X is 2×1 but y has 1 labels")
	mentions(t, fit(nn.Perceptron{}, X, 1, 0), "y[1] is 0")
	mentions(t, fit(nn.Perceptron{W: []float64{1, 2}}, X, 1, 1), "has 2 weights")
	mentions(t, fit(nn.Perceptron{}, with(X, 1, 0, math.NaN()), 1, 1), "X is NaN at row 1")
	mentions(t, fit(nn.Perceptron{}, X, 1, -1), "diverged in epoch 1")
}
