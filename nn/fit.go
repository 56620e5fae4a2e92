package nn

import (
	"cmp"
	"context"
	"fmt"

	"example.com/lectern/nn/internal/engine"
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
	defer tr.engine.Crew.Close()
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
	tr.net.showWeights(tr.engine.Model)
	tr.engine.BeginEpoch()
	defer tr.engine.EndEpoch()

	for rows := tr.order.next(); len(rows) > 0; {
		var batch engine.Batch
		batch, rows = tr.nextBatch(rows)
		loss += tr.engine.Propagate(batch) // Network.forward, then Network.backward
		if err := ctx.Err(); err != nil || !finite(loss) {
			return loss, err
		}
		tr.engine.Learn(rate, 1-float64(rate*tr.WeightDecay)) // Layer.gradients, decay and the optimizer's step
	}
	return loss * tr.objective.weight(tr.data.x.Rows), nil
}

// nextBatch takes a batch from the start of rows.
func (tr *trainer) nextBatch(rows []int) (batch engine.Batch, rest []int) {
	size := min(tr.BatchSize, len(rows))
	rest = rows[size:]
	tr.steps++
	return engine.Batch{
		Rows:       rows[:size],
		Upcoming:   rest[:min(size, len(rest))],
		Weight:     tr.objective.weight(size),
		DropoutKey: portable.Mix(portable.Mix(tr.Seed^dropoutStream<<56) + tr.steps),
	}, rest
}

func copyWeights(to, from *Network) {
	for i, l := range from.Layers {
		to.Layers[i].W.Copy(l.W)
		copy(to.Layers[i].B, l.B)
	}
}
