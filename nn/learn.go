package nn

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
	// whole holds the undivided bands of an optimizer from outside the package.
	// They take their steps on the calling goroutine, once the gradients are done.
	whole []band
	task  func(*kernel.Worker, int)
}

// learn finishes the gradients and moves the weights.
func (tr *trainer) learn() {
	tr.crew.Run(len(tr.shares), tr.learner.task)
	for i := range tr.whole {
		tr.move(&tr.whole[i])
	}
}

func (tr *trainer) learnShare(k *kernel.Worker, task int) {
	upcoming := tr.batch.upcoming
	if !tr.slabs.inUse() {
		lo, hi := kernel.Share(len(upcoming), 1, task, len(tr.shares))
		upcoming = upcoming[lo:hi]
	}
	k.Touch(tr.data.y, upcoming)
	k.Expect(tr.data.x, upcoming, tr.net.Parameters()/len(tr.shares))
	for i := range tr.shares[task] {
		b := &tr.shares[task][i]
		switch {
		case tr.lanes != nil:
			for _, l := range tr.usedLanes()[1:] { // b.grad is in the first
				kernel.Add(b.grad.Flat(), b.in(l.gradients).Flat())
			}
		case b.grad.Data == nil:
			x, delta := tr.factors(b, task)
			k.DescendGradient(tr.weights(b), x, delta, tr.keep(b), tr.batch.rate) // W ← keep·W − rate·Xᵀ·δ
		default:
			x, delta := tr.factors(b, task)
			k.Gradient(b.grad, x, delta) // dW = Xᵀ·δ
		}
		if b.step != nil {
			tr.move(b)
		}
	}
}

// factors returns the parts of X and δ that make up the band's gradient.
func (tr *trainer) factors(b *band, task int) (x, delta kernel.Matrix) {
	delta = tr.pass.layers[b.layer].delta.RowRange(0, len(tr.batch.rows))
	switch {
	case b.bias:
		return kernel.Ones(delta.Rows), delta
	case b.isSlab():
		return tr.slabs.x[task], delta.ColRange(b.lo, b.hi)
	}
	return tr.input(b.layer).ColRange(b.lo, b.hi), delta
}

// move applies weight decay and the optimizer's step.
func (tr *trainer) move(b *band) {
	w := tr.weights(b).Padded()
	if keep := tr.keep(b); keep != 1 {
		kernel.Scale(w, keep)
	}
	b.step(w, b.grad.Padded(), tr.batch.rate)
}

// keep returns the share of a weight that decay leaves.
func (tr *trainer) keep(b *band) float64 {
	if b.bias {
		return 1
	}
	return 1 - float64(tr.batch.rate*tr.WeightDecay)
}

func (tr *trainer) weights(b *band) kernel.Matrix {
	switch {
	case b.bias:
		return kernel.RowVector(tr.net.Layers[b.layer].B)
	case b.isSlab():
		return b.slab
	}
	return kernel.Of(tr.net.Layers[b.layer].W).RowRange(b.lo, b.hi)
}
