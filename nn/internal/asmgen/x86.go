package main

import (
	"fmt"
	"math"
	"slices"
)

// x86 is the back end for AVX2 and AVX-512.
type x86 struct {
	listing
	is512 bool
	names map[string]string // the name of each list of words in read-only memory
}

func newX86(is512 bool) *x86 {
	x := &x86{is512: is512, names: map[string]string{}}
	x.words.names = append([]string{"AX", "BX", "CX", "DX", "SI", "DI"}, numbered("R", 8, 15)...)
	x.vectors.names = numbered("Y", 0, 15)
	if is512 {
		x.vectors.names = numbered("Z", 0, 31)
	}
	return x
}

func (x *x86) routine(name string, body func()) {
	loadConstant := func(c constant) string { return fmt.Sprintf("VBROADCASTSD %s, %v", x.data(c.pattern), c.vector) }
	x.function(name, "MOVQ", loadConstant, func() {
		body()
		x.line("VZEROUPPER")
	})
}

// bits keeps constants in registers only for AVX-512, which has enough of them.
func (x *x86) bits(pattern uint64) vector {
	if x.is512 {
		return x.copy(x.constant(pattern))
	}
	return x.vectorFrom("VBROADCASTSD %s", x.data(pattern))
}

// data returns the address of the words in read-only memory.
func (x *x86) data(words ...uint64) string {
	key := fmt.Sprint(words)
	if x.names[key] == "" {
		name := fmt.Sprintf("constant%d<>", len(x.names))
		x.names[key] = name + "(SB)"
		fmt.Fprintln(&x.text)
		for i, w := range words {
			fmt.Fprintf(&x.text, "DATA %s+%d(SB)/8, $%#x\n", name, 8*i, w)
		}
		fmt.Fprintf(&x.text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n", name, 8*len(words))
	}
	return x.names[key]
}

// wordFrom and vectorFrom write an instruction whose last operand is a new register.
func (x *x86) wordFrom(format string, operands ...any) word {
	w := x.newWord()
	x.line(format+", %v", append(operands, w)...)
	return w
}

func (x *x86) vectorFrom(format string, operands ...any) vector {
	v := x.vector()
	x.line(format+", %v", append(operands, v)...)
	return v
}

func (x *x86) loadWord(from address) word   { return x.wordFrom("MOVQ %v", from) }
func (x *x86) constantWord(n int) word      { return x.wordFrom("MOVQ $%d", n) }
func (x *x86) storeWord(to address, w word) { x.line("MOVQ %v, %v", w, to) }
func (x *x86) advance(w, by word)           { x.line("ADDQ %v, %v", by, w) }
func (x *x86) advanceBy(w word, n int)      { x.line("ADDQ $%d, %v", n, w) }

func (x *x86) prefetch(at address, cacheLevel int) { x.line("PREFETCHT%d %v", cacheLevel-1, at) }

// prefetchToWrite spells out PREFETCHW, which Go's assembler lacks. Processors with AVX2 that lack it too ignore it.
func (x *x86) prefetchToWrite(at address) {
	byNumber := append([]string{"AX", "CX", "DX", "BX", "SP", "BP", "SI", "DI"}, numbered("R", 8, 15)...)
	x.emit(func() string {
		base := slices.Index(byNumber, at.base.String())
		prefix, operand := 0x40|base>>3, 0x20|base&7 // the second is a base with no index
		const format = "\tBYTE $%#x; LONG $0x%x8c0d0f; LONG $%d // PREFETCHW %v"
		return fmt.Sprintf(format, prefix, operand, at.offset, at)
	}, at)
}

// rows spends registers only on odd multiples of the stride, since an address can double them.
func (x *x86) rows(base, stride word, count int) []address {
	addresses := []address{{base: base}}
	odd := map[int]word{1: stride}
	for i := 1; i < count; i++ {
		scale := i & -i
		if scale == 1 && i > 1 {
			odd[i] = x.wordFrom("IMUL3Q $%d, %v", i, stride)
		}
		addresses = append(addresses, address{base: base, index: odd[i/scale], scale: scale})
	}
	return addresses
}

func (x *x86) repeat(left word, step int, body func()) {
	done := x.newLabel("done")
	x.line("CMPQ %v, $%d", left, step)
	x.line("JLT %s", done)
	x.loop(func(again string) {
		body()
		x.line("SUBQ $%d, %v", step, left)
		if step == 1 {
			x.line("JNE %s", again)
			return
		}
		x.line("CMPQ %v, $%d", left, step)
		x.line("JGE %s", again)
	})
	x.place(done)
}

func (x *x86) branch(on word, ifNotZero, ifZero func()) {
	x.line("TESTQ %v, %[1]v", on)
	x.choose(func(to string) { x.line("JEQ %s", to) }, ifNotZero, ifZero)
}

// tail returns a mask register for AVX-512. AVX2's widest tile has no register
// to spare, so there it is an address in a table of true lanes and false ones.
func (x *x86) tail(count word) tail {
	if x.is512 {
		x.line("KMOVW %v, K1", x.wordFrom("BZHIQ %v, %v", count, x.constantWord(-1)))
		return "K1"
	}
	const yes = math.MaxUint64
	table := x.wordFrom("LEAQ %s", x.data(yes, yes, yes, yes, 0, 0, 0, 0))
	x.advance(table, x.wordFrom("IMUL3Q $-8, %v", count))
	return address{base: table, offset: 32}
}

func (x *x86) load(to vector, from address, t tail) {
	switch {
	case t == nil:
		x.line("VMOVUPD %v, %v", from, to)
	case x.is512:
		x.line("VMOVUPD.Z %v, %v, %v", from, t, to)
	default:
		x.line("VMOVUPD %v, %v", t, to)
		x.line("VMASKMOVPD %v, %v, %[2]v", from, to)
	}
}

func (x *x86) store(to address, from vector, t tail) {
	switch {
	case t == nil:
		x.line("VMOVUPD %v, %v", from, to)
	case x.is512:
		x.line("VMOVUPD %v, %v, %v", from, t, to)
	default:
		x.line("VMASKMOVPD %v, %v, %v", from, x.vectorFrom("VMOVUPD %v", t), to)
	}
}

func (x *x86) broadcast(from address) vector { return x.vectorFrom("VBROADCASTSD %v", from) }
func (x *x86) copy(v vector) vector          { return x.vectorFrom("VMOVAPD %v", v) }
func (x *x86) sqrt(v vector) vector          { return x.vectorFrom("VSQRTPD %v", v) }

var x86Instructions = map[operation]string{
	add: "VADDPD", sub: "VSUBPD", mul: "VMULPD", div: "VDIVPD",
	and: "VANDPD", or: "VORPD", xor: "VXORPD", add64: "VPADDQ", sub64: "VPSUBQ", mul32: "VPMULLD",
	shiftLeft64: "VPSLLQ", shiftRight64: "VPSRLQ", shiftRight32: "VPSRLD",
	evens: "VUNPCKLPD", odds: "VUNPCKHPD",
}

func (x *x86) binary(op operation, a, b vector) vector {
	if op == maximum {
		return x.maximum(a, b)
	}
	if x.is512 && (op == evens || op == odds) {
		i := uint64(op - evens)
		lanes := x.vectorFrom("VMOVUPD %s", x.data(i, i+2, i+4, i+6, i+8, i+10, i+12, i+14))
		x.line("VPERMI2PD %v, %v, %v", b, a, lanes)
		return lanes
	}
	result := x.vectorFrom("%s %v, %v", x86Instructions[op], b, a)
	if op == evens || op == odds { // unpacking works within each half of the vector
		x.line("VPERMPD $0xd8, %v, %[1]v", result)
	}
	return result
}

// maximum mends VMAXPD, which returns its second source for two zeros and for a NaN.
func (x *x86) maximum(a, b vector) vector {
	const unordered = 3
	result := x.binary(and, x.vectorFrom("VMAXPD %v, %v", a, b), x.vectorFrom("VMAXPD %v, %v", b, a))
	if !x.is512 {
		return x.binary(or, result, x.vectorFrom("VCMPPD $%d, %v, %v", unordered, a, b))
	}
	x.line("VCMPPD $%d, %v, %v, K2", unordered, a, b)
	x.line("VORPD %v, %v, K2, %v", a, b, result)
	return result
}

func (x *x86) shift(op operation, v vector, count int) vector {
	return x.vectorFrom("%s $%d, %v", x86Instructions[op], count, v)
}

func (x *x86) ifLess(a, b, yes, no vector) vector {
	const less = 0x11
	if !x.is512 {
		return x.vectorFrom("VBLENDVPD %v, %v, %v", x.vectorFrom("VCMPPD $%d, %v, %v", less, b, a), yes, no)
	}
	x.line("VCMPPD $%d, %v, %v, K2", less, b, a)
	return x.vectorFrom("VBLENDMPD %v, %v, K2", yes, no)
}

func (x *x86) addProduct(sum, a, b vector) { x.line("VFMADD231PD %v, %v, %v", b, a, sum) }

func (x *x86) addMultiples(sums []vector, factor address, row []vector) {
	factors := x.broadcast(factor)
	for i, sum := range sums {
		x.addProduct(sum, factors, row[i])
	}
}
