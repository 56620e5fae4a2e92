package nn

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Fit trains the network on the rows of X and their targets Y, going on from
// the weights that it has. With an error, the history holds the epochs that finished.
func (n *Network) Fit(X, Y mat.Matrix, t Training) (History, error) {
	return n.FitContext(context.Background(), X, Y, t)
}

// FitContext is like Fit, but stops with ctx's error soon after ctx is done.
// The network keeps the weights of the last whole step.
func (n *Network) FitContext(ctx context.Context, X, Y mat.Matrix, t Training) (History, error) {
	var history History
	tr, err := newTrainer(n, X, Y, t)
	if err != nil {
		return history, err
	}
	defer tr.crew.Close()
	history.reserve(t)

	for number := 1; number <= t.Epochs; number++ {
		epoch, err := tr.epoch(ctx, number)
		if err != nil {
			return history, err
		}
		history.record(epoch, t.validates())
		if t.Patience > 0 && history.BestEpoch == number {
			copyWeights(tr.best, n)
		}
		if t.OnEpoch != nil {
			t.OnEpoch(epoch)
		}
		if t.StopWhen != nil && t.StopWhen(epoch) || t.Patience > 0 && number-history.BestEpoch >= t.Patience {
			break
		}
	}
	if t.Patience > 0 {
		copyWeights(n, tr.best)
	}
	if !n.finite() {
		return history, tr.whyNotFinite(len(history.Loss))
	}
	return history, nil
}

// epoch takes one step for each batch of the examples.
func (tr *trainer) epoch(ctx context.Context, number int) (Epoch, error) {
	e := Epoch{Number: number}
	rate, err := tr.rate(number)
	if err != nil {
		return e, err
	}
	if err := tr.checkUnchanged(); err != nil {
		return e, err
	}
	for batch := range slices.Chunk(tr.order.next(), tr.batchSize) {
		loss, err := tr.step(ctx, batch, rate)
		if err != nil {
			return e, fmt.Errorf("nn: training stopped in epoch %d: %w", number, err)
		}
		if e.Loss += loss; !finite(e.Loss) {
			return e, tr.whyNotFinite(number)
		}
	}
	e.Loss *= tr.objective.weight(tr.data.x.Rows)
	if tr.validation != nil {
		e.ValidationLoss, e.ValidationAccuracy = tr.validation.measure()
		if !finite(e.ValidationLoss) {
			return e, tr.whyNotFinite(number)
		}
	}
	return e, nil
}

// step is one step of descent, and returns the batch's summed loss. A large
// batch goes through in parts whose gradients add up, so memory stays small.
func (tr *trainer) step(ctx context.Context, batch []int, rate float64) (float64, error) {
	loss := 0.0
	for lo := 0; lo < len(batch); lo += tr.partSize {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		tr.load(batch, lo, rate)
		tr.propagate() // forward to the loss and back to every delta
		tr.learn()     // dW = Xᵀ·δ and, after the last part, the optimizer's step
		for _, exampleLoss := range tr.pass.losses[:len(tr.part.rows)] {
			loss += exampleLoss
		}
	}
	return loss, nil
}

func copyWeights(to, from *Network) {
	for i, l := range from.Layers {
		to.Layers[i].W.Copy(l.W)
		copy(to.Layers[i].B, l.B)
	}
}
