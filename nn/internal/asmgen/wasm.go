package main

import (
	"fmt"
	"strings"
)

// wasm is the back end for WebAssembly with 128-bit vectors. Go's assembler has none of those,
// so it writes a module of its own. A word is an i32: the low half of one of Go's.
type wasm struct {
	draft
	fused   bool           // whether to use relaxed SIMD's multiply-add
	offsets map[string]int // of the arguments' fields
	bodies  []string
}

// A routine's locals are the words, of which the first is the argument, and then the vectors.
const wasmWords, wasmVectors = 24, 48

func newWasm(fused bool, offsets map[string]int) *wasm {
	w := &wasm{fused: fused, offsets: offsets}
	w.words.names = numbered("word", 1, wasmWords)
	w.vectors.names = numbered("vector", 1, wasmVectors)
	return w
}

func (w *wasm) routine(name string, body func()) {
	w.begin()
	w.emit(func() string { return "" }, w.argument)
	body()
	w.code(end)
	w.allocate(name)

	var code strings.Builder
	code.WriteString(list(unsigned(wasmWords-1)+i32Type, unsigned(wasmVectors)+v128Type))
	for _, c := range w.constants {
		code.WriteString(string(vectorConstant(c.pattern)+localSet) + unsigned(wasmWords+c.number))
	}
	for _, line := range w.lines {
		code.WriteString(line())
	}
	w.bodies = append(w.bodies, code.String())
}

func (w *wasm) declare(name, argument string) string {
	const format = "func %s(args *%s) { call(*active.module(), %d, unsafe.Pointer(args)) }"
	return fmt.Sprintf(format, name, argument, len(w.bodies)-1)
}

func (w *wasm) source() []byte { return encodeModule(w.bodies) }

// code adds instructions for the stack machine. A register, a number or an address stands for
// those that push it. Of an address, that leaves out the constant part, which access adds.
func (w *wasm) code(items ...any) {
	for _, item := range items {
		switch item := item.(type) {
		case opcode:
			w.emit(func() string { return string(item) })
		case int:
			w.code(i32Const + opcode(signed(item)))
		case address:
			w.code(item.base)
			if item.index.register != nil {
				w.code(item.index, i32Add)
			}
		default:
			w.local(localGet, item)
		}
	}
}

func (w *wasm) local(instruction opcode, register any) {
	w.emit(func() string {
		if v, ok := register.(vector); ok {
			return string(instruction) + unsigned(wasmWords+v.number)
		}
		return string(instruction) + unsigned(register.(word).number)
	}, register)
}

// set gives a register the value that the items leave on the stack.
func (w *wasm) set(register any, items ...any) {
	w.code(items...)
	w.local(localSet, register)
}

func (w *wasm) wordFrom(items ...any) word {
	result := w.newWord()
	w.set(result, items...)
	return result
}

func (w *wasm) vectorFrom(items ...any) vector {
	result := w.vector()
	w.set(result, items...)
	return result
}

// access completes a load or a store with the constant part of its address. It promises no alignment.
func (w *wasm) access(instruction opcode, at address) opcode {
	offset := at.offset
	for name := range strings.FieldsFuncSeq(at.symbol, func(r rune) bool { return r == '+' }) {
		field, ok := w.offsets[name]
		if !ok {
			panic("no argument has the field " + name)
		}
		offset += field
	}
	return instruction + opcode(unsigned(0)+unsigned(offset))
}

func (w *wasm) loadWord(from address) word   { return w.wordFrom(from, w.access(i32Load, from)) }
func (w *wasm) constantWord(n int) word      { return w.wordFrom(n) }
func (w *wasm) storeWord(to address, v word) { w.code(to, v, w.access(i32Store, to)) }
func (w *wasm) advance(v, by word)           { w.set(v, v, by, i32Add) }
func (w *wasm) advanceBy(v word, n int)      { w.set(v, v, n, i32Add) }
func (w *wasm) prefetch(address, int)        {}
func (w *wasm) prefetchToWrite(address)      {}

func (w *wasm) rows(base, stride word, count int) []address {
	addresses := []address{{base: base}}
	for i := 1; i < count; i++ {
		addresses = append(addresses, address{base: base, index: w.wordFrom(stride, i, i32Mul)})
	}
	return addresses
}

func (w *wasm) repeat(left word, step int, body func()) {
	w.code(left, step, i32AtLeast, ifStart)
	w.looping(func() {
		w.code(loopStart)
		body()
		w.advanceBy(left, -step)
		w.code(left, step, i32AtLeast, loopIf, end)
	})
	w.code(end)
}

func (w *wasm) branch(on word, ifNotZero, ifZero func()) {
	w.code(on, ifStart)
	ifNotZero()
	if ifZero != nil {
		w.code(elseStart)
		ifZero()
	}
	w.code(end)
}

// tail returns how far the second lane is from the first, as for NEON.
func (w *wasm) tail(count word) tail { return w.wordFrom(count, 8, i32Mul, -8, i32Add) }

const firstLane, secondLane opcode = "\x00", "\x01"

func (w *wasm) load(to vector, from address, t tail) {
	if t == nil {
		w.set(to, from, w.access(v128Load, from))
		return
	}
	first := w.vectorFrom(from, w.access(v128Load64Zero, from))
	w.set(to, from, t, i32Add, first, w.access(v128Load64Lane, from)+secondLane)
}

func (w *wasm) store(to address, from vector, t tail) {
	if t == nil {
		w.code(to, from, w.access(v128Store, to))
		return
	}
	w.code(to, t, i32Add, from, w.access(v128Store64Lane, to)+secondLane)
	w.code(to, from, w.access(v128Store64Lane, to)+firstLane)
}

func (w *wasm) bits(pattern uint64) vector { return w.copy(w.constant(pattern)) }

func (w *wasm) broadcast(from address) vector {
	return w.vectorFrom(from, w.access(v128Load64Splat, from))
}
func (w *wasm) copy(v vector) vector { return w.vectorFrom(v) }
func (w *wasm) sqrt(v vector) vector { return w.vectorFrom(v, f64x2Sqrt) }

func (w *wasm) binary(op operation, a, b vector) vector { return w.vectorFrom(a, b, wasmOpcodes[op]) }

func (w *wasm) shift(op operation, v vector, count int) vector {
	return w.vectorFrom(v, count, wasmOpcodes[op])
}

func (w *wasm) ifLess(a, b, yes, no vector) vector {
	return w.vectorFrom(yes, no, a, b, f64x2Less, v128Bitselect)
}

// addProduct rounds twice in the module that is not fused.
func (w *wasm) addProduct(sum, a, b vector) {
	if w.fused {
		w.set(sum, a, b, sum, f64x2RelaxedMad)
	} else {
		w.set(sum, sum, a, b, wasmOpcodes[mul], wasmOpcodes[add])
	}
}

func (w *wasm) addMultiples(sums []vector, factor address, row []vector) {
	factors := w.broadcast(factor)
	for i, sum := range sums {
		w.addProduct(sum, factors, row[i])
	}
}
