package marking

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"example.com/lectern/runner/internal/guest/keep"
)

// A snapshot is a copy of a variable and of all that it leads to, but for closures and channels.
type snapshot struct {
	regions []region
	seen    map[address]bool
}

// A region is a slice or a map, with a copy of what it held. A single value is a slice of one.
type region struct{ live, saved reflect.Value }

type address struct {
	pointer unsafe.Pointer
	typ     reflect.Type
	length  int
}

// unwatched are the packages whose values change by themselves, or when they are only read.
var unwatched = []string{"internal", "os", "reflect", "regexp", "runtime", "sync", "time"}

func newSnapshot(pointer any) *snapshot {
	s := &snapshot{seen: map[address]bool{}}
	s.follow(addressable(reflect.ValueOf(pointer)))
	for i := 0; i < len(s.regions); i++ { // following adds more
		eachPart(s.regions[i].saved, s.follow)
	}
	return s
}

// follow adds the regions that a value points to.
func (s *snapshot) follow(v reflect.Value) {
	visit(v, func(_, live reflect.Value) {
		if at := addressOf(live); !s.seen[at] {
			s.seen[at] = true
			s.regions = append(s.regions, region{live, copyOf(live)})
		}
	})
}

// visit calls do for each pointer, slice and map within a value, with the slice or map that it leads to.
// Do may set the former.
func visit(v reflect.Value, do func(holder, live reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Field(i)
			visit(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), do) // it may be unexported
		}
	case reflect.Array:
		for i := range v.Len() {
			visit(v.Index(i), do)
		}
	case reflect.Interface:
		if !v.IsNil() {
			inner := addressable(v.Elem())
			visit(inner, func(holder, live reflect.Value) {
				before := holder.UnsafePointer()
				do(holder, live)
				if holder.UnsafePointer() != before {
					v.Set(inner)
				}
			})
		}
	case reflect.Pointer:
		top, _, _ := strings.Cut(v.Type().Elem().PkgPath(), "/")
		if !v.IsNil() && !slices.Contains(unwatched, top) {
			do(v, reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), 1))
		}
	case reflect.Slice, reflect.Map:
		if !v.IsNil() {
			do(v, v)
		}
	}
}

// eachPart calls do for each element of a slice, or each key and value of a map. Do may set an element or a value.
func eachPart(v reflect.Value, do func(reflect.Value)) {
	if v.Kind() == reflect.Map {
		for key, value := range v.Seq2() {
			value = addressable(value)
			do(addressable(key))
			do(value)
			if v.MapIndex(key).IsValid() { // or else the key is NaN
				v.SetMapIndex(key, value)
			}
		}
	} else if v.Type().Elem().Kind() > reflect.Complex128 { // numbers lead nowhere
		for k := range v.Len() {
			do(v.Index(k))
		}
	}
}

func addressOf(live reflect.Value) address {
	return address{live.UnsafePointer(), live.Type(), live.Len()}
}

// copyOf returns a new slice or map with the same content.
func copyOf(live reflect.Value) (duplicate reflect.Value) {
	if live.Kind() == reflect.Map {
		duplicate = reflect.MakeMap(live.Type())
	} else {
		duplicate = reflect.MakeSlice(live.Type(), live.Len(), live.Len())
	}
	keep.Overwrite(duplicate, live)
	return duplicate
}

// holds reports whether everything is as it was.
func (s *snapshot) holds() bool {
	return !slices.ContainsFunc(s.regions, region.differs)
}

func (s *snapshot) restore() {
	for _, r := range s.regions {
		if r.differs() {
			keep.Overwrite(r.live, r.saved)
		}
	}
}

func (r region) differs() bool {
	if r.live.Kind() == reflect.Slice {
		return !bytes.Equal(bytesOf(r.live), bytesOf(r.saved))
	}
	for key, saved := range r.saved.Seq2() {
		live := r.live.MapIndex(key)
		if !live.IsValid() || !bytes.Equal(bytesOf(sliceOf(live)), bytesOf(sliceOf(saved))) {
			return true
		}
	}
	return r.live.Len() != r.saved.Len()
}

func bytesOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

// sliceOf returns a slice that holds a copy of v.
func sliceOf(v reflect.Value) reflect.Value {
	return reflect.Append(reflect.Zero(reflect.SliceOf(v.Type())), v)
}

func addressable(v reflect.Value) reflect.Value { return sliceOf(v).Index(0) }
