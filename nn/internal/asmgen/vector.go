package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file holds all that differs between the instruction sets. As in Go's
// assembler, an instruction's destination comes last.

type instructionSet struct {
	name, suffix string
	lanes        int // float64s in a vector
	// tileRows[v-1] is the most rows of a tile v vectors wide. Its sums, a row of
	// b and one number of a must all fit in registers.
	tileRows []int
}

var (
	avx512 = instructionSet{"avx512", "AVX512", 8, []int{8, 8, 8, 6}}
	avx2   = instructionSet{"avx2", "AVX2", 4, []int{8, 6, 4}}
)

type vec = reg.VecVirtual

func (g *generator) is512() bool { return g.lanes == 8 }

func (g *generator) vectorBytes() int { return 8 * g.lanes }

func (g *generator) vec() vec {
	if g.is512() {
		return g.ZMM()
	}
	return g.YMM()
}

// halfVec returns a register with as many 32-bit lanes as vec has 64-bit ones.
func (g *generator) halfVec() vec {
	if g.is512() {
		return g.YMM()
	}
	return g.XMM()
}

// label returns a name that no other label has.
func (g *generator) label(name string) (string, operand.LabelRef) {
	g.labels++
	name = fmt.Sprint(name, g.labels)
	return name, operand.LabelRef(name)
}

// A tail selects the first lanes of a vector. It is nil for all of them.
type tail operand.Op

// tail selects the first count lanes.
func (g *generator) tail(count reg.Register) tail {
	if g.is512() {
		bits, mask := g.GP64(), g.K()
		g.MOVQ(operand.I32(-1), bits)
		g.BZHIQ(count, bits, bits)
		g.KMOVW(bits.As32(), mask)
		return mask
	}
	// Read from a table of four true lanes and four false ones.
	table, back := g.GP64(), g.GP64()
	g.LEAQ(g.data(math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64, 0, 0, 0, 0), table)
	g.MOVQ(count, back)
	g.NEGQ(back)
	g.LEAQ(operand.Mem{Base: table, Index: back, Scale: 8, Disp: 32}, table)
	return operand.Mem{Base: table} // not a register: the widest tile has none to spare
}

func (g *generator) load(from operand.Mem, t tail, to vec) vec {
	switch {
	case t == nil:
		g.VMOVUPD(from, to)
	case g.is512():
		g.VMOVUPD_Z(from, t, to)
	default:
		g.VMOVUPD(t, to)
		g.VMASKMOVPD(from, to, to)
	}
	return to
}

func (g *generator) store(from vec, t tail, to operand.Mem) {
	switch {
	case t == nil:
		g.VMOVUPD(from, to)
	case g.is512():
		g.VMOVUPD(from, t, to)
	default:
		g.VMASKMOVPD(from, g.load(t.(operand.Mem), nil, g.vec()), to)
	}
}

// ifLess returns value in the lanes where a < b, and 0 in the others. With
// orNaN, a comparison with NaN counts as true.
func (g *generator) ifLess(a, b, value vec, orNaN bool) vec {
	predicate := operand.U8(0x11) // less than, ordered
	if orNaN {
		predicate = 0x19 // not greater or equal, unordered
	}
	result := g.vec()
	if g.is512() {
		mask := g.K()
		g.VCMPPD(predicate, b, a, mask)
		g.VMOVAPD_Z(value, mask, result)
	} else {
		g.VCMPPD(predicate, b, a, result)
		g.VANDPD(value, result, result)
	}
	return result
}

// data returns the address of the words in read-only memory.
func (g *generator) data(words ...uint64) operand.Mem {
	key := fmt.Sprint(words)
	if g.constants == nil {
		g.constants = map[string]operand.Mem{}
	}
	if _, ok := g.constants[key]; !ok {
		g.constants[key] = g.StaticGlobal(fmt.Sprint("constant", len(g.constants)))
		g.DataAttributes(build.RODATA | build.NOPTR)
		for _, word := range words {
			g.AppendDatum(operand.U64(word))
		}
	}
	return g.constants[key]
}

func (g *generator) broadcast(from operand.Op) vec {
	v := g.vec()
	g.VBROADCASTSD(from, v)
	return v
}

func (g *generator) constant(value float64) vec { return g.broadcast(g.data(math.Float64bits(value))) }

func (g *generator) binary(instruction func(...operand.Op), a, b vec) vec {
	result := g.vec()
	instruction(b, a, result)
	return result
}

func (g *generator) add(a, b vec) vec { return g.binary(g.VADDPD, a, b) }
func (g *generator) sub(a, b vec) vec { return g.binary(g.VSUBPD, a, b) }
func (g *generator) mul(a, b vec) vec { return g.binary(g.VMULPD, a, b) }
func (g *generator) div(a, b vec) vec { return g.binary(g.VDIVPD, a, b) }

// atLeast and atMost keep a NaN in x, since the instructions return their second source then.
func (g *generator) atLeast(x vec, limit float64) vec {
	return g.binary(g.VMAXPD, g.constant(limit), x)
}
func (g *generator) atMost(x vec, limit float64) vec { return g.binary(g.VMINPD, g.constant(limit), x) }

func (g *generator) neg(x vec) vec { return g.binary(g.VXORPD, x, g.constant(math.Copysign(0, -1))) }
func (g *generator) abs(x vec) vec { return g.binary(g.VANDNPD, g.constant(math.Copysign(0, -1)), x) }

// fma returns a·b + c, rounded once, in c's register.
func (g *generator) fma(a, b, c vec) vec {
	g.VFMADD231PD(b, a, c)
	return c
}
