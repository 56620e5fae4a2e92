package nn

import (
	"example.com/lectern/nn/internal/kernel"
)

// With fewer rows than this for each, workers do better to share out the units.
const leastRowsPerWorker = 32

// A propagator takes a small batch through the network in one piece. Workers share its rows.
type propagator struct {
	pass     *pass
	gathered examples // room for the batch, if the examples are shuffled
	windows  []pass   // onto pass, one for each task
	task     func(*kernel.Worker, int)
}

func (tr *trainer) preparePropagator() {
	tasks := 1
	if tr.net.shareable(tr.objective.loss) {
		tasks = max(min(tr.crew.Worth(tr.net.work(tr.batchSize)), tr.batchSize/leastRowsPerWorker), 1)
	}
	tr.propagator = propagator{newPass(tr.net, tr.batchSize, withDropout), tr.roomToGather(tr.batchSize), make([]pass, tasks), tr.propagateShare}
}

// propagate sends the batch forward to its summed loss and back to every layer's delta.
func (tr *trainer) propagate() float64 {
	tr.pass.dropoutKey = tr.batch.dropoutKey
	if tr.slabs.inUse() {
		tr.crew.Run(len(tr.shares), tr.slabs.sum)
	}
	tr.crew.Run(len(tr.windows), tr.propagator.task)
	return sum(tr.pass.losses[:len(tr.batch.rows)])
}

func (tr *trainer) propagateShare(k *kernel.Worker, task int) {
	lo, hi := kernel.Share(len(tr.batch.rows), 1, task, len(tr.windows))
	if lo == hi {
		return
	}
	w, rows := &tr.windows[task], tr.batch.rows[lo:hi]
	w.window(tr.pass, lo, hi)
	if tr.slabs.inUse() {
		w.forwardFromSums(k)
	} else {
		w.forward(k, gather(tr.gathered.x, lo, tr.data.x, rows))
	}
	w.backward(k, &tr.objective, gather(tr.gathered.y, lo, tr.data.y, rows), tr.batch.weight)
}

// input returns the X of a layer for the batch that was just propagated.
func (tr *trainer) input(layer int) kernel.Matrix {
	if layer == 0 {
		return gathered(tr.gathered.x, 0, tr.data.x, tr.batch.rows)
	}
	return tr.pass.layers[layer].x.RowRange(0, len(tr.batch.rows))
}

// roomToGather returns nothing for examples that are in order, which are used where they lie.
func (tr *trainer) roomToGather(rows int) examples {
	if !tr.order.shuffled() {
		return examples{}
	}
	return examples{kernel.NewMatrix(rows, tr.data.x.Cols), kernel.NewMatrix(rows, tr.data.y.Cols)}
}

// gather returns some rows of data as one matrix, copied into room from row at if there is room.
func gather(room kernel.Matrix, at int, data kernel.Matrix, rows []int) kernel.Matrix {
	if room.Data != nil {
		kernel.Gather(room.RowRange(at, at+len(rows)), data, rows)
	}
	return gathered(room, at, data, rows)
}

// gathered returns what gather did, without copying again.
func gathered(room kernel.Matrix, at int, data kernel.Matrix, rows []int) kernel.Matrix {
	if room.Data == nil {
		return data.RowRange(rows[0], rows[0]+len(rows))
	}
	return room.RowRange(at, at+len(rows))
}
