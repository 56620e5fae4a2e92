package jumps

import "encoding/binary"

// These are the instructions that matter to a jump.
const (
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opElse        = 0x05
	opEnd         = 0x0b
	opBranch      = 0x0c
	opBranchIf    = 0x0d
	opBranchTable = 0x0e
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opConst       = 0x41 // i32.const
)

// noType is the type of a block that takes and leaves no values.
const noType = 0x40

// A reader takes bytes from the front of its data. After a fault it has no more.
type reader struct {
	data   []byte
	failed bool
}

// tooLarge stands for any number that cannot be a size, a label or a place.
const tooLarge = 1 << 30

func (r *reader) fail() { r.data, r.failed = nil, true }

func (r *reader) hasMore() bool { return len(r.data) > 0 }

func (r *reader) take(count int) []byte {
	if count > len(r.data) {
		r.fail()
		return nil
	}
	taken := r.data[:count]
	r.data = r.data[count:]
	return taken
}

func (r *reader) byte() byte {
	for _, b := range r.take(1) {
		return b
	}
	return 0
}

// number reads LEB128 without a sign.
func (r *reader) number() int {
	value, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail()
		return tooLarge
	}
	r.take(size)
	return int(min(value, tooLarge))
}

// signed reads LEB128 with a sign. A negative number counts as too large.
func (r *reader) signed() int {
	value := 0
	for shift := 0; r.hasMore(); shift += 7 {
		b := r.byte()
		if shift > 21 {
			value = tooLarge
		} else {
			value |= int(b&0x7f) << shift
		}
		if b < 0x40 { // the last byte, without the sign
			return value
		}
		if b < 0x80 {
			break
		}
	}
	return tooLarge
}

func (r *reader) skipLocals() {
	for groups := r.number(); groups > 0 && r.hasMore(); groups-- {
		r.number()
		r.byte()
	}
}

type instruction struct {
	op       byte
	value    int    // of its first operand
	operands []byte // as they stand in the module
	left     int    // how many bytes the reader had before it
}

// instruction reads one of those that Go's compiler writes, and fails on any other.
func (r *reader) instruction() instruction {
	in := instruction{left: len(r.data)}
	in.op = r.byte()
	rest := r.data
	switch op := in.op; {
	case op <= 0x01, op == opElse, op == opEnd, op == 0x0f, op == 0x1a, op == 0x1b, 0x45 <= op && op <= 0xc4:
		// These have no operands.
	case op <= opIf, op == opBranch, op == opBranchIf, op == 0x10, opLocalGet <= op && op <= 0x26, op == 0x3f, op == 0x40:
		in.value = r.number()
	case op == opBranchTable:
		for count := r.number() + 1; count > 0 && r.hasMore(); count-- {
			r.number()
		}
	case op == 0x11, 0x28 <= op && op <= 0x3e: // call_indirect, loads and stores
		r.number()
		r.number()
	case op == opConst, op == 0x42:
		in.value = r.signed()
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case op == 0xfc:
		r.skipExtended()
	default:
		r.fail()
	}
	in.operands = rest[:len(rest)-len(r.data)]
	return in
}

func (r *reader) skipExtended() {
	const lastConversion, memoryCopy, memoryFill = 7, 10, 11
	switch op := r.number(); {
	case op == memoryCopy:
		r.take(2)
	case op == memoryFill:
		r.take(1)
	case op > lastConversion:
		r.fail()
	}
}

// labels returns those to which the instruction may branch, if it stands inside so many.
func (in instruction) labels(depth int) (labels []int) {
	r := reader{data: in.operands}
	switch in.op {
	case opBranchTable:
		r.number() // of the labels that follow, but for the last
	case opBranch, opBranchIf:
	default:
		return nil
	}
	for r.hasMore() {
		labels = append(labels, depth-1-r.number())
	}
	return labels
}
