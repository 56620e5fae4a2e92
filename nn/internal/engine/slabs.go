package engine

import "example.com/lectern/nn/internal/kernel"

// The first layer often holds most of the weights, and small batches would
// have the cores pass them back and forth at every step. So for the length of
// an epoch that layer is cut into slabs, copies of a few columns each, and the
// worker that sums with a slab is the one that updates it.
type slabs struct {
	copies []inputCopy     // one for each worker
	x      []kernel.Matrix // the copy that each task used

	sum, copyIn, copyOut func(*kernel.Worker, int)
}

// An inputCopy is a worker's own copy of the inputs of one step.
type inputCopy struct {
	room kernel.Matrix
	step uint64
}

const slabColumns = 32

func (s *slabs) inUse() bool { return s.sum != nil }

// slabsPay reports whether there are enough weights, and enough steps in an epoch to repay the copying.
func (e *Engine) slabsPay(tasks int) bool {
	l := e.Layers[0]
	return e.lanes == nil && e.X.Rows >= 8*e.BatchSize && l.W.Rows >= 64 && l.W.Cols >= 12*tasks
}

// cutSlabs adds the slabs to the shares of the bands.
func (e *Engine) cutSlabs(shares [][]band) {
	l := e.Layers[0]
	e.slabs = slabs{
		x:       make([]kernel.Matrix, len(shares)),
		sum:     e.sumSlabs,
		copyIn:  e.eachSlab(func(slab, w kernel.Matrix) { kernel.Copy(slab, w) }),
		copyOut: e.eachSlab(func(slab, w kernel.Matrix) { kernel.Copy(w, slab) }),
	}
	for range e.Crew.Size() {
		e.slabs.copies = append(e.slabs.copies, inputCopy{room: e.roomToGather(e.BatchSize).x})
	}
	for task := range shares {
		lo, hi := kernel.Share(l.W.Cols, 8, task, len(shares))
		count := (hi-lo-1)/slabColumns + 1
		for i := range count {
			from, to := kernel.Share(hi-lo, 8, i, count)
			shares[task] = append(shares[task], band{lo: lo + from, hi: lo + to, slab: kernel.NewPadded(l.W.Rows, to-from)})
		}
	}
}

func (e *Engine) eachSlab(do func(slab, w kernel.Matrix)) func(*kernel.Worker, int) {
	return func(_ *kernel.Worker, task int) {
		for _, b := range e.shares[task] {
			if b.isSlab() {
				do(b.slab, e.Layers[0].W.ColRange(b.lo, b.hi))
			}
		}
	}
}

// sumSlabs computes one task's columns of the first layer's Z = X·W + b.
func (e *Engine) sumSlabs(k *kernel.Worker, task int) {
	own := &e.slabs.copies[k.Index]
	if own.step != e.batches {
		gather(own.room, 0, e.X, e.batch.Rows)
		own.step = e.batches
	}
	x := gathered(own.room, 0, e.X, e.batch.Rows)
	e.slabs.x[task] = x
	z := e.pass.Layers[0].Z.RowRange(0, x.Rows)
	for i := range e.shares[task] {
		if b := &e.shares[task][i]; b.isSlab() {
			bias := e.Layers[0].B
			if bias != nil {
				bias = bias[b.lo:b.hi]
			}
			k.Affine(z.ColRange(b.lo, b.hi), x, b.slab, bias)
		}
	}
}
