package engine

import (
	"context"

	"example.com/lectern/nn/internal/kernel"
)

// A Job describes a training.
type Job struct {
	*Model
	Crew      *kernel.Crew
	X, Y      kernel.Matrix
	BatchSize int
	Shuffled  bool // or else each batch is consecutive rows

	Optimizer OptimizerKind
	// Start returns the optimizer's step for so many of a layer's weights or biases.
	Start func(layer int, bias bool, size int) Step
}

// A Step moves the weights w, given their gradient.
type Step = func(w, grad []float64, rate float64)

// An OptimizerKind says how freely the engine may arrange the steps.
type OptimizerKind int

// The kinds of optimizer.
const (
	// Opaque steps get whole matrices, on the calling goroutine.
	Opaque OptimizerKind = iota
	// Elementwise steps treat each weight alone, so they may get any part, anywhere.
	Elementwise
	// Descent is w ← w − rate·g, which the engine may also fold into the gradient's product.
	Descent
)

// A Batch is the examples of one step.
type Batch struct {
	Rows       []int   // their numbers in X and Y
	Upcoming   []int   // those of the next batch
	Weight     float64 // of each in the loss
	DropoutKey uint64
}

// An Engine holds all the memory of one training, so that a step allocates nothing.
type Engine struct {
	Job
	batch      Batch
	batches    uint64 // so far
	rate, keep float64

	propagator // for small batches
	laneRunner // for large ones
	learner
	slabs slabs
}

// New prepares a job. Once ctx is done, Propagate may return early.
func New(ctx context.Context, job Job) *Engine {
	e := &Engine{Job: job}
	if lanes := laneCount(e.BatchSize, e.parameters()); lanes > 0 {
		e.prepareLanes(ctx, lanes)
	} else {
		e.preparePropagator()
	}
	e.prepareLearner()
	return e
}

// BeginEpoch takes charge of the model's weights, which are stale until EndEpoch.
func (e *Engine) BeginEpoch() {
	if e.slabs.inUse() {
		e.Crew.Run(len(e.shares), e.slabs.copyIn)
	}
}

// EndEpoch brings the model's weights up to date.
func (e *Engine) EndEpoch() {
	if e.slabs.inUse() {
		e.Crew.Run(len(e.shares), e.slabs.copyOut)
	}
}

// Propagate sends a batch forward and back, and returns the sum of its losses.
func (e *Engine) Propagate(b Batch) float64 {
	e.batch = b
	e.batches++
	if e.lanes != nil {
		return e.runLanes()
	}
	return e.propagate()
}

// Learn finishes the batch's gradients, multiplies each W by keep, and takes the optimizer's step.
func (e *Engine) Learn(rate, keep float64) {
	e.rate, e.keep = rate, keep
	e.Crew.Run(len(e.shares), e.learner.task)
	for i := range e.whole {
		e.move(&e.whole[i])
	}
}

func addUp(sum float64, losses []float64) float64 {
	for _, loss := range losses {
		sum += loss
	}
	return sum
}
