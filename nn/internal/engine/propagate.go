package engine

import (
	"example.com/lectern/nn/internal/kernel"
)

// A propagator takes a small batch through the network in one piece. Workers share its rows.
type propagator struct {
	pass     Pass
	gathered examples // room for the batch, if the examples are shuffled
	windows  []Pass   // onto pass, one for each task
	task     func(*kernel.Worker, int)
}

func (e *Engine) preparePropagator() {
	tasks := e.rowWorkers(e.Crew, e.BatchSize)
	e.propagator = propagator{e.NewPass(e.BatchSize, ForDropout), e.roomToGather(e.BatchSize), make([]Pass, tasks), e.propagateShare}
}

// propagate sends the batch forward to its summed loss and back to every layer's delta.
func (e *Engine) propagate() float64 {
	e.pass.DropoutKey = e.batch.DropoutKey
	if e.slabs.inUse() {
		e.Crew.Run(len(e.shares), e.slabs.sum)
	}
	e.Crew.Run(len(e.windows), e.propagator.task)
	return addUp(0, e.pass.Losses[:len(e.batch.Rows)])
}

func (e *Engine) propagateShare(k *kernel.Worker, task int) {
	lo, hi := kernel.Share(len(e.batch.Rows), 1, task, len(e.windows))
	if lo == hi {
		return
	}
	w, rows := &e.windows[task], e.batch.Rows[lo:hi]
	w.view(&e.pass, lo, hi)
	if first := &w.Layers[0]; e.slabs.inUse() {
		first.HasZ = true
	} else {
		first.X = gather(e.gathered.x, lo, e.X, rows)
	}
	e.Forward(k, w)
	e.Backward(k, w, gather(e.gathered.y, lo, e.Y, rows), e.batch.Weight)
}

// input returns the X of a layer for the batch that was just propagated.
func (e *Engine) input(layer int) kernel.Matrix {
	if layer == 0 {
		return gathered(e.gathered.x, 0, e.X, e.batch.Rows)
	}
	return e.pass.Layers[layer].X.RowRange(0, len(e.batch.Rows))
}

// examples is room for inputs and their targets.
type examples struct{ x, y kernel.Matrix }

// roomToGather returns nothing for examples that are in order, which are used where they lie.
func (e *Engine) roomToGather(rows int) examples {
	if !e.Shuffled {
		return examples{}
	}
	return examples{kernel.NewMatrix(rows, e.X.Cols), kernel.NewMatrix(rows, e.Y.Cols)}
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
