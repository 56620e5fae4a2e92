package nn

import (
	"cmp"
	"context"
	"fmt"

	"example.com/lectern/nn/internal/engine"
	"gonum.org/v1/gonum/mat"
)

// A trainer is the state of one call of Fit.
type trainer struct {
	Training
	net       *Network
	layout    []layerLayout // of net when the training began
	data      examples
	objective objective
	order     order
	steps     uint64 // taken so far
	engine    *engine.Engine

	validation *evaluator // nil without a validation set
	fallback   *Network   // the starting weights or, with Patience, the best so far
}

func newTrainer(ctx context.Context, n *Network, X, Y mat.Matrix, t Training) (*trainer, error) {
	data, o, err := n.problem("", X, Y, t.Loss)
	if err != nil {
		return nil, err
	}
	batchSize, errBatch := examplesPerBatch(t.BatchSize, data.x.Rows)
	held, errHeld := t.validationSet(n)
	if err := cmp.Or(errBatch, t.check(), errHeld, n.checkTrainable()); err != nil {
		return nil, err
	}
	// One batch has the same gradient in any order, and is faster in the order of memory.
	t.BatchSize, t.Shuffle = batchSize, t.Shuffle && batchSize < data.x.Rows
	if t.Optimizer == nil {
		t.Optimizer = SGD{}
	}
	tr := &trainer{
		Training: t, net: n, layout: layoutOf(n), fallback: n.Clone(),
		data: data, objective: o, order: newOrder(data.x.Rows, t.Shuffle, t.Seed),
	}
	m := n.model(&tr.objective)
	crew := m.NewCrew(max(batchSize, held.x.Rows))
	if t.validates() {
		tr.validation = newEvaluator(n, m, crew, held, &tr.objective)
	}
	tr.engine = engine.New(ctx, engine.Job{
		Model: m, Crew: crew, X: data.x, Y: data.y, BatchSize: batchSize, Shuffled: t.Shuffle,
		Optimizer: kindOf(t.Optimizer),
		Start: func(layer int, bias bool, size int) engine.Step {
			step := t.Optimizer.Start(Parameters{layer, bias, size})
			if step == nil {
				err = fmt.Errorf("nn: the optimizer's Start returned no step for layer %d", layer)
			}
			return step
		},
	})
	return tr, err
}

func (t Training) validationSet(n *Network) (examples, error) {
	if !t.validates() {
		return examples{}, nil
	}
	held, _, err := n.problem("Validation", t.ValidationX, t.ValidationY, t.Loss)
	return held, cmp.Or(err, checkFinite("ValidationX", held.x))
}

func kindOf(o Optimizer) engine.OptimizerKind {
	switch o.(type) {
	case SGD:
		return engine.Descent
	case Momentum, Adam:
		return engine.Elementwise
	}
	return engine.Opaque
}
