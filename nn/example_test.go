package nn_test

import (
	"bytes"
	"fmt"
	"log"
	"math"

	"example.com/lectern/nn"
	"gonum.org/v1/gonum/mat"
)

var (
	corners = mat.NewDense(4, 2, []float64{0, 0, 0, 1, 1, 0, 1, 1})
	xor     = mat.NewVecDense(4, []float64{0, 1, 1, 0})
)

func Example() {
	net := nn.New(nn.Config{Sizes: []int{2, 4, 1}, Hidden: nn.Tanh})
	history, err := net.Fit(corners, xor, nn.Training{Loss: nn.BinaryCrossEntropy, Rate: 1, Epochs: 500})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net)
	fmt.Printf("loss %.3f, then %.3f\n", history.Loss[0], history.FinalLoss())
	fmt.Println(net.Classify(corners), net.Accuracy(corners, xor))
	// Output:
	// 2 → 4 tanh → 1 sigmoid (17 parameters)
	// loss 0.748, then 0.004
	// [0 1 1 0] 1
}

func ExamplePerceptron_Fit() {
	var p nn.Perceptron
	and := []float64{-1, -1, -1, 1}
	history, err := p.Fit(corners, and, nn.PerceptronTraining{Rate: 1, Epochs: 20})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.W, p.B, "after epoch", history.LastUpdate())
	fmt.Println(p.Predict(corners))
	// Output:
	// [3 2] -4 after epoch 8
	// [-1 -1 -1 1]
}

func ExampleNetwork_Trace() {
	net := nn.FromLayers(
		nn.Layer{W: mat.NewDense(1, 2, []float64{2, -1}), Activation: nn.ReLU},
		nn.Layer{W: mat.NewDense(2, 1, []float64{3, 4}), Activation: nn.Linear},
	)
	x, y := mat.NewDense(1, 1, []float64{1}), mat.NewDense(1, 1, []float64{5})
	trace := net.Trace(x, y, nn.SquaredError)
	for _, l := range trace.Layers {
		fmt.Println("z", l.Z.RawRowView(0), "a", l.A.RawRowView(0), "delta", l.Delta.RawRowView(0))
	}
	net.Descend(trace, 0.01)
	fmt.Printf("loss %.3f, then %.3f\n", trace.Loss, net.Loss(x, y, nn.SquaredError))
	// Output:
	// z [2 -1] a [2 0] delta [6 0]
	// z [6] a [6] delta [2]
	// loss 1.000, then 0.551
}

func ExampleNewActivation() {
	for _, slope := range []func(float64) float64{math.Cos, math.Sin} {
		net := nn.New(nn.Config{Sizes: []int{2, 3, 1}, Hidden: nn.NewActivation("sine", math.Sin, slope)})
		fmt.Println(net.CheckGradient(corners, xor, nn.SquaredError).OK())
	}
	// Output:
	// true
	// false
}

// An optimizer that looks only at the sign of each gradient.
func ExampleStep() {
	bySign := nn.Step(func(w, grad []float64, rate float64) {
		for i, g := range grad {
			w[i] -= rate * nn.Sign(g)
		}
	})
	net := nn.New(nn.Config{Sizes: []int{2, 4, 1}, Hidden: nn.Tanh})
	history, err := net.Fit(corners, xor, nn.Training{
		Loss: nn.SquaredError, Optimizer: bySign, Rate: 0.0625, Epochs: 1000,
		StopWhen: func(e nn.Epoch) bool { return e.Loss < 0.01 },
	})
	fmt.Println(len(history.Loss), "epochs", err)
	// Output:
	// 38 epochs <nil>
}

func ExampleConfusion() {
	outputs := mat.NewDense(4, 3, []float64{
		0.8, 0.1, 0.1,
		0.2, 0.7, 0.1,
		0.1, 0.6, 0.3,
		0.1, 0.1, 0.8,
	})
	predicted, actual := nn.Classes(outputs), []int{0, 1, 2, 2}
	fmt.Println(nn.Accuracy(predicted, actual), nn.Mistakes(predicted, actual))
	fmt.Println(mat.Formatted(nn.Confusion(predicted, actual, 3)))
	// Output:
	// 0.75 [2]
	// ⎡1  0  0⎤
	// ⎢0  1  0⎥
	// ⎣0  1  1⎦
}

func ExampleRead() {
	var file bytes.Buffer
	if err := nn.New(nn.Config{Sizes: []int{2, 3, 1}}).Write(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(nn.Read(bytes.NewReader(file.Bytes())))
	_, err := nn.Read(bytes.NewReader(file.Bytes()[:100]))
	fmt.Println(err)
	// Output:
	// 2 → 3 sigmoid → 1 sigmoid (13 parameters) <nil>
	// nn: the model is cut off; copy or save it again
}
