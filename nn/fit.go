package nn

import (
	"cmp"
	"context"
	"fmt"

	"example.com/lectern/nn/internal/portable"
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
	tr, err := newTrainer(ctx, n, X, Y, t)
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
			copyWeights(tr.fallback, n)
		}
		if t.OnEpoch != nil {
			t.OnEpoch(epoch)
		}
		if t.StopWhen != nil && t.StopWhen(epoch) || t.Patience > 0 && number-history.BestEpoch >= t.Patience {
			break
		}
	}
	if !n.finite() {
		return history, tr.whyNotFinite(len(history.Loss))
	}
	if t.Patience > 0 {
		copyWeights(n, tr.fallback)
	}
	return history, nil
}

// epoch trains on every example once, and measures the result.
func (tr *trainer) epoch(ctx context.Context, number int) (Epoch, error) {
	e := Epoch{Number: number}
	rate, err := tr.rate(number)
	if err := cmp.Or(err, tr.checkUnchanged()); err != nil {
		return e, err
	}
	if e.Loss, err = tr.descend(ctx, rate); err != nil {
		return e, fmt.Errorf("nn: training stopped in epoch %d: %w", number, err)
	}
	if tr.validation != nil {
		e.ValidationLoss, e.ValidationAccuracy = tr.validation.measure()
	}
	if !finite(e.Loss) || !finite(e.ValidationLoss) {
		return e, tr.whyNotFinite(number)
	}
	return e, nil
}

// descend takes one step for each batch of the examples, and returns their loss.
func (tr *trainer) descend(ctx context.Context, rate float64) (loss float64, err error) {
	if tr.slabs.inUse() {
		tr.crew.Run(len(tr.shares), tr.slabs.copyIn)
		defer tr.crew.Run(len(tr.shares), tr.slabs.copyOut)
	}
	rows := tr.order.next()
	for len(rows) > 0 {
		rows = tr.nextBatch(rows, rate)
		// Forward to the loss, and back to the deltas.
		if tr.lanes == nil {
			loss += tr.propagate()
		} else {
			loss += tr.runLanes()
		}
		if err := ctx.Err(); err != nil || !finite(loss) {
			return loss, err
		}
		// dW = Xᵀ·δ, and the optimizer's step.
		tr.learn()
	}
	return loss * tr.objective.weight(tr.data.x.Rows), nil
}

// nextBatch takes the batch from the start of rows, and returns the rest.
func (tr *trainer) nextBatch(rows []int, rate float64) (rest []int) {
	size := min(tr.batchSize, len(rows))
	rest = rows[size:]
	tr.steps++
	tr.batch = batch{
		rows:       rows[:size],
		upcoming:   rest[:min(size, len(rest))],
		weight:     tr.objective.weight(size),
		rate:       rate,
		dropoutKey: portable.Mix(portable.Mix(tr.Seed^dropoutStream<<56) + tr.steps),
	}
	return rest
}

func copyWeights(to, from *Network) {
	for i, l := range from.Layers {
		to.Layers[i].W.Copy(l.W)
		copy(to.Layers[i].B, l.B)
	}
}
