package nn

import (
	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// A Layer is a dense layer: A = f(X·W + b).
type Layer struct {
	W          *mat.Dense // inputs by outputs
	B          []float64  // one bias for each output, or nil for none
	Activation Activation // f
	Dropout    float64    // the share of its outputs that training sets to 0, from 0 to below 1
}

// forward computes Z = X·W + b and A = f(Z).
func (l *Layer) forward(k *kernel.Worker, s *engine.Signals) {
	if !s.HasZ {
		k.Affine(s.Z, s.X, kernel.Of(l.W), l.B)
	}
	activate(l.Activation, s)
}

// backward computes this layer's delta from that of the layer after it:
// δ = (δnext·Wnextᵀ) ⊙ f′(Z).
func (l *Layer) backward(k *kernel.Worker, s *engine.Signals, next *Layer, nextDelta kernel.Matrix) {
	k.MulTransposed(s.Delta, nextDelta, kernel.Of(next.W))
	if s.DropsOut() {
		kernel.Multiply(s.Delta.Flat(), s.Delta.Flat(), s.Mask.Flat())
	}
	multiplyBySlope(l.Activation, s)
}

// gradients returns dW = Xᵀ·δ, and db, the column sums of δ. In training the
// engine computes the same products a part at a time.
func (l *Layer) gradients(k *kernel.Worker, s *engine.Signals) (dW *mat.Dense, dB []float64) {
	dW = mat.NewDense(l.inputs(), l.outputs(), nil)
	k.Gradient(kernel.Of(dW), s.X, s.Delta)
	if l.B != nil {
		dB = make([]float64, l.outputs())
		k.Gradient(kernel.RowVector(dB), kernel.Ones(s.Delta.Rows), s.Delta)
	}
	return dW, dB
}

// drop silences a random share of the outputs, and scales the others up by
// 1/(1 − share) so that the mean stays as it is and prediction needs no
// correction. The choice depends only on key and on the number of the example.
func (l *Layer) drop(s *engine.Signals, key uint64, firstExample int) {
	kernel.DropoutMask(s.Mask.Flat(), l.Dropout, key, uint64(firstExample)*uint64(s.Mask.Cols))
	kernel.Multiply(s.Out.Flat(), s.A.Flat(), s.Mask.Flat())
}

// activate sets A to f(Z).
func activate(f Activation, s *engine.Signals) {
	switch f := f.(type) {
	case *Elementwise:
		f.Forward(s.A.Flat(), s.Z.Flat())
	case softmax:
		f.forwardRows(s.A, s.Z)
	default:
		for i := range s.Z.Rows {
			f.Forward(s.A.Row(i), s.Z.Row(i))
		}
	}
}

// multiplyBySlope turns delta from ∂L/∂A into ∂L/∂Z.
func multiplyBySlope(f Activation, s *engine.Signals) {
	if f, ok := f.(*Elementwise); ok {
		f.Backward(s.Delta.Flat(), s.Z.Flat(), s.A.Flat())
		return
	}
	for i := range s.Z.Rows {
		f.Backward(s.Delta.Row(i), s.Z.Row(i), s.A.Row(i))
	}
}

var builtInActivations = []Activation{Sigmoid, Tanh, ReLU, Swish, Linear, Softmax}

func builtIn(f Activation) bool {
	for _, known := range builtInActivations {
		if f == known {
			return true
		}
	}
	return false
}
