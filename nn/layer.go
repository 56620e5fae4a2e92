package nn

import (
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

// signals holds what one layer computes, with a row for each example.
type signals struct {
	x     kernel.Matrix // the layer's input
	z     kernel.Matrix // X·W + b
	a     kernel.Matrix // f(Z)
	delta kernel.Matrix // ∂L/∂Z

	// With dropout, the next layer gets out = A ⊙ mask. Without, out is a.
	mask, out kernel.Matrix
}

// forward computes Z = X·W + b and A = f(Z).
func (l *Layer) forward(k *kernel.Worker, s *signals) {
	k.Affine(s.z, s.x, kernel.Of(l.W), l.B)
	activate(l.Activation, s)
}

// backward computes this layer's delta from that of the layer after it:
// δ = (δnext·Wnextᵀ) ⊙ f′(Z).
func (l *Layer) backward(k *kernel.Worker, s *signals, next *Layer, nextDelta kernel.Matrix) {
	k.MulTransposed(s.delta, nextDelta, kernel.Of(next.W))
	if s.dropsOut() {
		kernel.Multiply(s.delta.Flat(), s.delta.Flat(), s.mask.Flat())
	}
	multiplyBySlope(l.Activation, s)
}

// drop silences a random share of the outputs, and scales the others up by
// 1/(1 − share) so that the mean stays as it is and prediction needs no
// correction. The choice depends only on key and on the number of the example.
func (l *Layer) drop(s *signals, key uint64, firstExample int) {
	kernel.DropoutMask(s.mask.Flat(), l.Dropout, key, uint64(firstExample)*uint64(s.mask.Cols))
	kernel.Multiply(s.out.Flat(), s.a.Flat(), s.mask.Flat())
}

func (s *signals) dropsOut() bool { return s.mask.Data != nil }

// activate sets A to f(Z).
func activate(f Activation, s *signals) {
	switch f := f.(type) {
	case *Elementwise:
		f.Forward(s.a.Flat(), s.z.Flat())
	case softmax:
		f.forwardRows(s.a, s.z)
	default:
		for i := range s.z.Rows {
			f.Forward(s.a.Row(i), s.z.Row(i))
		}
	}
}

// multiplyBySlope turns delta from ∂L/∂A into ∂L/∂Z.
func multiplyBySlope(f Activation, s *signals) {
	if f, ok := f.(*Elementwise); ok {
		f.Backward(s.delta.Flat(), s.z.Flat(), s.a.Flat())
		return
	}
	for i := range s.z.Rows {
		f.Backward(s.delta.Row(i), s.z.Row(i), s.a.Row(i))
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
