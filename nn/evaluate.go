package nn

import (
	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
)

// An evaluator measures a network on fixed examples, again and again.
type evaluator struct {
	sweep  func()
	weight float64
	losses []float64 // of each example
	right  []bool
}

func newEvaluator(n *Network, m *engine.Model, crew *kernel.Crew, data examples, o *objective) *evaluator {
	rows := data.x.Rows
	e := &evaluator{weight: o.weight(rows), losses: make([]float64, rows), right: make([]bool, rows)}
	e.sweep = m.NewSweep(crew, data.x, func(p *engine.Pass, lo, hi int) {
		y := data.y.RowRange(lo, hi)
		o.start(e.losses[lo:hi], p.Output(), y, e.weight)
		for i := range y.Rows {
			e.right[lo+i] = class(p.Output().A.Row(i), n.threshold()) == class(y.Row(i), 0.5)
		}
	})
	return e
}

func (e *evaluator) measure() (loss, accuracy float64) {
	e.sweep()
	right := 0
	for _, ok := range e.right {
		if ok {
			right++
		}
	}
	return e.weight * sum(e.losses), float64(right) / float64(len(e.right))
}
