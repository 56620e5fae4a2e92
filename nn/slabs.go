package nn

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
func (tr *trainer) slabsPay(tasks int) bool {
	l := tr.net.Layers[0]
	return tr.lanes == nil && tr.data.x.Rows >= 8*tr.batchSize && l.inputs() >= 64 && l.outputs() >= 12*tasks
}

// cutSlabs adds the slabs to the shares of the bands.
func (tr *trainer) cutSlabs(shares [][]band) {
	l := tr.net.Layers[0]
	tr.slabs = slabs{
		x:       make([]kernel.Matrix, len(shares)),
		sum:     tr.sumSlabs,
		copyIn:  tr.eachSlab(func(slab, w kernel.Matrix) { kernel.Copy(slab, w) }),
		copyOut: tr.eachSlab(func(slab, w kernel.Matrix) { kernel.Copy(w, slab) }),
	}
	for range tr.crew.Size() {
		tr.slabs.copies = append(tr.slabs.copies, inputCopy{room: tr.roomToGather(tr.batchSize).x})
	}
	for task := range shares {
		lo, hi := kernel.Share(l.outputs(), 8, task, len(shares))
		count := (hi-lo-1)/slabColumns + 1
		for i := range count {
			from, to := kernel.Share(hi-lo, 8, i, count)
			shares[task] = append(shares[task], band{lo: lo + from, hi: lo + to, slab: kernel.NewPadded(l.inputs(), to-from)})
		}
	}
}

func (tr *trainer) eachSlab(do func(slab, w kernel.Matrix)) func(*kernel.Worker, int) {
	return func(_ *kernel.Worker, task int) {
		for _, b := range tr.shares[task] {
			if b.isSlab() {
				do(b.slab, kernel.Of(tr.net.Layers[0].W).ColRange(b.lo, b.hi))
			}
		}
	}
}

// sumSlabs computes one task's columns of the first layer's Z = X·W + b.
func (tr *trainer) sumSlabs(k *kernel.Worker, task int) {
	own := &tr.slabs.copies[k.Index]
	if own.step != tr.steps {
		gather(own.room, 0, tr.data.x, tr.batch.rows)
		own.step = tr.steps
	}
	x := gathered(own.room, 0, tr.data.x, tr.batch.rows)
	tr.slabs.x[task] = x
	z := tr.pass.layers[0].z.RowRange(0, x.Rows)
	for i := range tr.shares[task] {
		if b := &tr.shares[task][i]; b.isSlab() {
			bias := tr.net.Layers[0].B
			if bias != nil {
				bias = bias[b.lo:b.hi]
			}
			k.Affine(z.ColRange(b.lo, b.hi), x, b.slab, bias)
		}
	}
}
