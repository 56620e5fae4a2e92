package nn

import "example.com/lectern/nn/internal/kernel"

// A slab is a few units of the first layer, as a narrow layer of their own.
//
// That layer often holds most of the weights, and with small batches the cores
// would pass them back and forth at every step. So for the length of an epoch
// its weights live in slabs, and each slab stays with one worker.
type slab struct {
	Layer
	lo, hi   int // the units
	gradient *gradient
}

// slabsPay reports whether the first layer can be cut, and has enough weights and steps to repay the copying.
func (tr *trainer) slabsPay(shares int) bool {
	first := tr.net.Layers[0]
	_, byUnit := first.Activation.(*Elementwise)
	possible := byUnit && builtIn(first.Activation) && len(tr.net.Layers) > 1 && divisible(tr.Optimizer)
	return possible && tr.data.x.Rows >= 8*tr.BatchSize && first.inputs() >= 64 && first.units() >= 12*shares
}

// cutSlabs deals the units of the first layer out to the shares of p.
func (tr *trainer) cutSlabs(p *pass) {
	const mostUnits, cacheLine = 32, 8
	first := tr.net.Layers[0]
	for i := range p.shares {
		start, end := kernel.Deal(first.units(), cacheLine, i, len(p.shares))
		count := (end-start-1)/mostUnits + 1
		for j := range count {
			lo, hi := kernel.Deal(end-start, cacheLine, j, count)
			s := &slab{lo: start + lo, hi: start + hi}
			stride := (hi - lo + cacheLine - 1) / cacheLine * cacheLine
			s.W = kernel.NewMatrix(first.inputs(), stride).ColRange(0, hi-lo).Dense()
			s.follow(first)
			s.gradient = s.newGradient(tr.lazy)
			p.shares[i].slabs, tr.slabs = append(p.shares[i].slabs, s), append(tr.slabs, s)
		}
	}
}

// follow gives the slab all that it shares with the whole layer.
func (s *slab) follow(whole *Layer) {
	s.Activation, s.Dropout = whole.Activation, whole.Dropout
	if whole.B != nil {
		s.B = whole.B[s.lo:s.hi]
	}
}

// fillSlabs takes charge of the first layer's W, which is stale until emptySlabs.
func (tr *trainer) fillSlabs() {
	tr.slabsFull = true
	tr.eachSlab(func(s *slab, whole *Layer) {
		s.follow(whole)
		kernel.Copy(kernel.Of(s.W), kernel.Of(whole.W).ColRange(s.lo, s.hi))
	})
}

// emptySlabs brings that W up to date.
func (tr *trainer) emptySlabs() {
	if !tr.slabsFull {
		return
	}
	tr.slabsFull = false
	tr.eachSlab(func(s *slab, whole *Layer) {
		kernel.Copy(kernel.Of(whole.W).ColRange(s.lo, s.hi), kernel.Of(s.W))
	})
}

// eachSlab has the workers call f, each for its own slabs.
func (tr *trainer) eachSlab(f func(s *slab, whole *Layer)) {
	if tr.slabs == nil {
		return
	}
	tr.worker.Share(len(tr.slabs), func(_ *kernel.Worker, i int) { f(tr.slabs[i], tr.net.Layers[0]) })
}
