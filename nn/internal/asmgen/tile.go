package main

// A tileWriter describes the routine for one height and width of tile. Type
// tile of package kernel says what it does.
type tileWriter struct {
	target
	sums [][]vector // by row and vector
	last tail       // of each row's last vector
}

func (t target) tile(rows, vectors int) {
	w := tileWriter{target: t, sums: make([][]vector, rows)}
	w.last = t.tail(t.word("tile_lastLanes"))
	t.repeat(t.word("tile_count"), 1, func() {
		for i := range w.sums {
			for range vectors {
				w.sums[i] = append(w.sums[i], t.vector())
			}
		}
		w.moveOn("tile_start", t.load)
		if !t.noPrefetch {
			w.prefetchC()
		}
		w.accumulate()
		t.branch(t.word("tile_adds"), w.addToC, func() {
			w.moveOn("tile_c", func(sum vector, at address, part tail) { t.store(at, sum, part) })
		})
		below := t.word("tile_a")
		t.advance(below, t.word("tile_aDown"))
		t.storeWord(t.field("tile_a"), below)
	})
}

// eachVector visits the vectors of the row that starts at base.
func (w tileWriter) eachVector(base word, last tail, visit func(v int, at address, part tail)) {
	for v := range w.sums[0] {
		var part tail
		if v == len(w.sums[0])-1 {
			part = last
		}
		visit(v, address{base: base, offset: v * w.vectorBytes()}, part)
	}
}

// eachSum visits the sums along with the named matrix, and returns the address of the row after the last.
func (w tileWriter) eachSum(matrix string, visit func(sum vector, at address, part tail)) word {
	row, stride := w.word(matrix), w.word(matrix+"Stride")
	for _, sums := range w.sums {
		w.eachVector(row, w.last, func(v int, at address, part tail) { visit(sums[v], at, part) })
		w.advance(row, stride)
	}
	return row
}

// moveOn is eachSum, after which the matrix starts at the next tile.
func (w tileWriter) moveOn(matrix string, visit func(sum vector, at address, part tail)) {
	below := w.eachSum(matrix, visit)
	w.advance(below, w.word(matrix+"Skip"))
	w.storeWord(w.field(matrix), below)
}

func (w tileWriter) addToC() {
	scale := w.broadcast(w.field("tile_scale"))
	w.moveOn("tile_c", func(sum vector, at address, part tail) {
		w.store(at, w.fma(scale, sum, w.loaded(at, part)), part)
	})
}

// prefetchC has the tile's part of c arrive while the sums are under way.
func (w tileWriter) prefetchC() {
	w.eachSum("tile_c", func(_ vector, at address, _ tail) {
		if at.offset%64 == 0 {
			w.prefetchToWrite(at)
		}
	})
}

// accumulate has a second loop for whole vectors, where tails take time.
func (w tileWriter) accumulate() {
	if w.freeTails {
		w.addProducts(w.last)
		return
	}
	unused := w.word("tile_lastLanes")
	w.advanceBy(unused, -w.lanes)
	w.branch(unused, func() { w.addProducts(w.last) }, func() { w.addProducts(nil) })
}

// addProducts adds one product to every sum for each k, in order.
func (w tileWriter) addProducts(last tail) {
	a, aStep := w.word("tile_a"), w.word("tile_aStep")
	b, bStride := w.word("tile_b"), w.word("tile_bStride")
	rowsOfA := w.rows(a, w.word("tile_aStride"), len(w.sums))
	ahead := w.word("tile_ahead")
	addOne := func() {
		var rowOfB []vector
		w.eachVector(b, last, func(_ int, at address, part tail) { rowOfB = append(rowOfB, w.loaded(at, part)) })
		w.prefetch(address{base: a, offset: 128}, 1) // in a transposed a, the rows of later tiles
		w.prefetch(address{base: ahead}, 2)
		for i, sums := range w.sums {
			w.addMultiples(sums, rowsOfA[i], rowOfB)
		}
		w.advance(a, aStep)
		w.advance(b, bStride)
		if !w.noPrefetch {
			w.advance(ahead, w.word("tile_aheadStep"))
		}
	}
	w.repeat(w.word("tile_runs"), 1, func() {
		w.repeat(w.word("tile_depth"), 1, addOne)
		w.advance(a, w.word("tile_aSkip"))
	})
	w.storeWord(w.field("tile_ahead"), ahead)
}

// transpose describes the routine for type transposition of package kernel.
// Parting the even lanes from the odd, once for each doubling of the lanes, transposes a square.
func (t target) transpose() {
	from, to := t.word("transposition_from"), t.word("transposition_to")
	rows, toStride := t.rows(from, t.word("transposition_fromStride"), t.lanes), t.word("transposition_toStride")
	t.repeat(t.word("transposition_squares"), 1, func() {
		var square []vector
		for _, row := range rows {
			square = append(square, t.loaded(row, nil))
		}
		for done := 1; done < t.lanes; done *= 2 {
			parted := make([]vector, t.lanes)
			for i := range t.lanes / 2 {
				parted[i] = t.binary(evens, square[2*i], square[2*i+1])
				parted[i+t.lanes/2] = t.binary(odds, square[2*i], square[2*i+1])
			}
			square = parted
		}
		for _, column := range square {
			t.store(address{base: to}, column, nil)
			t.advance(to, toStride)
		}
		t.advanceBy(from, t.vectorBytes())
	})
}
