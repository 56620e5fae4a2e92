package nn

import (
	"fmt"
	"math"

	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// A Trace holds every value and gradient of one pass, forward and back.
type Trace struct {
	Loss   float64
	Layers []LayerTrace
}

// A LayerTrace is one layer's part of a [Trace]. The first five matrices have
// a row for each example.
type LayerTrace struct {
	X     *mat.Dense // the input, which is A of the layer before
	Z     *mat.Dense // X·W + b
	A     *mat.Dense // f(Z)
	DA    *mat.Dense // ∂L/∂A, the error that arrives, before the slope
	Delta *mat.Dense // ∂L/∂Z
	DW    *mat.Dense // ∂L/∂W = Xᵀ·Delta
	DB    []float64  // ∂L/∂b, or nil without biases
}

// Trace sends X forward and the loss against Y back, without dropout, and
// changes no weight.
func (n *Network) Trace(X, Y mat.Matrix, loss Loss) *Trace {
	data, o, err := n.problem("", X, Y, loss)
	must(err)
	p := n.model(&o).NewPass(data.x.Rows, engine.ForDeltas)
	return n.trace(&p, data, &o)
}

func (n *Network) trace(p *engine.Pass, data examples, o *objective) *Trace {
	k, weight := new(kernel.Worker), o.weight(data.x.Rows)
	p.Layers[0].X = data.x
	n.forward(k, p)
	n.backward(k, p, o, data.y, weight)

	t := &Trace{Loss: weight * sum(p.Losses)}
	for i, l := range n.Layers {
		s := &p.Layers[i]
		dA := kernel.NewMatrix(s.A.Rows, s.A.Cols)
		if i+1 < len(p.Layers) {
			k.MulTransposed(dA, p.Layers[i+1].Delta, kernel.Of(n.Layers[i+1].W))
		} else {
			o.gradient(dA, s.A, data.y, weight)
		}
		dW, dB := l.gradients(k, s)
		t.Layers = append(t.Layers, LayerTrace{s.X.Dense(), s.Z.Dense(), s.A.Dense(), dA.Dense(), s.Delta.Dense(), dW, dB})
	}
	t.Layers[0].X = mat.DenseCopyOf(t.Layers[0].X) // the caller may go on to change X
	return t
}

// Output returns the last layer's A.
func (t *Trace) Output() *mat.Dense { return t.Layers[len(t.Layers)-1].A }

// GradientNorms returns the size of each layer's DW: the square root of the
// sum of its squares.
func (t *Trace) GradientNorms() []float64 {
	norms := make([]float64, len(t.Layers))
	for i, l := range t.Layers {
		dW := kernel.Of(l.DW)
		for row := range dW.Rows {
			for _, g := range dW.Row(row) {
				norms[i] += float64(g * g)
			}
		}
		norms[i] = math.Sqrt(norms[i])
	}
	return norms
}

// Descend takes one step against the gradients of t: W ← W − rate·DW and
// b ← b − rate·DB.
func (n *Network) Descend(t *Trace, rate float64) {
	must(n.check())
	must(n.checkTrace(t))
	for i, l := range n.Layers {
		w, dW := kernel.Of(l.W), kernel.Of(t.Layers[i].DW)
		for row := range w.Rows {
			descend(w.Row(row), dW.Row(row), rate)
		}
		descend(l.B, t.Layers[i].DB, rate)
	}
}

func (n *Network) checkTrace(t *Trace) error {
	if len(t.Layers) != len(n.Layers) {
		return fmt.Errorf("nn: the trace has %d layers but the network has %d", len(t.Layers), len(n.Layers))
	}
	for i, l := range n.Layers {
		w, dW, dB := kernel.Of(l.W), kernel.Of(t.Layers[i].DW), t.Layers[i].DB
		if w.Rows != dW.Rows || w.Cols != dW.Cols || len(dB) != len(l.B) {
			return fmt.Errorf("nn: layer %d has a %s W and %d biases, but the trace has a %s DW and %d", i, shape(w), len(l.B), shape(dW), len(dB))
		}
	}
	return nil
}
