package nn

import "example.com/lectern/nn/internal/kernel"

// A sweep sends any number of rows forward, a few at a time, in little memory.
type sweep struct {
	crew   *kernel.Crew
	shared bool
	tasks  int
	task   func(*kernel.Worker, int)
}

// newSweep prepares to call visit with the pass for each range of rows of x.
// If shared, several goroutines call it at once.
func newSweep(n *Network, crew *kernel.Crew, x kernel.Matrix, shared bool, visit func(p *pass, lo, hi int)) sweep {
	const mostRows = 256
	workers := 1
	if shared {
		workers = max(min(crew.Worth(n.work(x.Rows)), x.Rows/leastRowsPerWorker), 1)
	}
	ranges := ((x.Rows-1)/(mostRows*workers) + 1) * workers
	memory := make([]struct{ whole, window pass }, crew.Size())
	forward := func(k *kernel.Worker, i int) {
		m := &memory[k.Index]
		if m.whole.net == nil {
			m.whole = *newPass(n, (x.Rows-1)/ranges+1, forwardOnly)
		}
		lo, hi := kernel.Share(x.Rows, 1, i, ranges)
		m.window.window(&m.whole, 0, hi-lo)
		m.window.forward(k, x.RowRange(lo, hi))
		visit(&m.window, lo, hi)
	}
	return sweep{crew, workers > 1, ranges, forward}
}

func (s sweep) run() { s.crew.RunIf(s.shared, s.tasks, s.task) }

// An evaluator measures a network on fixed examples, again and again.
type evaluator struct {
	sweep
	weight float64
	losses []float64 // of each example
	right  []bool
}

func newEvaluator(n *Network, crew *kernel.Crew, data examples, o objective) *evaluator {
	rows := data.x.Rows
	e := &evaluator{weight: o.weight(rows), losses: make([]float64, rows), right: make([]bool, rows)}
	e.sweep = newSweep(n, crew, data.x, n.shareable(o.loss), func(p *pass, lo, hi int) {
		y := data.y.RowRange(lo, hi)
		o.start(e.losses[lo:hi], p.output(), y, e.weight)
		for i := range y.Rows {
			e.right[lo+i] = class(p.output().a.Row(i), n.threshold()) == class(y.Row(i), 0.5)
		}
	})
	return e
}

func (e *evaluator) measure() (loss, accuracy float64) {
	e.run()
	right := 0
	for _, ok := range e.right {
		if ok {
			right++
		}
	}
	return e.weight * sum(e.losses), float64(right) / float64(len(e.right))
}
