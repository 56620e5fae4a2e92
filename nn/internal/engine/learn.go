package engine

import "example.com/lectern/nn/internal/kernel"

// A band is what one worker updates at a time: some rows of a layer's W, some
// columns of it in a slab, or its biases. A bias is a weight whose input is
// always 1, so one formula serves all.
type band struct {
	layer  int
	lo, hi int // the rows, or a slab's columns
	bias   bool
	slab   kernel.Matrix

	grad kernel.Matrix // has no data if the gradient need not be stored
	step Step
}

func (b *band) isSlab() bool { return b.slab.Data != nil }

// in returns the band's part of g.
func (b *band) in(g gradients) kernel.Matrix {
	if b.bias {
		return g[b.layer].b
	}
	return g[b.layer].w.RowRange(b.lo, b.hi)
}

// A learner turns a batch's deltas into a step. Workers share its bands.
type learner struct {
	shares [][]band // one for each task
	// whole holds the undivided bands of an opaque optimizer.
	// They take their steps on the calling goroutine, once the gradients are done.
	whole []band
	task  func(*kernel.Worker, int)
}

func (e *Engine) learnShare(k *kernel.Worker, task int) {
	upcoming := e.batch.Upcoming
	if !e.slabs.inUse() {
		lo, hi := kernel.Share(len(upcoming), 1, task, len(e.shares))
		upcoming = upcoming[lo:hi]
	}
	k.Touch(e.Y, upcoming)
	k.Expect(e.X, upcoming, e.parameters()/len(e.shares))
	for i := range e.shares[task] {
		b := &e.shares[task][i]
		switch {
		case e.lanes != nil:
			for _, l := range e.usedLanes()[1:] { // b.grad is in the first
				kernel.Add(b.grad.Flat(), b.in(l.gradients).Flat())
			}
		case b.grad.Data == nil:
			x, delta := e.factors(b, task)
			k.DescendGradient(e.weights(b), x, delta, e.kept(b), e.rate) // W ← keep·W − rate·Xᵀ·δ
		default:
			x, delta := e.factors(b, task)
			k.Gradient(b.grad, x, delta) // dW = Xᵀ·δ
		}
		if b.step != nil {
			e.move(b)
		}
	}
}

// factors returns the parts of X and δ that make up the band's gradient.
func (e *Engine) factors(b *band, task int) (x, delta kernel.Matrix) {
	delta = e.pass.Layers[b.layer].Delta.RowRange(0, len(e.batch.Rows))
	switch {
	case b.bias:
		return kernel.Ones(delta.Rows), delta
	case b.isSlab():
		return e.slabs.x[task], delta.ColRange(b.lo, b.hi)
	}
	return e.input(b.layer).ColRange(b.lo, b.hi), delta
}

// move applies weight decay and the optimizer's step.
func (e *Engine) move(b *band) {
	w := e.weights(b).Padded()
	if keep := e.kept(b); keep != 1 {
		kernel.Scale(w, keep)
	}
	b.step(w, b.grad.Padded(), e.rate)
}

// kept returns the share of a weight that decay leaves.
func (e *Engine) kept(b *band) float64 {
	if b.bias {
		return 1
	}
	return e.keep
}

func (e *Engine) weights(b *band) kernel.Matrix {
	switch {
	case b.bias:
		return kernel.RowVector(e.Layers[b.layer].B)
	case b.isSlab():
		return b.slab
	}
	return e.Layers[b.layer].W.RowRange(b.lo, b.hi)
}
