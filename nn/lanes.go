package nn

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

func newGradients(n *Network) gradients {
	g := make(gradients, len(n.Layers))
	for i, l := range n.Layers {
		g[i].w, g[i].b = kernel.NewMatrix(l.inputs(), l.outputs()), kernel.NewMatrix(1, len(l.B))
	}
	return g
}

type laneRunner struct {
	lanes       []lane
	memory      []laneMemory // one for each worker
	lanesShared bool
	task        func(*kernel.Worker, int)
}

type laneMemory struct {
	whole, window pass
	gathered      examples
}

func (tr *trainer) prepareLanes(ctx context.Context, count int) {
	r := &tr.laneRunner
	r.lanes, r.lanesShared = make([]lane, count), tr.net.shareable(tr.objective.loss)
	for i := range r.lanes {
		r.lanes[i].gradients = newGradients(tr.net)
	}
	// The inputs should still be in the cache for the gradient, unless rereading the weights costs more.
	rows := 96
	if tr.net.Parameters() > 64<<10 {
		rows = 256
	}
	r.memory = make([]laneMemory, tr.crew.Size())
	for i := range r.memory {
		r.memory[i] = laneMemory{whole: *newPass(tr.net, rows, withDropout), gathered: tr.roomToGather(rows)}
	}
	r.task = func(k *kernel.Worker, i int) { tr.runLane(ctx, k, i) }
}

// runLanes computes each lane's gradient and returns the batch's summed loss.
func (tr *trainer) runLanes() (loss float64) {
	tr.crew.RunIf(tr.lanesShared, len(tr.lanes), tr.laneRunner.task)
	for _, l := range tr.usedLanes() {
		loss += l.loss
	}
	return loss
}

// usedLanes leaves out the empty lanes of a short last batch.
func (tr *trainer) usedLanes() []lane { return tr.lanes[:min(len(tr.lanes), len(tr.batch.rows))] }

func (tr *trainer) runLane(ctx context.Context, k *kernel.Worker, index int) {
	lanes, m := tr.usedLanes(), &tr.memory[k.Index]
	if index >= len(lanes) {
		return
	}
	start, end := kernel.Share(len(tr.batch.rows), 1, index, len(lanes))
	parts := (end-start-1)/len(m.whole.losses) + 1
	p, loss, addGradient := &m.window, 0.0, (*kernel.Worker).Gradient
	for part := 0; part < parts && ctx.Err() == nil; part++ {
		lo, hi := kernel.Share(end-start, 1, part, parts)
		rows := tr.batch.rows[start+lo : start+hi]
		m.whole.dropoutKey, m.whole.firstExample = tr.batch.dropoutKey, start+lo
		p.window(&m.whole, 0, len(rows))
		p.forward(k, gather(m.gathered.x, 0, tr.data.x, rows))
		p.backward(k, &tr.objective, gather(m.gathered.y, 0, tr.data.y, rows), tr.batch.weight)
		for _, exampleLoss := range p.losses {
			loss += exampleLoss
		}
		k.Expect(tr.data.x, tr.batch.rows[start+hi:min(start+hi+len(rows), end)], tr.net.Parameters())
		for i, g := range lanes[index].gradients {
			s := &p.layers[i]
			addGradient(k, g.w, s.x, s.delta) // dW = Xᵀ·δ
			if g.b.Cols > 0 {
				addGradient(k, g.b, kernel.Ones(len(rows)), s.delta)
			}
		}
		addGradient = (*kernel.Worker).AddGradient
	}
	lanes[index].loss = loss
}
