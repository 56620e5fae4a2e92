package engine

import (
	"example.com/lectern/nn/internal/kernel"
)

const (
	// A band of about this many weights is still in the cache when its step follows its gradient.
	bandWeights   = 32 << 10
	leastBandRows = 256
	// A matrix with fewer weights goes to one worker whole.
	weightsWorthSharing = 2 << 10
)

// prepareLearner cuts the bands, and gives each its step and as little memory
// for its gradient as will do.
func (e *Engine) prepareLearner() {
	tasks := e.Crew.Worth(e.work(e.BatchSize))
	if e.lanes != nil { // only adding and stepping are left to do
		tasks = e.Crew.Worth(32 * len(e.lanes) * min(e.parameters(), 1<<22))
	}
	e.learner = learner{shares: make([][]band, tasks), task: e.learnShare}
	if e.Optimizer == Opaque {
		e.startWhole()
		return
	}
	if e.slabsPay(tasks) {
		e.cutSlabs(e.shares)
	}
	e.cutBands()
	if e.Optimizer != Descent || e.lanes != nil {
		for _, share := range e.shares {
			e.startBands(share)
		}
	}
}

// cutBands deals the weights and biases into shares of about equal work.
func (e *Engine) cutBands() {
	tasks := len(e.shares)
	for i, l := range e.Layers {
		if l.B != nil {
			e.shares[i%tasks] = append(e.shares[i%tasks], band{layer: i, bias: true})
		}
		if i == 0 && e.slabs.inUse() {
			continue
		}
		for task := range tasks {
			lo, hi := 0, 0
			if l.W.Rows*l.W.Cols >= weightsWorthSharing {
				lo, hi = kernel.Share(l.W.Rows, 8, task, tasks)
			} else if task == i%tasks {
				hi = l.W.Rows
			}
			count := max((hi-lo)/max(bandWeights/l.W.Cols, leastBandRows), 1)
			for j := range count {
				if from, to := kernel.Share(hi-lo, 8, j, count); from < to {
					e.shares[task] = append(e.shares[task], band{layer: i, lo: lo + from, hi: lo + to})
				}
			}
		}
	}
}

// startBands runs the optimizer on each band apart, which suits one that treats
// each weight alone. Without lanes, the bands take turns with one gradient.
func (e *Engine) startBands(share []band) {
	largest := 0
	for i := range share {
		largest = max(largest, e.start(&share[i]))
	}
	room := kernel.Aligned(largest)
	for i := range share {
		if b := &share[i]; e.lanes != nil {
			b.grad = b.in(e.lanes[0].gradients)
		} else {
			b.grad = e.weights(b)
			b.grad.Data = room
		}
	}
}

// startWhole has the bands fill in whole gradients, for an optimizer that may need to see them so.
func (e *Engine) startWhole() {
	var total gradients
	if e.lanes != nil {
		total = e.lanes[0].gradients
	} else {
		total = newGradients(e.Model)
	}
	e.cutBands()
	for _, share := range e.shares {
		for i := range share {
			share[i].grad = share[i].in(total)
		}
	}
	for i, l := range e.Layers {
		e.whole = append(e.whole, band{layer: i, hi: l.W.Rows})
		if l.B != nil {
			e.whole = append(e.whole, band{layer: i, bias: true})
		}
	}
	for i := range e.whole {
		b := &e.whole[i]
		b.grad = b.in(total)
		e.start(b)
	}
}

// start gives the band its step, and returns how many numbers that moves.
func (e *Engine) start(b *band) (size int) {
	size = len(e.weights(b).Padded())
	b.step = e.Start(b.layer, b.bias, size)
	return size
}
