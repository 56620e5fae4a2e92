package nn

import (
	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

const (
	// rowsPerWorker is enough to repay reading every weight, and few enough to stay in the cache.
	rowsPerWorker = 128
	// With fewer rows than this for each, workers do better to share out the units.
	leastRowsPerWorker = 32
	mostRowsPerPart    = 1024
)

// A part is the examples of a batch that go through the network together.
type part struct {
	rows        []int // their numbers in the data
	upcoming    []int // those of the examples that come next
	examples          // their inputs and targets
	first, last bool  // within the batch
	weight      float64
	rate        float64
}

// A propagator is the half of a trainer that computes a part's deltas. Workers share its rows.
type propagator struct {
	partSize int
	part     part
	steps    uint64
	pass     *pass
	gathered examples // room for a part, if the examples are shuffled
	windows  []pass   // onto pass, one for each task
	task     func(*kernel.Worker, int)
}

func (tr *trainer) preparePropagator() {
	p := &tr.propagator
	p.partSize = min(tr.batchSize, max(tr.crew.Size(), 2)*rowsPerWorker, mostRowsPerPart)
	p.pass = newPass(tr.net, p.partSize, withDropout)
	if tr.order.shuffled() {
		p.gathered = examples{kernel.NewMatrix(p.partSize, tr.data.x.Cols), kernel.NewMatrix(p.partSize, tr.data.y.Cols)}
	}
	tasks := 1
	if tr.net.shareable(tr.objective.loss) {
		tasks = max(min(tr.crew.Worth(tr.net.work(p.partSize)), p.partSize/leastRowsPerWorker), 1)
	}
	p.windows, p.task = make([]pass, tasks), tr.propagateShare
}

// load makes the examples of batch from index lo on the current part.
func (tr *trainer) load(batch []int, lo int, rate float64) {
	hi, p := min(lo+tr.partSize, len(batch)), &tr.part
	p.rows, p.first, p.last = batch[lo:hi], lo == 0, hi == len(batch)
	p.weight, p.rate = tr.objective.weight(len(batch)), rate
	if tr.order.shuffled() {
		p.examples = tr.gathered.rowRange(0, hi-lo)
	} else {
		p.examples = tr.data.rowRange(batch[lo], batch[lo]+hi-lo)
	}
	p.upcoming = tr.order.after(hi-lo, tr.partSize)
	if p.first {
		tr.steps++
	}
	tr.pass.dropoutKey, tr.pass.firstExample = portable.Mix(portable.Mix(tr.Seed^dropoutStream<<56)+tr.steps), lo
	tr.pass.layers[0].x = p.x
}

// propagate sends the part forward to its losses and back to every layer's delta.
func (tr *trainer) propagate() { tr.crew.Run(len(tr.windows), tr.propagator.task) }

func (tr *trainer) propagateShare(k *kernel.Worker, task int) {
	lo, hi := kernel.Share(len(tr.part.rows), 1, task, len(tr.windows))
	if lo == hi {
		return
	}
	share := tr.part.rowRange(lo, hi)
	if tr.order.shuffled() {
		for i, row := range tr.part.rows[lo:hi] {
			copy(share.x.Row(i), tr.data.x.Row(row))
			copy(share.y.Row(i), tr.data.y.Row(row))
		}
	}
	w := &tr.windows[task]
	w.window(tr.pass, lo, hi)
	w.forward(k, share.x)
	w.backward(k, &tr.objective, share.y, tr.part.weight)
}

func (e *examples) rowRange(lo, hi int) examples {
	return examples{e.x.RowRange(lo, hi), e.y.RowRange(lo, hi)}
}
