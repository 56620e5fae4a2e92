package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tiles writes a routine for every height and width of tile. kernel's type
// tile describes what they do.
func (g *generator) tiles() {
	fmt.Fprintln(&g.table, "tiles: [][]func(*tile){")
	for v, most := range g.tileRows {
		fmt.Fprint(&g.table, "{")
		for rows := 1; rows <= most; rows++ {
			name := g.function(fmt.Sprintf("tile%dx%d", rows, (v+1)*g.lanes), "(t *byte)")
			g.declare(name, "(t *tile)")
			fmt.Fprintf(&g.table, "%s,", name)
			(&tileWriter{generator: g}).write(rows, v+1)
		}
		fmt.Fprintln(&g.table, "},")
	}
	fmt.Fprintln(&g.table, "},")
}

type tileWriter struct {
	*generator
	args reg.Register
	sums [][]vec // by row and vector
	last tail    // of each row's last vector
}

// field addresses a field of the argument, by the offset that go_asm.h gives it.
func (w *tileWriter) field(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "tile_" + name}, Base: w.args}
}

func (w *tileWriter) get(name string) reg.GPVirtual {
	r := w.GP64()
	w.MOVQ(w.field(name), r)
	return r
}

// at addresses vector v of the row that starts at base.
func (w *tileWriter) at(base reg.Register, v int) (operand.Mem, tail) {
	address := operand.Mem{Base: base, Disp: v * w.vectorBytes()}
	if v == len(w.sums[0])-1 {
		return address, w.last
	}
	return address, nil
}

// eachSum visits the sums along with the matrix whose start and stride are in
// the named fields, and returns the address of the row after the last.
func (w *tileWriter) eachSum(start, stride string, visit func(sum vec, address operand.Mem, t tail)) reg.Register {
	row, step := w.get(start), w.get(stride)
	for _, sums := range w.sums {
		for v, sum := range sums {
			address, t := w.at(row, v)
			visit(sum, address, t)
		}
		w.ADDQ(step, row)
	}
	return row
}

func (w *tileWriter) write(rows, vectors int) {
	w.args = w.Load(w.Param("t"), w.GP64())
	w.sums = make([][]vec, rows)
	for i := range w.sums {
		for range vectors {
			w.sums[i] = append(w.sums[i], w.vec())
		}
	}
	w.last = w.tail(w.get("lastLanes"))

	next, toNext := w.label("tile")
	w.Label(next)
	w.MOVQ(w.eachSum("start", "startStride", func(sum vec, address operand.Mem, t tail) { w.load(address, t, sum) }), w.field("start"))
	w.accumulate(rows, vectors)
	w.descend()
	w.MOVQ(w.eachSum("c", "cStride", func(sum vec, address operand.Mem, t tail) { w.store(sum, t, address) }), w.field("c"))
	w.DECQ(w.field("count"))
	w.JNZ(toNext)
	w.finish()
}

// accumulate adds one product to every sum for each k, in order.
func (w *tileWriter) accumulate(rows, vectors int) {
	loop, toLoop := w.label("product")
	done, toDone := w.label("summed")
	k := w.get("depth")
	w.TESTQ(k, k)
	w.JZ(toDone)
	w.prefetchC()

	a, aStride, aStep := w.get("a"), w.get("aStride"), w.get("aStep")
	following := w.GP64()
	w.IMUL3Q(operand.U8(rows), aStride, following)
	w.ADDQ(following, w.field("a"))
	rowsOfA := w.rowAddresses(a, aStride, rows)
	b, bStride, ahead := w.get("b"), w.get("bStride"), w.get("ahead")

	w.Label(loop)
	var rowOfB []vec
	for v := range vectors {
		address, t := w.at(b, v)
		rowOfB = append(rowOfB, w.load(address, t, w.vec()))
	}
	w.PREFETCHT0(operand.Mem{Base: a, Disp: 128}) // in a transposed a, the rows of later tiles
	w.PREFETCHT1(operand.Mem{Base: ahead})
	for i, sums := range w.sums {
		factor := w.broadcast(rowsOfA[i])
		for v, sum := range sums {
			w.fma(factor, rowOfB[v], sum)
		}
	}
	w.ADDQ(aStep, a)
	w.ADDQ(bStride, b)
	w.ADDQ(w.field("aheadStep"), ahead)
	w.DECQ(k)
	w.JNZ(toLoop)
	w.MOVQ(ahead, w.field("ahead"))
	w.Label(done)
}

// prefetchC has the tile's part of c arrive while a long sum is under way.
func (w *tileWriter) prefetchC() {
	done, toDone := w.label("fetched")
	w.CMPQ(w.field("depth"), operand.U8(32))
	w.JLT(toDone)
	w.eachSum("c", "cStride", func(_ vec, address operand.Mem, _ tail) {
		if address.Disp%64 == 0 {
			w.PREFETCHT0(address)
		}
	})
	w.Label(done)
}

// rowAddresses addresses base + i·stride for each row i, so that only base need move.
func (w *tileWriter) rowAddresses(base, stride reg.Register, rows int) []operand.Mem {
	addresses := []operand.Mem{{Base: base}}
	odd := map[int]reg.Register{1: stride}
	for i := 1; i < rows; i++ {
		scale := i & -i
		if odd[i/scale] == nil {
			odd[i] = w.GP64()
			w.IMUL3Q(operand.U8(i), stride, odd[i])
		}
		addresses = append(addresses, operand.Mem{Base: base, Index: odd[i/scale], Scale: uint8(scale)})
	}
	return addresses
}

// descend turns each sum into keep·c − rate·sum, if the argument asks for it.
func (w *tileWriter) descend() {
	done, toDone := w.label("ready")
	w.CMPB(w.field("descends"), operand.U8(0))
	w.JE(toDone)
	keep, rate := w.broadcast(w.field("keep")), w.broadcast(w.field("rate"))
	w.eachSum("c", "cStride", func(sum vec, address operand.Mem, t tail) {
		w.VFNMADD213PD(w.mul(w.load(address, t, w.vec()), keep), rate, sum)
	})
	w.Label(done)
}

// transpose copies 4 rows of from, blocks·4 numbers each, into 4 columns of to.
// Strides are in bytes.
func (g *generator) transpose() {
	g.routine("transpose", "(to *float64, toStride int, from *float64, fromStride, blocks int)")
	param := func(name string) reg.Register { return g.Load(g.Param(name), g.GP64()) }
	to, toStride, from, blocks := param("to"), param("toStride"), param("from"), param("blocks")
	rows := (&tileWriter{generator: g}).rowAddresses(from, param("fromStride"), 4)

	loop, toLoop := g.label("block")
	g.Label(loop)
	for _, offset := range []int{0, 16} {
		// Two columns of rows 0 and 2, and the same of rows 1 and 3.
		pairs := []vec{g.YMM(), g.YMM()}
		for i, pair := range pairs {
			g.VMOVUPD(rows[i].Offset(offset), pair.AsX())
			g.VINSERTF128(operand.U8(1), rows[i+2].Offset(offset), pair, pair)
		}
		for _, unpack := range []func(...operand.Op){g.VUNPCKLPD, g.VUNPCKHPD} {
			column := g.YMM()
			unpack(pairs[1], pairs[0], column)
			g.VMOVUPD(column, operand.Mem{Base: to})
			g.ADDQ(toStride, to)
		}
	}
	g.ADDQ(operand.U8(32), from)
	g.DECQ(blocks)
	g.JNZ(toLoop)
	g.finish()
}
