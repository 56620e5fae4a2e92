package nn

import (
	"example.com/lectern/nn/internal/kernel"
)

// A band is some rows of a layer's W, or its biases. A bias is a weight whose
// input is always 1, so one formula serves both.
type band struct {
	layer  int
	bias   bool
	lo, hi int
	grad   kernel.Matrix // has no data if the gradient need not be stored
	step   Step
}

// A learner is the half of a trainer that turns deltas into steps. Workers share its bands.
type learner struct {
	shares [][]band // one for each task
	// whole holds the undivided bands of an optimizer from outside the package.
	// They take their steps on the calling goroutine, once the gradients are done.
	whole []band
	task  func(*kernel.Worker, int)
}

// learn adds the part to the gradients and, if it is the batch's last, takes the step.
func (tr *trainer) learn() {
	tr.crew.Run(len(tr.shares), tr.learner.task)
	if tr.part.last {
		for i := range tr.whole {
			tr.move(&tr.whole[i])
		}
	}
}

func (tr *trainer) learnShare(k *kernel.Worker, task int) {
	p := &tr.part
	lo, hi := kernel.Share(len(p.upcoming), 1, task, len(tr.shares))
	k.Expect(tr.data.x, p.upcoming[lo:hi])
	for i := range tr.shares[task] {
		b := &tr.shares[task][i]
		s := &tr.pass.layers[b.layer]
		x, delta := kernel.Ones(len(p.rows)), s.delta.RowRange(0, len(p.rows))
		if !b.bias {
			x = s.x.RowRange(0, len(p.rows)).ColRange(b.lo, b.hi)
		}
		switch {
		case b.grad.Data == nil:
			k.DescendGradient(tr.weights(b), x, delta, tr.keep(b), p.rate) // W ← keep·W − rate·Xᵀ·δ
		case p.first:
			k.Gradient(b.grad, x, delta) // dW = Xᵀ·δ
		default:
			k.AddGradient(b.grad, x, delta)
		}
		if p.last && b.step != nil {
			tr.move(b)
		}
	}
}

// move applies weight decay and the optimizer's step.
func (tr *trainer) move(b *band) {
	w := tr.weights(b).Flat()
	if keep := tr.keep(b); keep != 1 {
		kernel.Scale(w, keep)
	}
	b.step(w, b.grad.Flat(), tr.part.rate)
}

// keep returns the share of a weight that decay leaves.
func (tr *trainer) keep(b *band) float64 {
	if b.bias {
		return 1
	}
	return 1 - float64(tr.part.rate*tr.WeightDecay)
}

func (tr *trainer) weights(b *band) kernel.Matrix {
	l := tr.net.Layers[b.layer]
	if b.bias {
		return kernel.RowVector(l.B)
	}
	return kernel.Of(l.W).RowRange(b.lo, b.hi)
}
