package kernel

// While a tile multiplies, the path to memory is mostly idle. Each call of a
// routine uses it to fetch one stretch of what will be needed next.

// A lookahead is some rows that will soon be read.
type lookahead struct {
	m    Matrix
	rows []int
}

// Expect says that these rows of m will be read soon, so that gradients
// computed meanwhile can bring them into the cache.
func (k *Worker) Expect(m Matrix, rows []int) { k.expected = lookahead{m, rows} }

// planPrefetch notes the block of b that follows, if it is one stretch of memory.
func (k *Worker) planPrefetch(b block) {
	p := &k.job
	k.nextBlock = nil
	if b.k1 < p.depth && !p.transposedB && b.j1-b.j0 == p.b.Stride {
		k.nextBlock = p.b.Data[b.k1*p.b.Stride : min(2*b.k1-b.k0, p.depth)*p.b.Stride]
		k.nextPace = min(ceilDiv(active.panelCols()*len(active.tiles[len(active.tiles)-1]), p.c.Rows), lineFloats)
	}
}

// aimPrefetch chooses the stretch for a call that computes so many rows from row i.
func (k *Worker) aimPrefetch(b block, i, rows int) {
	p, t := &k.job, &k.tile
	height := len(active.tiles[len(active.tiles)-1])
	t.ahead, t.aheadStep = t.b, 0
	if rows*t.depth < 64*height {
		return
	}
	steps := ceilDiv(rows, height) * t.depth
	switch {
	case len(k.nextBlock) > 0:
		t.ahead, t.aheadStep = address(k.nextBlock, 0), bytes(k.nextPace)
		k.nextBlock = k.nextBlock[min(steps*k.nextPace, len(k.nextBlock)):]
	case p.aStep == 1 && t.depth == p.aStride:
		t.ahead, t.aheadStep = t.a+uintptr(height)*t.aStride, bytes(height)
	case p.aStride == 1 && len(k.expected.rows) > 0:
		e := &k.expected
		t.ahead, t.aheadStep = address(e.m.Row(e.rows[0]), 0), bytes(min(ceilDiv(e.m.Cols, steps), lineFloats))
		e.rows = e.rows[1:]
	}
}
