package engine

import "example.com/lectern/nn/internal/kernel"

// Signals holds what one layer computes, with a row for each example.
type Signals struct {
	X     kernel.Matrix // the layer's input
	Z     kernel.Matrix // X·W + b
	A     kernel.Matrix // f(Z)
	Delta kernel.Matrix // ∂L/∂Z

	// With dropout, the next layer gets Out = A ⊙ Mask. Without, Out is A.
	Mask, Out kernel.Matrix

	// HasZ says that the engine has already computed Z, from its slabs.
	HasZ bool
}

// DropsOut reports whether this pass applies dropout to the layer.
func (s *Signals) DropsOut() bool { return s.Mask.Data != nil }

// A Pass is the memory for sending some examples through a network and back.
// Examples do not affect each other on the way, so workers can share its rows.
type Pass struct {
	Layers []Signals
	Losses []float64 // of each example

	DropoutKey   uint64 // chooses the units to drop
	FirstExample int    // the number of row 0 within its batch
}

// Output returns the last layer's signals.
func (p *Pass) Output() *Signals { return &p.Layers[len(p.Layers)-1] }

// Room says what a pass has memory for. Each includes the ones before.
type Room int

// The kinds of room.
const (
	ForOutputs Room = iota // and the last layer's delta, which the loss needs
	ForDeltas
	ForDropout
)

// NewPass returns a pass of so many rows. The caller sets its first X.
func (m *Model) NewPass(rows int, room Room) Pass {
	p := Pass{Layers: make([]Signals, len(m.Layers)), Losses: make([]float64, rows)}
	for i, l := range m.Layers {
		s := &p.Layers[i]
		s.Z, s.A = kernel.NewMatrix(rows, l.W.Cols), kernel.NewMatrix(rows, l.W.Cols)
		s.Out = s.A
		if room >= ForDeltas || s == p.Output() {
			s.Delta = kernel.NewMatrix(rows, l.W.Cols)
		}
		if room == ForDropout && l.DropsOut {
			s.Mask, s.Out = kernel.NewMatrix(rows, l.W.Cols), kernel.NewMatrix(rows, l.W.Cols)
		}
		if i > 0 {
			s.X = p.Layers[i-1].Out
		}
	}
	return p
}

// view makes p a view of the rows of whole from lo up to hi.
func (p *Pass) view(whole *Pass, lo, hi int) {
	p.DropoutKey, p.FirstExample = whole.DropoutKey, whole.FirstExample+lo
	if len(p.Losses) == hi-lo && &p.Losses[0] == &whole.Losses[lo] {
		return // the same rows as last time
	}
	p.Losses, p.Layers = whole.Losses[lo:hi], append(p.Layers[:0], whole.Layers...)
	for i := range p.Layers {
		s := &p.Layers[i]
		for _, m := range [...]*kernel.Matrix{&s.X, &s.Z, &s.A, &s.Delta, &s.Mask, &s.Out} {
			if m.Data != nil {
				*m = m.RowRange(lo, hi)
			}
		}
	}
}
