package nn

import (
	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// Predict returns the network's outputs, a row for each row of X.
func (n *Network) Predict(X mat.Matrix) *mat.Dense {
	outputs := n.Activations(X)
	return outputs[len(outputs)-1]
}

// PredictOne returns the network's outputs for a single example.
func (n *Network) PredictOne(x ...float64) []float64 {
	return n.Predict(kernel.RowVector(x).Dense()).RawRowView(0)
}

// Activations returns each layer's A for the rows of X. The last is the prediction.
func (n *Network) Activations(X mat.Matrix) []*mat.Dense {
	x, err := n.inputs("X", X)
	must(err)
	p := newPass(n, x.Rows, forwardOnly)
	p.forward(new(kernel.Worker), x)
	var activations []*mat.Dense
	for _, s := range p.layers {
		activations = append(activations, s.a.Dense())
	}
	return activations
}

// Classify returns the class of each row of X: the column of its largest
// output. A single output gives class 1 from 0.5 upwards, or from 0 if it is a
// [Tanh], and class 0 below.
func (n *Network) Classify(X mat.Matrix) []int {
	return classes(kernel.Of(n.Predict(X)), n.threshold())
}

func (n *Network) threshold() float64 {
	if n.output().Activation == Tanh {
		return 0
	}
	return 0.5
}

// Accuracy returns the share of the rows of X for which [Network.Classify]
// agrees with the [Classes] of the targets Y.
func (n *Network) Accuracy(X, Y mat.Matrix) float64 {
	_, err := n.examples("", X, Y)
	must(err)
	return Accuracy(n.Classify(X), Classes(Y))
}

// Loss returns the loss on the rows of X and their targets Y, without dropout.
func (n *Network) Loss(X, Y mat.Matrix, loss Loss) float64 {
	data, o, err := n.problem("", X, Y, loss)
	must(err)
	value, _ := (&evaluator{n, data, o}).measure()
	return value
}

type evaluator struct {
	net  *Network
	data examples
	o    objective
}

func (e *evaluator) measure() (loss, accuracy float64) {
	p := newPass(e.net, e.data.x.Rows, forwardOnly)
	p.forward(new(kernel.Worker), e.data.x)
	e.o.start(p.losses, p.output(), e.data.y, 1)
	return e.o.weight(e.data.x.Rows) * sum(p.losses), Accuracy(classes(p.output().a, e.net.threshold()), classes(e.data.y, 0.5))
}
