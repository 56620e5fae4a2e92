package engine

import "example.com/lectern/nn/internal/kernel"

// NewSweep returns a function that sends all rows of x forward, a few at a
// time, and calls visit with the pass for each range of rows. If the model is
// shareable, several goroutines may call visit at once.
func (m *Model) NewSweep(crew *kernel.Crew, x kernel.Matrix, visit func(p *Pass, lo, hi int)) func() {
	const mostRows = 256
	workers := m.rowWorkers(crew, x.Rows)
	ranges := ((x.Rows-1)/(mostRows*workers) + 1) * workers
	memory := make([]struct{ whole, window Pass }, crew.Size())
	forward := func(k *kernel.Worker, i int) {
		own := &memory[k.Index]
		if own.whole.Layers == nil {
			own.whole = m.NewPass((x.Rows-1)/ranges+1, ForOutputs)
		}
		lo, hi := kernel.Share(x.Rows, 1, i, ranges)
		own.window.view(&own.whole, 0, hi-lo)
		own.window.Layers[0].X = x.RowRange(lo, hi)
		m.Forward(k, &own.window)
		visit(&own.window, lo, hi)
	}
	return func() { crew.RunIf(workers > 1, ranges, forward) }
}
