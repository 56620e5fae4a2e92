// Package engine decides which core computes what, and in which memory, while
// package nn trains and predicts. The mathematics stays in nn, which hands it
// over as a [Model].
//
// Moving data between cores is slow, so the aim throughout is to keep it where
// it is. A large batch is cut by examples into lanes. A small one leaves each
// core its own slabs of the first layer's weights. Neither the number of cores
// nor who does which task can change a bit of the result.
package engine

import "example.com/lectern/nn/internal/kernel"

// A Model is a network as the engine sees it.
type Model struct {
	Layers []Layer
	// Forward takes p from its first X to its last A.
	Forward func(k *kernel.Worker, p *Pass)
	// Backward sets p's losses against y, and every delta for a loss in which each example has the given weight.
	Backward func(k *kernel.Worker, p *Pass, y kernel.Matrix, weight float64)
	// Shareable says that several goroutines may call those at once.
	Shareable bool
}

// A Layer is a view of one layer's parameters.
type Layer struct {
	W        kernel.Matrix
	B        []float64
	DropsOut bool
}

// NewCrew returns the workers worth having for passes of up to so many rows.
func (m *Model) NewCrew(rows int) *kernel.Crew { return kernel.NewCrew(m.work(rows)) }

// work estimates the multiply-adds of sending so many rows forward. A unit's
// activation counts as several, and a few rows cost nearly as much as eight.
func (m *Model) work(rows int) int {
	const perUnit = 32
	perRow := 0
	for _, l := range m.Layers {
		perRow += (l.W.Rows + perUnit) * max(l.W.Cols, 8)
	}
	return int(min(int64(perRow)*int64(max(rows, 8)), 1<<30))
}

// rowWorkers returns how many workers should share so many rows. With too few
// rows for each, they do better to share out the units of each product.
func (m *Model) rowWorkers(crew *kernel.Crew, rows int) int {
	const leastRows = 32
	if !m.Shareable {
		return 1
	}
	return max(min(crew.Worth(m.work(rows)), rows/leastRows), 1)
}

func (m *Model) parameters() int {
	count := 0
	for _, l := range m.Layers {
		count += l.W.Rows*l.W.Cols + len(l.B)
	}
	return count
}
