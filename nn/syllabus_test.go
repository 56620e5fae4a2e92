package nn_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	"example.com/lectern/nn"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The numbers in this file come from NumPy.

func irises(t *testing.T) (X *mat.Dense, y []float64) {
	t.Helper()
	file, err := os.Open("../chapters/data/iris-sepals.csv")
	noError(t, err)
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	noError(t, err)
	table := mat.NewDense(len(records)-1, 3, nil)
	for i, record := range records[1:] {
		for j, field := range record {
			v, err := strconv.ParseFloat(field, 64)
			noError(t, err)
			table.Set(i, j, v)
		}
	}
	return table.Slice(0, 150, 0, 2).(*mat.Dense), mat.Col(nil, 2, table)
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, tolerance float64, got []float64, want ...float64) {
	t.Helper()
	if len(got) != len(want) || !(floats.Distance(got, want, math.Inf(1)) <= tolerance) || floats.HasNaN(got) {
		t.Errorf("%s = %v, want %v", what, got[max(len(got)-12, 0):], want[max(len(want)-12, 0):])
	}
}

func flat(m mat.Matrix) []float64 { return mat.DenseCopyOf(m).RawMatrix().Data }

func TestPerceptronOnIrises(t *testing.T) {
	X, y := irises(t)
	fit := func(rate float64, epochs int) (nn.Perceptron, nn.PerceptronHistory) {
		var p nn.Perceptron
		history, err := p.Fit(X, y, nn.PerceptronTraining{Rate: rate, Epochs: epochs})
		noError(t, err)
		return p, history
	}
	p, history := fit(0.1, 150)
	near(t, "w, b and loss", 1e-9, append(p.W, p.B, history.Losses()[149]), 4.93, -6.98, -3.3, 0.443)
	if wrong := nn.Mistakes(p.Predict(X), y); !slices.Equal(wrong, []int{25, 41}) {
		t.Errorf("rows %v are wrong, want 25 and 41", wrong)
	}
	p, _ = fit(0.05, 1000)
	near(t, "w, b and accuracy", 1e-9, append(p.W, p.B, nn.Accuracy(p.Predict(X), y)), 3.95, -5.035, -6.2, 1)
	for rate, want := range map[float64]int{0.05: 700, 0.1: 700, 1: 720} {
		if _, history := fit(rate, 1000); history.LastUpdate() != want {
			t.Errorf("rate %v stops in epoch %d, want %d", rate, history.LastUpdate(), want)
		}
	}
}

func networkByHand() *nn.Network {
	return nn.FromLayers(
		nn.Layer{W: mat.NewDense(2, 3, []float64{0.28554135, 0.43250251, 0.7229516, 0.50588839, 0.14166136, 0.85064831}), Activation: nn.Sigmoid},
		nn.Layer{W: mat.NewDense(3, 1, []float64{0.3809778, 0.8640332, 0.17770754}), Activation: nn.Sigmoid},
	)
}

func TestWorkedExample(t *testing.T) {
	net := networkByHand()
	trace := net.Trace(mat.NewDense(1, 2, []float64{1, 1}), mat.NewDense(1, 1, []float64{1}), nn.Summed(nn.SquaredError))
	near(t, "output", 1e-7, flat(trace.Output()), 0.72354249)
	near(t, "dW2", 1e-7, flat(trace.Layers[1].DW), -0.07610733, -0.07075271, -0.09160865)
	near(t, "dW1", 1e-7, flat(trace.Layers[0].DW), -0.0090425, -0.02202468, -0.00279526, -0.0090425, -0.02202468, -0.00279526)
	net.Descend(trace, 0.05)
	near(t, "W2", 1e-7, flat(net.Layers[1].W), 0.38478317, 0.86757083, 0.18228797)
	near(t, "W1", 1e-7, net.Layers[0].W.RawRowView(0), 0.28599347, 0.43360375, 0.72309136)
}

func TestWorkedExampleOnIrises(t *testing.T) {
	X, y := irises(t)
	history, err := networkByHand().Fit(X, mat.NewVecDense(150, y), nn.Training{Loss: nn.Summed(nn.SquaredError), Rate: 0.001, Epochs: 100})
	noError(t, err)
	near(t, "loss", 5e-5, []float64{history.FinalLoss()}, 132.1898)
}
