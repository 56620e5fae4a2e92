package nn

import (
	"fmt"

	"example.com/lectern/nn/internal/kernel"
)

const (
	// A band of about this many weights is still in the cache when its step follows its gradient.
	bandWeights   = 32 << 10
	leastBandRows = 96
	// A matrix with fewer weights goes to one worker whole.
	weightsWorthSharing = 2 << 10
)

// prepareLearner gives each band its step, and as little memory for its gradient as will do.
func (tr *trainer) prepareLearner() error {
	shares, whole := tr.cutBands(tr.crew.Worth(tr.net.work(tr.partSize)))
	tr.learner = learner{shares: shares, task: tr.learnShare}
	onePart := tr.partSize == tr.batchSize
	switch tr.Optimizer.(type) {
	case nil, SGD:
		if !onePart {
			tr.startBands(SGD{}, false)
		}
	case Momentum, Adam:
		tr.startBands(tr.Optimizer, onePart)
	default:
		return tr.startWhole(whole)
	}
	return nil
}

// startBands runs the optimizer on each band apart, which suits one that treats
// each weight alone. With reuse, the bands of a task take turns with one gradient.
func (tr *trainer) startBands(o Optimizer, reuse bool) {
	for _, share := range tr.shares {
		largest := 0
		for i := range share {
			largest = max(largest, tr.parameters(&share[i]).Size)
		}
		var room []float64
		if reuse {
			room = kernel.Aligned(largest)
		}
		for i := range share {
			b := &share[i]
			p := tr.parameters(b)
			b.step, b.grad = o.Start(p), tr.weights(b)
			if b.grad.Data = room; !reuse {
				b.grad.Data = kernel.Aligned(p.Size)
			}
		}
	}
}

// startWhole has the bands fill in whole gradients, for an optimizer that may need to see them so.
func (tr *trainer) startWhole(whole []band) error {
	for i := range whole {
		w := &whole[i]
		w.grad = kernel.NewMatrix(w.hi, tr.net.Layers[w.layer].outputs())
		if w.step = tr.Optimizer.Start(tr.parameters(w)); w.step == nil {
			return fmt.Errorf("nn: the optimizer's Start returned no step for layer %d", w.layer)
		}
		for _, share := range tr.shares {
			for j, b := range share {
				if b.layer == w.layer && b.bias == w.bias {
					share[j].grad = w.grad.RowRange(b.lo, b.hi)
				}
			}
		}
	}
	tr.whole = whole
	return nil
}

func (tr *trainer) parameters(b *band) Parameters {
	return Parameters{Layer: b.layer, Bias: b.bias, Size: len(tr.weights(b).Flat())}
}

// cutBands deals the weights and biases into shares of about equal work.
func (tr *trainer) cutBands(tasks int) (shares [][]band, whole []band) {
	shares = make([][]band, tasks)
	for i, l := range tr.net.Layers {
		whole = append(whole, band{layer: i, hi: l.inputs()})
		for task := range tasks {
			lo, hi := 0, 0
			if l.inputs()*l.outputs() >= weightsWorthSharing {
				lo, hi = kernel.Share(l.inputs(), 8, task, tasks)
			} else if task == (i+1)%tasks {
				hi = l.inputs()
			}
			bands := max((hi-lo)/max(bandWeights/l.outputs(), leastBandRows), 1)
			for j := range bands {
				if from, to := kernel.Share(hi-lo, 8, j, bands); from < to {
					shares[task] = append(shares[task], band{layer: i, lo: lo + from, hi: lo + to})
				}
			}
		}
		if l.B != nil {
			biases := band{layer: i, bias: true, hi: 1}
			whole, shares[i%tasks] = append(whole, biases), append(shares[i%tasks], biases)
		}
	}
	return shares, whole
}
