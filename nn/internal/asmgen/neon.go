package main

import (
	"fmt"
	"strings"
)

// neon is the back end for arm64.
type neon struct{ listing }

func newNEON() *neon {
	n := &neon{}
	n.words.names = append(numbered("R", 0, 15), numbered("R", 19, 25)...)
	n.vectors.names = numbered("", 0, 31) // an instruction calls them V or F
	return n
}

func (n *neon) routine(name string, body func()) { n.function(name, "MOVD", nil, body) }

// pointer returns a register that holds the address.
func (n *neon) pointer(a address) word {
	a = n.withoutIndex(a)
	if a.symbol == "" && a.offset == 0 {
		return a.base
	}
	w := n.newWord()
	n.line("ADD $(%s%+d), %v, %v", a.symbol, a.offset, a.base, w)
	return w
}

// withoutIndex adds the index to the base, since no instruction takes both it and an offset.
func (n *neon) withoutIndex(a address) address {
	if a.index.register != nil {
		a.base, a.index = n.sum(a.base, a.index), word{}
	}
	return a
}

func (n *neon) sum(a, b word) word {
	w := n.newWord()
	n.line("ADD %v, %v, %v", a, b, w)
	return w
}

func (n *neon) loadWord(from address) word {
	w := n.newWord()
	n.line("MOVD %v, %v", from, w)
	return w
}

func (n *neon) constantWord(value int) word {
	w := n.newWord()
	n.line("MOVD $%d, %v", value, w)
	return w
}

func (n *neon) storeWord(to address, w word) { n.line("MOVD %v, %v", w, to) }
func (n *neon) advance(w, by word)           { n.line("ADD %v, %v", by, w) }
func (n *neon) advanceBy(w word, by int)     { n.line("ADD $%d, %v", by, w) }

func (n *neon) prefetch(at address, cacheLevel int) {
	n.line("PRFM %v, PLDL%dKEEP", n.withoutIndex(at), cacheLevel)
}

func (n *neon) prefetchToWrite(at address) { n.line("PRFM %v, PSTL1KEEP", at) }

func (n *neon) rows(base, stride word, count int) []address {
	addresses := []address{{base: base}}
	for i := 1; i < count; i++ {
		multiple := stride
		if i > 1 {
			multiple = n.sum(addresses[i-1].index, stride)
		}
		addresses = append(addresses, address{base: base, index: multiple})
	}
	return addresses
}

func (n *neon) repeat(left word, step int, body func()) {
	done := n.newLabel("done")
	n.line("CMP $%d, %v", step, left)
	n.line("BLT %s", done)
	n.loop(func(again string) {
		body()
		n.line("SUB $%d, %v", step, left)
		if step == 1 {
			n.line("CBNZ %v, %s", left, again)
			return
		}
		n.line("CMP $%d, %v", step, left)
		n.line("BGE %s", again)
	})
	n.place(done)
}

func (n *neon) branch(on word, ifNotZero, ifZero func()) {
	n.choose(func(to string) { n.line("CBZ %v, %s", on, to) }, ifNotZero, ifZero)
}

// tail returns how far the second lane is from the first: 8 bytes, or 0 if
// there is only one. Both lanes then load one number, and the first is stored last.
func (n *neon) tail(count word) tail {
	distance := n.newWord()
	n.line("LSL $3, %v, %v", count, distance)
	n.advanceBy(distance, -8)
	return distance
}

func (n *neon) load(to vector, from address, t tail) {
	if t == nil {
		n.line("FMOVQ %v, F%v", n.withoutIndex(from), to)
		return
	}
	first := n.pointer(from)
	n.line("FMOVD (%v), F%v", first, to)
	n.line("VLD1 (%v), V%v.D[1]", n.sum(first, t.(word)), to)
}

func (n *neon) store(to address, from vector, t tail) {
	if t == nil {
		n.line("FMOVQ F%v, %v", from, n.withoutIndex(to))
		return
	}
	first := n.pointer(to)
	n.line("VST1 V%v.D[1], (%v)", from, n.sum(first, t.(word)))
	n.line("FMOVD F%v, (%v)", from, first)
}

func (n *neon) broadcast(from address) vector {
	v := n.vector()
	n.line("VLD1R (%v), [V%v.D2]", n.pointer(from), v)
	return v
}

func (n *neon) bits(pattern uint64) vector {
	v := n.vector()
	n.line("VMOVQ $%#x, $%#[1]x, V%v", pattern, v)
	return v
}

// An instruction is one that Go's assembler may lack. It is written as a
// number, with its name and operands in Arm's own order as a comment.
type instruction struct {
	name     string
	encoding uint32
}

var neonInstructions = map[operation]instruction{
	add: {"FADD.2D", 0x4e60d400}, sub: {"FSUB.2D", 0x4ee0d400},
	mul: {"FMUL.2D", 0x6e60dc00}, div: {"FDIV.2D", 0x6e60fc00}, maximum: {"FMAX.2D", 0x4e60f400},
	and: {"AND.16B", 0x4e201c00}, or: {"ORR.16B", 0x4ea01c00}, xor: {"EOR.16B", 0x6e201c00},
	add64: {"ADD.2D", 0x4ee08400}, sub64: {"SUB.2D", 0x6ee08400}, mul32: {"MUL.4S", 0x4ea09c00},
	evens: {"UZP1.2D", 0x4ec01800}, odds: {"UZP2.2D", 0x4ec05800},
}

func (n *neon) encode(in instruction, to vector, sources ...vector) vector {
	operands := []any{to}
	for _, source := range sources {
		operands = append(operands, source)
	}
	n.emit(func() string {
		code, names := in.encoding, []string{}
		for i, operand := range operands {
			code |= uint32(operand.(vector).number) << []int{0, 5, 16}[i]
			names = append(names, fmt.Sprint("V", operand))
		}
		return fmt.Sprintf("\tWORD $%#x // %s %s", code, in.name, strings.Join(names, ", "))
	}, operands...)
	return to
}

func (n *neon) binary(op operation, a, b vector) vector {
	return n.encode(neonInstructions[op], n.vector(), a, b)
}

func (n *neon) copy(v vector) vector { return n.binary(or, v, v) }

func (n *neon) sqrt(v vector) vector {
	return n.encode(instruction{"FSQRT.2D", 0x6ee1f800}, n.vector(), v)
}

func (n *neon) shift(op operation, v vector, count int) vector {
	result := n.vector()
	n.line(map[operation]string{
		shiftLeft64:  "VSHL $%d, V%v.D2, V%v.D2",
		shiftRight64: "VUSHR $%d, V%v.D2, V%v.D2",
		shiftRight32: "VUSHR $%d, V%v.S4, V%v.S4",
	}[op], count, v, result)
	return result
}

func (n *neon) ifLess(a, b, yes, no vector) vector {
	mask := n.encode(instruction{"FCMGT.2D", 0x6ee0e400}, n.vector(), b, a)
	return n.encode(instruction{"BSL.16B", 0x6e601c00}, mask, yes, no)
}

func (n *neon) addProduct(sum, a, b vector) { n.encode(instruction{"FMLA.2D", 0x4e60cc00}, sum, a, b) }

func (n *neon) addMultiples(sums []vector, factor address, row []vector) {
	number := n.vector()
	if factor.index.register == nil {
		n.line("FMOVD (%v), F%v", factor.base, number)
	} else {
		n.line("FMOVD (%v)(%v), F%v", factor.base, factor.index, number)
	}
	for i, sum := range sums {
		n.encode(instruction{"FMLA.2D by lane 0", 0x4fc01000}, sum, row[i], number)
	}
}
