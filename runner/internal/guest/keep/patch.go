package keep

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"

	"example.com/lectern/runner/internal/guest/home"
)

// A Patch is what has become of surveyed memory. It has to be written before that changes again.
type Patch struct {
	// Lost are the indices of the changing variables whose values cannot be kept, and are left out.
	Lost []int
	// Size is about the number of bytes that it has.
	Size int

	after   Survey
	old     int   // how many of the blocks were there before
	written []int // the blocks whose content it gives
}

// Patch looks at the variables again.
func (s *Survey) Patch() (*Patch, error) {
	p, err := s.patchWithout(nil)
	if err == nil {
		return p, nil
	}
	var lost []int
	for i, variable := range s.variables {
		if s.rules.newWalker().walkVariables([]any{variable}) != nil {
			lost = append(lost, i)
		}
	}
	return s.patchWithout(lost)
}

func (s *Survey) patchWithout(lost []int) (*Patch, error) {
	p := &Patch{Lost: lost, after: *s, old: len(s.blocks)}
	skipped := map[int]bool{}
	for _, i := range lost {
		skipped[s.blockAt(reflect.ValueOf(s.variables[i]).Pointer())] = true
	}
	w := s.rules.newWalker()
	for i, b := range s.blocks {
		if b.changes && !skipped[i] {
			p.written = append(p.written, i)
			w.add(b.value)
		}
	}
	if err := w.finish(); err != nil {
		return nil, err
	}
	blocks, err := merge(w.spans)
	if err != nil {
		return nil, err
	}
	blocks = slices.DeleteFunc(blocks, func(b span) bool { return s.blockAt(b.start()) >= 0 })
	p.after.blocks, p.after.byAddress = slices.Clone(s.blocks), slices.Clone(s.byAddress)
	p.after.add(blocks)
	for i := range blocks {
		p.written = append(p.written, p.old+i)
	}
	for i := 1; i < len(p.after.byAddress); i++ {
		if p.after.blocks[p.after.byAddress[i-1]].end() > p.after.blocks[p.after.byAddress[i]].start() {
			return nil, errOverlap
		}
	}
	for _, i := range p.written {
		block := p.after.blocks[i].value
		p.Size += block.Len() * int(block.Type().Elem().Size())
	}
	return p, nil
}

// Write encodes the patch: the survey's shape, the types and sizes of the new blocks, and then the
// number and the content of each block that it gives.
func (p *Patch) Write(w io.Writer) error {
	e := &encoder{rules: p.after.rules, memory: &p.after, out: w, buffer: slices.Clone(p.after.shape)}
	e.number(len(p.after.blocks) - p.old)
	for _, b := range p.after.blocks[p.old:] {
		e.typ(b.value.Type())
		e.number(b.value.Len())
	}
	e.number(len(p.written))
	for _, i := range p.written {
		e.number(i)
		e.content(p.after.blocks[i].value)
	}
	e.flush()
	return e.err
}

// How a pointer, slice, map or interface begins, and a struct that is not plain data.
const (
	isZero     = iota
	isEmpty    // it leads to no memory
	isConstant // its name follows
	isSet
)

// An encoder without memory and output only fills its buffer, and fails at a pointer.
type encoder struct {
	rules  *Rules
	memory *Survey
	out    io.Writer
	buffer []byte
	err    error
}

func (e *encoder) fail(err error) { e.err = cmp.Or(e.err, err) }

func (e *encoder) flush() {
	if e.out != nil && e.err == nil {
		_, e.err = e.out.Write(e.buffer)
		e.buffer = e.buffer[:0]
	}
}

func (e *encoder) number(n int) { e.buffer = binary.AppendUvarint(e.buffer, uint64(n)) }

func (e *encoder) float(x float64) {
	e.buffer = binary.LittleEndian.AppendUint64(e.buffer, math.Float64bits(x))
}

func (e *encoder) text(s string) {
	e.number(len(s))
	e.buffer = append(e.buffer, s...)
}

func (e *encoder) typ(t reflect.Type) {
	name := home.TypeName(t)
	if e.memory != nil && e.memory.types.find(name) != t {
		e.fail(fmt.Errorf("another program could not find the type %s", t))
	}
	e.text(name)
}

// content writes the elements of a map, slice or array.
func (e *encoder) content(v reflect.Value) {
	const bufferSize = 64 << 10
	if v.Kind() == reflect.Map {
		entries, err := e.rules.sortedEntries(v)
		e.fail(err)
		e.number(len(entries))
		for _, entry := range entries {
			e.value(entry.key)
			e.value(entry.value)
		}
		return
	}
	floats, areFloats := v.Interface().([]float64)
	for i := 0; i < v.Len() && e.err == nil; i++ {
		if areFloats {
			e.float(floats[i])
		} else {
			e.value(v.Index(i))
		}
		if len(e.buffer) > bufferSize {
			e.flush()
		}
	}
}

// value takes one that is addressable.
func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		e.buffer = binary.AppendVarint(e.buffer, v.Int())
	case v.CanUint():
		e.buffer = binary.AppendUvarint(e.buffer, v.Uint())
	case v.CanFloat():
		e.float(v.Float())
	case v.CanComplex():
		e.float(real(v.Complex()))
		e.float(imag(v.Complex()))
	case kind == reflect.String:
		e.text(v.String())
	case kind == reflect.Array:
		e.content(v)
	case kind == reflect.Struct && e.rules.isData(v.Type()):
		for i := range v.NumField() {
			e.value(field(v, i))
		}
	case v.IsZero():
		e.number(isZero)
	case kind == reflect.Bool:
		e.number(isSet)
	case kind == reflect.Interface:
		e.number(isSet)
		e.typ(v.Elem().Type())
		e.value(copyOf(v.Elem()))
	case encodesItself(v.Type()):
		data, err := v.Addr().Interface().(selfEncoding).MarshalBinary()
		e.fail(err)
		e.number(isSet)
		e.text(string(data))
	case e.rules.constantName(v) != "":
		e.number(isConstant)
		e.text(e.rules.constantName(v))
	case e.memory == nil:
		e.fail(errors.New("it is an address"))
	default:
		e.reference(v)
	}
}

// reference writes a pointer, slice or map that is not nil.
func (e *encoder) reference(v reflect.Value) {
	s := span{value: target(v)}
	if s.start() == s.end() {
		e.number(isEmpty)
	} else {
		e.number(isSet)
		e.place(s)
	}
	if v.Kind() == reflect.Slice {
		e.number(v.Len())
		e.number(v.Cap())
	}
}

// place writes the block that holds a span, and the indices and fields that lead to its start.
func (e *encoder) place(s span) {
	index := e.memory.blockAt(s.start())
	block := e.memory.blocks[index]
	e.number(index)
	if s.value.Kind() == reflect.Map {
		return
	}
	var path []int
	t, offset := block.value.Type(), s.start()-block.start()
	for container := t; len(path) == 0 || t != s.value.Type().Elem() || offset != 0; container = t {
		step := -1
		switch container.Kind() {
		case reflect.Array, reflect.Slice:
			t = container.Elem()
			step, offset = int(offset/t.Size()), offset%t.Size()
		case reflect.Struct:
			for f := range container.Fields() {
				if step < 0 && offset < f.Offset+f.Type.Size() {
					step, t, offset = f.Index[0], f.Type, offset-f.Offset
				}
			}
		}
		if step < 0 || container.Kind() == reflect.Slice && len(path) > 0 || s.end() > block.end() {
			e.fail(errOverlap)
			return
		}
		path = append(path, step)
	}
	e.number(len(path))
	for _, step := range path {
		e.number(step)
	}
}
