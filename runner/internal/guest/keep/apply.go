package keep

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
)

// Apply does to the surveyed memory what a patch says. If the patch does not fit, it changes nothing.
func (s *Survey) Apply(patch []byte) error {
	rest, ok := bytes.CutPrefix(patch, s.shape)
	if !ok {
		return errors.New("the patch is for other values")
	}
	d := &decoder{survey: s, data: rest}
	contents, err := d.patch()
	if err != nil {
		return err
	}
	for i, content := range contents {
		Overwrite(s.blocks[i].value, content)
	}
	return nil
}

// Overwrite gives a slice or a map the content of another, in place.
func Overwrite(to, from reflect.Value) {
	if to.Kind() == reflect.Slice {
		reflect.Copy(to, from)
		return
	}
	to.Clear()
	for key, value := range from.Seq2() {
		to.SetMapIndex(key, value)
	}
}

// A decoder panics at what does not fit, as package reflect does.
type decoder struct {
	survey *Survey
	data   []byte
	blocks []reflect.Value
}

// patch fills the new blocks, and returns what the old ones are to hold.
func (d *decoder) patch() (contents map[int]reflect.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the patch does not fit: %v", cause)
		}
	}()
	for _, b := range d.survey.blocks {
		d.blocks = append(d.blocks, b.value)
	}
	room := len(d.data) // each element takes a byte at least
	for range d.number() {
		t, length := d.typ(), d.number()
		room -= length
		if room < 0 {
			return nil, errors.New("the patch is cut short")
		}
		d.blocks = append(d.blocks, makeBlock(t, length))
	}
	contents = map[int]reflect.Value{}
	for range d.number() {
		i := d.number()
		block := d.blocks[i]
		if i < len(d.survey.blocks) {
			block = makeBlock(block.Type(), block.Len())
			contents[i] = block
		}
		d.content(block)
	}
	return contents, nil
}

func makeBlock(t reflect.Type, length int) reflect.Value {
	if t.Kind() == reflect.Map {
		return reflect.MakeMapWithSize(t, length)
	}
	return reflect.MakeSlice(t, length, length)
}

func (d *decoder) take(n int) []byte {
	taken := d.data[:n:len(d.data)]
	d.data = d.data[n:]
	return taken
}

func (d *decoder) unsigned() uint64 {
	value, size := binary.Uvarint(d.data)
	if size <= 0 {
		panic("a number is cut short")
	}
	d.take(size)
	return value
}

func (d *decoder) number() int { return int(min(d.unsigned(), math.MaxInt)) }

func (d *decoder) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))) }

func (d *decoder) text() string { return string(d.take(d.number())) }

func (d *decoder) typ() reflect.Type {
	name := d.text()
	t := d.survey.types.find(name)
	if t == nil {
		panic("there is no type " + name)
	}
	return t
}

func (d *decoder) content(v reflect.Value) {
	if v.Kind() == reflect.Map {
		for range min(d.number(), len(d.data)+1) {
			v.SetMapIndex(d.newValue(v.Type().Key()), d.newValue(v.Type().Elem()))
		}
		return
	}
	floats, areFloats := v.Interface().([]float64)
	for i := range v.Len() {
		if areFloats {
			floats[i] = d.float()
		} else {
			d.value(v.Index(i))
		}
	}
}

func (d *decoder) newValue(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	d.value(v)
	return v
}

// value sets one that is zero.
func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		zigzag := d.unsigned()
		n := int64(zigzag>>1) ^ -int64(zigzag&1)
		checkFits(!v.OverflowInt(n))
		v.SetInt(n)
	case v.CanUint():
		n := d.unsigned()
		checkFits(!v.OverflowUint(n))
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(d.float())
	case v.CanComplex():
		v.SetComplex(complex(d.float(), d.float()))
	case kind == reflect.String:
		v.SetString(d.text())
	case kind == reflect.Array:
		d.content(v)
	case kind == reflect.Struct && d.survey.rules.isData(v.Type()):
		for i := range v.NumField() {
			d.value(field(v, i))
		}
	default:
		d.tagged(v, d.number())
	}
}

func checkFits(fits bool) {
	if !fits {
		panic("a number is too large for this processor")
	}
}

func (d *decoder) tagged(v reflect.Value, tag int) {
	switch kind := v.Kind(); {
	case tag == isZero:
	case tag == isConstant:
		v.Set(reflect.ValueOf(d.survey.rules.Constants[d.text()]))
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.Interface:
		v.Set(d.newValue(d.typ()))
	case kind == reflect.Struct:
		if err := v.Addr().Interface().(selfEncoding).UnmarshalBinary([]byte(d.text())); err != nil {
			panic(err)
		}
	case kind == reflect.Map:
		v.Set(d.blocks[d.number()].Convert(v.Type()))
	case kind == reflect.Pointer && tag == isEmpty:
		v.Set(reflect.New(v.Type().Elem()))
	case kind == reflect.Pointer:
		container, i := d.place()
		v.Set(step(container, i).Addr())
	case tag == isEmpty:
		length, capacity := d.number(), d.number()
		checkFits(capacity == 0 || v.Type().Elem().Size() == 0)
		v.Set(reflect.MakeSlice(v.Type(), length, capacity))
	default:
		container, i := d.place()
		length, capacity := d.number(), d.number()
		v.Set(container.Slice3(i, i+length, i+capacity))
	}
}

// place follows a path up to its last step, which it returns.
func (d *decoder) place() (container reflect.Value, last int) {
	container = d.blocks[d.number()]
	for range d.number() - 1 {
		container = step(container, d.number())
	}
	return container, d.number()
}

func step(container reflect.Value, i int) reflect.Value {
	if container.Kind() == reflect.Struct {
		return field(container, i)
	}
	return container.Index(i)
}
