package engine

import (
	"context"

	"example.com/lectern/nn/internal/kernel"
)

// laneCount returns how many lanes a batch is dealt into, or 0 to take it in
// one piece. It decides the order of the gradient's sums, so it must not depend
// on the machine.
func laneCount(batchSize, parameters int) int {
	const mostLanes, leastRows, mostFloats, smallNetwork = 8, 256, 8 << 20, 8 << 10
	if batchSize < leastRows || batchSize <= 2*leastRows && parameters > smallNetwork {
		return 0
	}
	count := 2
	for count < mostLanes && batchSize >= 2*count*leastRows && parameters <= mostFloats/(2*count) {
		count *= 2
	}
	return count
}

// A lane is a stretch of a large batch, with a gradient of its own. One worker
// takes it through the network a few rows at a time, so memory stays small and
// cores need not talk until the gradients are added up.
type lane struct {
	gradients gradients
	loss      float64
}

// gradients holds dW and, as a matrix of one row, db for each layer.
type gradients []struct{ w, b kernel.Matrix }

func newGradients(n *Model) gradients {
	g := make(gradients, len(n.Layers))
	for i, l := range n.Layers {
		g[i].w, g[i].b = kernel.NewMatrix(l.W.Rows, l.W.Cols), kernel.NewMatrix(1, len(l.B))
	}
	return g
}

type laneRunner struct {
	lanes  []lane
	memory []laneMemory // one for each worker
	task   func(*kernel.Worker, int)
}

type laneMemory struct {
	whole, window Pass
	gathered      examples
}

func (e *Engine) prepareLanes(ctx context.Context, count int) {
	r := &e.laneRunner
	r.lanes = make([]lane, count)
	for i := range r.lanes {
		r.lanes[i].gradients = newGradients(e.Model)
	}
	// The inputs should still be in the cache for the gradient, unless rereading the weights costs more.
	rows := 96
	if e.parameters() > 64<<10 {
		rows = 256
	}
	r.memory = make([]laneMemory, e.Crew.Size())
	for i := range r.memory {
		r.memory[i] = laneMemory{whole: e.NewPass(rows, ForDropout), gathered: e.roomToGather(rows)}
	}
	r.task = func(k *kernel.Worker, i int) { e.runLane(ctx, k, i) }
}

// runLanes computes each lane's gradient and returns the batch's summed loss.
func (e *Engine) runLanes() (loss float64) {
	e.Crew.RunIf(e.Shareable, len(e.lanes), e.laneRunner.task)
	for _, l := range e.usedLanes() {
		loss += l.loss
	}
	return loss
}

// usedLanes leaves out the empty lanes of a short last batch.
func (e *Engine) usedLanes() []lane { return e.lanes[:min(len(e.lanes), len(e.batch.Rows))] }

func (e *Engine) runLane(ctx context.Context, k *kernel.Worker, index int) {
	lanes, m := e.usedLanes(), &e.memory[k.Index]
	if index >= len(lanes) {
		return
	}
	start, end := kernel.Share(len(e.batch.Rows), 1, index, len(lanes))
	parts := (end-start-1)/len(m.whole.Losses) + 1
	p, loss, addGradient := &m.window, 0.0, (*kernel.Worker).Gradient
	for part := 0; part < parts && ctx.Err() == nil; part++ {
		lo, hi := kernel.Share(end-start, 1, part, parts)
		rows := e.batch.Rows[start+lo : start+hi]
		m.whole.DropoutKey, m.whole.FirstExample = e.batch.DropoutKey, start+lo
		p.view(&m.whole, 0, len(rows))
		p.Layers[0].X = gather(m.gathered.x, 0, e.X, rows)
		e.Forward(k, p)
		e.Backward(k, p, gather(m.gathered.y, 0, e.Y, rows), e.batch.Weight)
		loss = addUp(loss, p.Losses)
		k.Expect(e.X, e.batch.Rows[start+hi:min(start+hi+len(rows), end)], e.parameters())
		for i, g := range lanes[index].gradients {
			s := &p.Layers[i]
			addGradient(k, g.w, s.X, s.Delta) // dW = Xᵀ·δ
			if g.b.Cols > 0 {
				addGradient(k, g.b, kernel.Ones(len(rows)), s.Delta)
			}
		}
		addGradient = (*kernel.Worker).AddGradient
	}
	lanes[index].loss = loss
}
