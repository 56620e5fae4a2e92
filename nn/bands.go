package nn

import (
	"fmt"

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
func (tr *trainer) prepareLearner() error {
	optimizer, tasks := tr.Optimizer, tr.crew.Worth(tr.net.work(tr.batchSize))
	if tr.lanes != nil { // only adding and stepping are left to do
		tasks = tr.crew.Worth(32 * len(tr.lanes) * min(tr.net.Parameters(), 1<<22))
	}
	tr.learner = learner{shares: make([][]band, tasks), task: tr.learnShare}
	switch optimizer.(type) {
	case nil:
		optimizer = SGD{}
	case SGD, Momentum, Adam:
	default:
		return tr.startWhole()
	}
	if tr.slabsPay(tasks) {
		tr.cutSlabs(tr.shares)
	}
	tr.cutBands()
	if optimizer != (SGD{}) || tr.lanes != nil {
		for _, share := range tr.shares {
			tr.startBands(optimizer, share)
		}
	}
	return nil
}

// cutBands deals the weights and biases into shares of about equal work.
func (tr *trainer) cutBands() {
	tasks := len(tr.shares)
	for i, l := range tr.net.Layers {
		if l.B != nil {
			tr.shares[i%tasks] = append(tr.shares[i%tasks], band{layer: i, bias: true})
		}
		if i == 0 && tr.slabs.inUse() {
			continue
		}
		for task := range tasks {
			lo, hi := 0, 0
			if l.inputs()*l.outputs() >= weightsWorthSharing {
				lo, hi = kernel.Share(l.inputs(), 8, task, tasks)
			} else if task == i%tasks {
				hi = l.inputs()
			}
			count := max((hi-lo)/max(bandWeights/l.outputs(), leastBandRows), 1)
			for j := range count {
				if from, to := kernel.Share(hi-lo, 8, j, count); from < to {
					tr.shares[task] = append(tr.shares[task], band{layer: i, lo: lo + from, hi: lo + to})
				}
			}
		}
	}
}

// startBands runs the optimizer on each band apart, which suits one that treats
// each weight alone. Without lanes, the bands take turns with one gradient.
func (tr *trainer) startBands(o Optimizer, share []band) {
	largest := 0
	for i := range share {
		p := tr.parameters(&share[i])
		share[i].step, largest = o.Start(p), max(largest, p.Size)
	}
	room := kernel.Aligned(largest)
	for i := range share {
		if b := &share[i]; tr.lanes != nil {
			b.grad = b.in(tr.lanes[0].gradients)
		} else {
			b.grad = tr.weights(b)
			b.grad.Data = room
		}
	}
}

// startWhole has the bands fill in whole gradients, for an optimizer that may need to see them so.
func (tr *trainer) startWhole() error {
	var total gradients
	if tr.lanes != nil {
		total = tr.lanes[0].gradients
	} else {
		total = newGradients(tr.net)
	}
	tr.cutBands()
	for _, share := range tr.shares {
		for i := range share {
			share[i].grad = share[i].in(total)
		}
	}
	for i, l := range tr.net.Layers {
		tr.whole = append(tr.whole, band{layer: i, hi: l.inputs()})
		if l.B != nil {
			tr.whole = append(tr.whole, band{layer: i, bias: true})
		}
	}
	for i := range tr.whole {
		b := &tr.whole[i]
		if b.grad, b.step = b.in(total), tr.Optimizer.Start(tr.parameters(b)); b.step == nil {
			return fmt.Errorf("nn: the optimizer's Start returned no step for layer %d", b.layer)
		}
	}
	return nil
}

func (tr *trainer) parameters(b *band) Parameters {
	return Parameters{Layer: b.layer, Bias: b.bias, Size: len(tr.weights(b).Padded())}
}
