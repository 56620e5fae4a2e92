package nn_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"example.com/lectern/nn"
	"gonum.org/v1/gonum/mat"
)

var softplus = nn.NewActivation("softplus", func(z float64) float64 { return math.Log1p(math.Exp(z)) }, nn.Sigmoid.At)

// quartic is a loss from outside the package.
type quartic struct{}

func (quartic) Value(a, y []float64) (loss float64) {
	for j := range a {
		loss += math.Pow(a[j]-y[j], 4)
	}
	return loss
}

func (quartic) Gradient(grad, a, y []float64) {
	for j := range a {
		d := a[j] - y[j]
		grad[j] = 4 * d * d * d
	}
}

// ownSoftmax is an activation that the package does not recognise.
type ownSoftmax struct{ nn.Activation }

func (ownSoftmax) Name() string { return "own softmax" }

func TestEveryLayerAndLossPassesTheGradientCheck(t *testing.T) {
	X, Y := randomExamples(6, 3, 4)
	Y.SetRow(0, []float64{0.1, 0.2, 0.3, 0.1}) // targets need not be one-hot, nor add up to 1
	all := []nn.Activation{nn.Sigmoid, nn.Tanh, nn.ReLU, nn.Swish, nn.Linear, nn.Softmax, softplus}
	outputs := map[nn.Loss][]nn.Activation{
		nn.SquaredError:       all,
		quartic{}:             all,
		nn.BinaryCrossEntropy: {nn.Sigmoid, nn.Softmax},
		nn.CrossEntropy:       {nn.Softmax, ownSoftmax{nn.Softmax}},
	}
	for loss, outputs := range outputs {
		for _, output := range outputs {
			for _, hidden := range all {
				for i, c := range []nn.Config{{BiasInit: nn.Normal(1), Dropout: 0.4}, {NoBias: true}} {
					c.Sizes, c.Hidden, c.Output = []int{3, 12, 11, 4}, hidden, output
					if check := nn.New(c).CheckGradient(X, Y, []nn.Loss{loss, nn.Summed(loss)}[i]); !check.OK() {
						t.Errorf("%T after %s after %s, dropout %v: %v", loss, output.Name(), hidden.Name(), c.Dropout, check)
					}
				}
			}
		}
	}
}

func TestGradientCheckCatchesAWrongSlope(t *testing.T) {
	X, Y := randomExamples(6, 3, 2)
	for name, slope := range map[string]func(float64) float64{
		"missing":    func(float64) float64 { return 1 },
		"1% too big": func(z float64) float64 { return 1.01 * nn.Tanh.Slope(z) },
		"NaN":        func(float64) float64 { return math.NaN() },
	} {
		net := nn.New(nn.Config{Sizes: []int{3, 4, 2}, Hidden: nn.NewActivation(name, nn.Tanh.At, slope)})
		if check := net.CheckGradient(X, Y, nn.SquaredError); check.OK() || !strings.Contains(check.String(), "at layer 0") {
			t.Errorf("with a slope that is %s, %v", name, check)
		}
	}
}

func TestTraceObeysTheFormulas(t *testing.T) {
	X, Y := randomExamples(5, 3, 2)
	net := nn.New(nn.Config{Sizes: []int{3, 4, 6, 2}, BiasInit: nn.Normal(1), Dropout: 0.5})
	trace, input := net.Trace(X, Y, nn.BinaryCrossEntropy), X
	for i, l := range trace.Layers {
		var z, a, delta, dW mat.Dense
		z.Mul(input, net.Layers[i].W)
		z.Apply(func(_, j int, v float64) float64 { return v + net.Layers[i].B[j] }, &z)
		a.Apply(func(_, _ int, v float64) float64 { return 1 / (1 + math.Exp(-v)) }, &z)
		delta.Apply(func(r, j int, v float64) float64 { return v * a.At(r, j) * (1 - a.At(r, j)) }, l.DA)
		dW.Mul(input.T(), &delta)
		for name, pair := range map[string][2]*mat.Dense{"X": {l.X, input}, "Z": {l.Z, &z}, "A": {l.A, &a}, "Delta": {l.Delta, &delta}, "DW": {l.DW, &dW}} {
			near(t, fmt.Sprint(name, i), 1e-14, flat(pair[0]), flat(pair[1])...)
		}
		near(t, "norm", 1e-14, trace.GradientNorms()[i:i+1], mat.Norm(&dW, 2))
		near(t, "Activations", 0, flat(net.Activations(X)[i]), flat(l.A)...)
		input = &a
	}
	near(t, "Loss", 0, []float64{net.Loss(X, Y, nn.BinaryCrossEntropy)}, trace.Loss)
	near(t, "summed loss", 1e-14, []float64{net.Loss(X, Y, nn.Summed(nn.BinaryCrossEntropy))}, 5*trace.Loss)
}

func TestCrossEntropiesAtExtremeInputs(t *testing.T) {
	X, Y := mat.NewDense(1, 2, []float64{5000, -3000}), mat.NewDense(1, 2, []float64{0, 1})
	for output, loss := range map[nn.Activation]nn.Loss{nn.Sigmoid: nn.BinaryCrossEntropy, nn.Softmax: nn.CrossEntropy} {
		trace := nn.FromLayers(nn.Layer{W: mat.NewDense(2, 2, []float64{1, 0, 0, 1}), Activation: output}).Trace(X, Y, loss)
		near(t, output.Name()+" loss and deltas", 0, append([]float64{trace.Loss}, flat(trace.Layers[0].Delta)...), 8000, 1, -1)
	}
}

func TestActivationsMatchPackageMath(t *testing.T) {
	for z := -50.0; z <= 50; z += 0.37 {
		sigmoid := 1 / (1 + math.Exp(-z))
		near(t, "sigmoid, tanh and swish over z", 1e-15, []float64{nn.Sigmoid.At(z), nn.Tanh.At(z), nn.Swish.At(z) / z}, sigmoid, math.Tanh(z), sigmoid)
	}
	near(t, "softmax", 1e-13, nn.Softmax.Of([]float64{1000, 1000 + math.Log(3), -1000}), 0.25, 0.75, 0)
}
