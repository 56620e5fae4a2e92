package nn

import (
	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

// A pass is the memory for sending some examples through a network and back.
// Examples do not affect each other on the way, so workers can share its rows.
type pass struct {
	net    *Network
	layers []signals
	losses []float64 // of each example

	dropoutKey   uint64 // chooses the units to drop
	firstExample int    // the number of row 0 within its batch
}

// What a pass has room for. Each includes the ones before.
type passKind int

const (
	forwardOnly passKind = iota
	withDeltas
	withDropout
)

func newPass(n *Network, rows int, kind passKind) *pass {
	p := &pass{net: n, layers: make([]signals, len(n.Layers)), losses: make([]float64, rows)}
	for i, l := range n.Layers {
		s := &p.layers[i]
		s.z, s.a = kernel.NewMatrix(rows, l.outputs()), kernel.NewMatrix(rows, l.outputs())
		s.out = s.a
		if kind >= withDeltas || l == n.output() {
			s.delta = kernel.NewMatrix(rows, l.outputs())
		}
		if kind == withDropout && l.Dropout > 0 {
			s.mask, s.out = kernel.NewMatrix(rows, l.outputs()), kernel.NewMatrix(rows, l.outputs())
		}
		if i > 0 {
			s.x = p.layers[i-1].out
		}
	}
	return p
}

// window makes w a view of the rows of p from lo up to hi.
func (w *pass) window(p *pass, lo, hi int) {
	w.dropoutKey, w.firstExample = p.dropoutKey, p.firstExample+lo
	if len(w.losses) == hi-lo && &w.losses[0] == &p.losses[lo] {
		return // the same rows as last time
	}
	w.net, w.losses = p.net, p.losses[lo:hi]
	w.layers = append(w.layers[:0], p.layers...)
	for i := range w.layers {
		s := &w.layers[i]
		if i == 0 {
			s.x = kernel.Matrix{} // forward sets it
		}
		for _, m := range [...]*kernel.Matrix{&s.x, &s.z, &s.a, &s.delta, &s.mask, &s.out} {
			if m.Data != nil {
				*m = m.RowRange(lo, hi)
			}
		}
	}
}

// forward sends the rows of x through the layers.
func (p *pass) forward(k *kernel.Worker, x kernel.Matrix) {
	p.layers[0].x = x
	p.net.Layers[0].forward(k, &p.layers[0])
	p.afterFirstLayer(k)
}

// forwardFromSums is forward for a pass whose first Z is already computed.
func (p *pass) forwardFromSums(k *kernel.Worker) {
	activate(p.net.Layers[0].Activation, &p.layers[0])
	p.afterFirstLayer(k)
}

func (p *pass) afterFirstLayer(k *kernel.Worker) {
	layers := p.net.Layers
	for i := range len(layers) - 1 {
		if p.layers[i].dropsOut() {
			layers[i].drop(&p.layers[i], portable.Mix(p.dropoutKey+uint64(i)), p.firstExample)
		}
		layers[i+1].forward(k, &p.layers[i+1])
	}
}

// backward measures the outputs against y, and sends the deltas back through the layers.
func (p *pass) backward(k *kernel.Worker, o *objective, y kernel.Matrix, weight float64) {
	o.start(p.losses, p.output(), y, weight)
	layers := p.net.Layers
	for i := len(layers) - 2; i >= 0; i-- {
		layers[i].backward(k, &p.layers[i], layers[i+1], p.layers[i+1].delta)
	}
}

func (p *pass) output() *signals { return &p.layers[len(p.layers)-1] }
