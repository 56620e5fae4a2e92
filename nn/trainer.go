package nn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// A trainer holds all the memory of one training, so that a step allocates nothing.
type trainer struct {
	Training
	net       *Network
	layout    []layerLayout // of net, as the memory below expects it
	data      examples
	objective objective
	order     order
	batchSize int

	validation *evaluator // nil without a validation set
	fallback   *Network   // the starting weights or, with Patience, the best so far

	batch batch
	steps uint64 // taken so far

	// How the work is shared among cores. None of it can change a bit of the
	// result, except for the number of lanes, which depends on the sizes alone.
	crew       *kernel.Crew
	propagator // for small batches
	laneRunner // for large ones
	learner
	slabs slabs
}

// A batch is the examples of one step.
type batch struct {
	rows       []int   // their numbers in the data
	upcoming   []int   // those of the next batch
	weight     float64 // of each in the loss
	rate       float64
	dropoutKey uint64
}

func newTrainer(ctx context.Context, n *Network, X, Y mat.Matrix, t Training) (*trainer, error) {
	data, o, err := n.problem("", X, Y, t.Loss)
	if err != nil {
		return nil, err
	}
	tr := &trainer{Training: t, net: n, layout: layoutOf(n), data: data, objective: o}
	tr.batchSize, err = examplesPerBatch(t.BatchSize, data.x.Rows)
	if err := cmp.Or(err, t.check(), n.checkTrainable()); err != nil {
		return nil, err
	}
	// One batch has the same gradient in any order, and is faster in the order of memory.
	tr.order = newOrder(data.x.Rows, t.Shuffle && tr.batchSize < data.x.Rows, t.Seed)
	tr.crew = kernel.NewCrew(n.work(tr.batchSize))
	if t.validates() {
		held, _, err := n.problem("Validation", t.ValidationX, t.ValidationY, t.Loss)
		if err != nil {
			return nil, err
		}
		if err := checkFinite("ValidationX", held.x); err != nil {
			return nil, err
		}
		tr.crew = kernel.NewCrew(n.work(max(tr.batchSize, held.x.Rows)))
		tr.validation = newEvaluator(n, tr.crew, held, o)
	}
	tr.fallback = n.Clone()
	if lanes := laneCount(tr.batchSize, n.Parameters()); lanes > 0 {
		tr.prepareLanes(ctx, lanes)
	} else {
		tr.preparePropagator()
	}
	return tr, tr.prepareLearner()
}

// work estimates the multiply-adds of sending so many rows forward. A unit's
// activation counts as several, and a few rows cost nearly as much as eight.
func (n *Network) work(rows int) int {
	const perUnit = 32
	perRow := 0
	for _, l := range n.Layers {
		perRow += (l.inputs() + perUnit) * max(l.outputs(), 8)
	}
	return int(min(int64(perRow)*int64(max(rows, 8)), 1<<30))
}

// shareable reports whether several goroutines may run the network and the
// loss at once. Code from outside the package is not asked to allow that.
func (n *Network) shareable(loss Loss) bool {
	return (loss == nil || loss == SquaredError || loss == CrossEntropy || loss == BinaryCrossEntropy) &&
		!slices.ContainsFunc(n.Layers, func(l *Layer) bool { return !builtIn(l.Activation) })
}

// checkTrainable refuses weights that are spoilt, or that an optimizer cannot treat as one slice of its own.
func (n *Network) checkTrainable() error {
	seen := map[*float64]bool{}
	for i, l := range n.Layers {
		w := kernel.Of(l.W)
		if w.Stride != w.Cols || seen[&w.Data[0]] {
			return fmt.Errorf("nn: layer %d's W shares its memory with another matrix; give it its own with mat.DenseCopyOf", i)
		}
		if !l.finite() {
			return fmt.Errorf("nn: layer %d already has weights that are not finite; after a training has diverged, start from a new network", i)
		}
		seen[&w.Data[0]] = true
	}
	return nil
}

type layerLayout struct {
	inputs, outputs, biases int
	activation              string
	dropsOut                bool
}

func (l *Layer) layout() layerLayout {
	return layerLayout{l.inputs(), l.outputs(), len(l.B), l.Activation.Name(), l.Dropout > 0}
}

func layoutOf(n *Network) (layout []layerLayout) {
	for _, l := range n.Layers {
		layout = append(layout, l.layout())
	}
	return layout
}

// checkUnchanged catches a hook that has changed more than the values of the weights.
func (tr *trainer) checkUnchanged() error {
	if err := tr.net.check(); err != nil {
		return err
	}
	same := func(l *Layer, was layerLayout) bool { return l.layout() == was && kernel.Of(l.W).Stride == was.outputs }
	if !slices.EqualFunc(tr.net.Layers, tr.layout, same) {
		return errors.New("nn: the network's layers changed during training; change them between two calls of Fit")
	}
	return nil
}

// whyNotFinite blames the inputs if it can, and then undoes the training that
// they spoilt. Looking only now spares every sound training a pass over them.
func (tr *trainer) whyNotFinite(epoch int) error {
	if err := checkFinite("X", tr.data.x); err != nil {
		copyWeights(tr.net, tr.fallback)
		return err
	}
	return diverged(epoch)
}

func (l *Layer) finite() bool {
	return checkFinite("W", kernel.Of(l.W)) == nil && kernel.FirstNotFinite(l.B) < 0
}

func (n *Network) finite() bool {
	return !slices.ContainsFunc(n.Layers, func(l *Layer) bool { return !l.finite() })
}
