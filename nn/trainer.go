package nn

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// A trainer holds all the memory of one training, so that a step allocates nothing.
type trainer struct {
	Training
	net        *Network
	data       examples
	objective  objective
	order      order
	validation *evaluator
	best       *Network
	batchSize  int
	partSize   int

	pass   *pass
	window pass
	worker kernel.Worker
	batch  examples
	part   part
	steps  uint64
	dW     []kernel.Matrix
	dB     [][]float64
	stepW  []Step
	stepB  []Step
}

type part struct {
	rows         []int
	last         bool
	weight, rate float64
}

func newTrainer(n *Network, X, Y mat.Matrix, t Training) (*trainer, error) {
	data, o, err := n.problem("", X, Y, t.Loss)
	if err := cmp.Or(err, t.check()); err != nil {
		return nil, err
	}
	tr := &trainer{Training: t, net: n, data: data, objective: o, order: newOrder(data.x.Rows, t.Shuffle, t.Seed)}
	if tr.batchSize, err = examplesPerBatch(t.BatchSize, data.x.Rows); err != nil {
		return nil, err
	}
	if tr.batchSize == data.x.Rows {
		tr.order.rand = nil
	}
	if t.validates() {
		held, _, err := n.problem("Validation", t.ValidationX, t.ValidationY, t.Loss)
		if err := cmp.Or(err, checkFinite("ValidationX", held.x)); err != nil {
			return nil, err
		}
		tr.validation = &evaluator{n, held, o}
	}
	if t.Patience > 0 {
		tr.best = n.Clone()
	}
	if t.Optimizer == nil {
		tr.Optimizer = SGD{}
	}
	tr.partSize = min(tr.batchSize, 256)
	tr.pass = newPass(n, tr.partSize, withDropout)
	tr.batch = examples{kernel.NewMatrix(tr.partSize, data.x.Cols), kernel.NewMatrix(tr.partSize, data.y.Cols)}
	for i, l := range n.Layers {
		if w := kernel.Of(l.W); w.Stride != w.Cols {
			return nil, errors.New("nn: W is a slice of a wider matrix")
		}
		tr.dW, tr.dB = append(tr.dW, kernel.NewMatrix(l.inputs(), l.outputs())), append(tr.dB, make([]float64, len(l.B)))
		tr.stepW = append(tr.stepW, tr.Optimizer.Start(Parameters{i, false, l.inputs() * l.outputs()}))
		tr.stepB = append(tr.stepB, nil)
		if l.B != nil {
			tr.stepB[i] = tr.Optimizer.Start(Parameters{i, true, len(l.B)})
		}
	}
	return tr, nil
}

func (tr *trainer) close()                {}
func (tr *trainer) checkUnchanged() error { return tr.net.check() }

func (tr *trainer) load(batch []int, lo int, rate float64) {
	hi := min(lo+tr.partSize, len(batch))
	tr.part = part{batch[lo:hi], hi == len(batch), tr.objective.weight(len(batch)), rate}
	if lo == 0 {
		tr.steps++
	}
	tr.pass.dropoutKey, tr.pass.firstExample = kernel.Mix(kernel.Mix(kernel.Mix(tr.Seed)+dropoutStream)+tr.steps), lo
}

func (tr *trainer) propagate() {
	n := len(tr.part.rows)
	for i, row := range tr.part.rows {
		copy(tr.batch.x.Row(i), tr.data.x.Row(row))
		copy(tr.batch.y.Row(i), tr.data.y.Row(row))
	}
	tr.window.window(tr.pass, 0, n)
	tr.window.forward(&tr.worker, tr.batch.x.RowRange(0, n))
	tr.window.backward(&tr.worker, tr.objective, tr.batch.y, tr.part.weight)
}

func (tr *trainer) learn() {
	for i, l := range tr.net.Layers {
		s := tr.window.layers[i]
		tr.worker.AddGradient(tr.dW[i], s.x, s.delta)
		if l.B != nil {
			kernel.AddRows(tr.dB[i], s.delta)
		}
		if !tr.part.last {
			continue
		}
		w := kernel.Of(l.W).Flat()
		if tr.WeightDecay > 0 {
			kernel.Scale(w, 1-float64(tr.part.rate*tr.WeightDecay))
		}
		tr.stepW[i](w, tr.dW[i].Flat(), tr.part.rate)
		clear(tr.dW[i].Data)
		if l.B != nil {
			tr.stepB[i](l.B, tr.dB[i], tr.part.rate)
			clear(tr.dB[i])
		}
	}
}

// whyNotFinite blames the inputs if it can. Looking only now spares every
// sound training a pass over them.
func (tr *trainer) whyNotFinite(epoch int) error {
	return cmp.Or(checkFinite("X", tr.data.x), diverged(epoch))
}

func (n *Network) finite() bool {
	for i, l := range n.Layers {
		if checkFinite(fmt.Sprint(i), kernel.Of(l.W)) != nil || kernel.FirstNotFinite(l.B) >= 0 {
			return false
		}
	}
	return true
}
