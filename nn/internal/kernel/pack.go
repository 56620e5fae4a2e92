package kernel

// padded rounds a panel's width up to whole vectors.
func padded(cols int) int { return (cols + active.lanes - 1) &^ (active.lanes - 1) }

// pack copies a block of the right factor into k.panels.
func (k *Worker) pack(b block) {
	p, t, panel, depth := &k.job, &k.tile, active.panelCols(), b.k1-b.k0
	if size := depth * padded(b.j1-b.j0); len(k.panels) < size {
		k.panels = Aligned(size)
	}
	for j := b.j0; j < b.j1; j += panel {
		cols := min(panel, b.j1-j)
		to := Matrix{Rows: depth, Cols: cols, Stride: padded(cols), Data: k.panels[(j-b.j0)*depth:]}
		if p.transposedB {
			transpose(to, p.b.RowRange(j, j+cols).ColRange(b.k0, b.k1))
			continue
		}
		// A product of no depth is a copy.
		t.depth, t.descends = 0, false
		t.start, t.startStride = address(p.b.Data, b.k0*p.b.Stride+j), bytes(p.b.Stride)
		t.c, t.cStride = address(to.Data, 0), bytes(to.Stride)
		t.run(depth, cols)
	}
}

func transpose(to, from Matrix) {
	rows, cols := 0, 0 // how much of from the vector routine covers
	if vectorized() && from.Cols >= 4 {
		rows, cols = from.Rows&^3, from.Cols&^3
	}
	for i := 0; i < rows; i += 4 {
		active.transpose(&to.Data[i], 8*to.Stride, &from.Data[i*from.Stride], 8*from.Stride, cols/4)
	}
	for i := range from.Rows {
		row, j := from.Row(i), 0
		if i < rows {
			j = cols
		}
		for ; j < len(row); j++ {
			to.Data[j*to.Stride+i] = row[j]
		}
	}
}
