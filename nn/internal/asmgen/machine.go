package main

// A machine is a back end: it writes the instructions of one processor. The
// routines are described against this interface alone. Control flow is nested,
// and values are virtual registers, so a back end needs no more than local variables.
type machine interface {
	// routine writes a function whose one argument points to a struct of package kernel.
	routine(name string, body func())
	// declare returns the Go declaration of the routine just written, given the type of its argument.
	declare(name, argument string) string
	// source returns the assembly, or the module, of all routines so far.
	source() []byte

	// field addresses a field of the argument, by the name that go_asm.h gives its offset.
	field(name string) address
	loadWord(from address) word
	storeWord(to address, w word)
	constantWord(n int) word
	advance(w, by word)
	advanceBy(w word, n int)
	// rows addresses base + i·stride for i from 0 up to count. The addresses follow base as it advances.
	rows(base, stride word, count int) []address
	prefetch(at address, cacheLevel int)
	// prefetchToWrite also takes the cache line away from other cores. The address has no index.
	prefetchToWrite(at address)

	// repeat runs body and takes step from left, for as long as left is at least step.
	repeat(left word, step int, body func())
	// branch runs one of two bodies. The second may be nil.
	branch(on word, ifNotZero, ifZero func())

	vector() vector
	// tail selects the first count lanes. Only the newest tail may be used, and only if count is not 0.
	tail(count word) tail
	// load and store touch no memory outside the tail. A nil tail is the whole vector.
	load(to vector, from address, t tail)
	store(to address, from vector, t tail)
	broadcast(from address) vector
	bits(pattern uint64) vector
	copy(v vector) vector

	binary(op operation, a, b vector) vector
	shift(op operation, v vector, count int) vector
	sqrt(v vector) vector
	// ifLess takes yes in the lanes where a < b, and no in the others.
	ifLess(a, b, yes, no vector) vector
	// addProduct adds a·b to sum, rounding once.
	addProduct(sum, a, b vector)
	// addMultiples adds the number at factor times row[i] to each sums[i], rounding once.
	addMultiples(sums []vector, factor address, row []vector)
}

// An operation works on each lane alone, unless it says otherwise.
type operation int

const (
	add operation = iota
	sub
	mul
	div
	maximum // as Go's max: NaN wins, and 0 is above −0

	and
	or
	xor
	add64
	sub64
	mul32 // on each half of a lane
	shiftLeft64
	shiftRight64
	shiftRight32 // on each half of a lane

	evens // lanes 0, 2, 4, … of a, then those of b
	odds  // lanes 1, 3, 5, … of a, then those of b
)

type (
	word   struct{ *register } // an address or a count
	vector struct{ *register } // float64s, one in each lane
	tail   any                 // known only to the back end
)

// An address is base + index·scale + symbol + offset. All but the base are optional.
type address struct {
	base, index word
	scale       int
	symbol      string
	offset      int
}

// A target is a machine with what the descriptions need to know about it.
type target struct {
	machine
	name  string
	lanes int
	// code and declarations name the files for the routines and for the Go that declares them.
	code, declarations string
	// preamble stands in the declarations between the mark of a generated file and the first of them.
	preamble string
	// tileRows[v-1] is the most rows of a tile v vectors wide. Its sums, a row of
	// b and one number of a must all fit in registers.
	tileRows []int
	// freeTails says that loading a tail takes no longer than loading a whole vector.
	freeTails bool
	// noPrefetch says that the machine has no such instruction.
	noPrefetch bool
}

func (t target) vectorBytes() int { return 8 * t.lanes }

func (t target) word(field string) word { return t.loadWord(t.field(field)) }

func (t target) loaded(from address, part tail) vector {
	v := t.vector()
	t.load(v, from, part)
	return v
}
