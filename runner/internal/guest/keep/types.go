package keep

import (
	"crypto/sha256"
	"encoding"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/guest/home"
)

// Rules say what a program's packages allow to be kept.
type Rules struct {
	// Data are struct types, as "path.Name", whose unexported fields may be copied. Those of
	// the cells' own types always may.
	Data []string
	// Constants are packages' variables that never change, by name. A pointer among them is kept
	// as its name, and an interface may hold a value of any of their types.
	Constants map[string]any

	isDataCache map[reflect.Type]bool
	names       map[uintptr]string // of the constants that are pointers
}

func isScalar(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.String || reflect.Bool <= kind && kind <= reflect.Complex128 && kind != reflect.Uintptr
}

// isData reports whether a struct can be copied field by field.
func (r *Rules) isData(t reflect.Type) bool {
	if is, known := r.isDataCache[t]; known {
		return is
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	is := true
	for f := range t.Fields() {
		is = is && (f.IsExported() || f.PkgPath == home.Path || slices.Contains(r.Data, t.PkgPath()+"."+name))
	}
	if r.isDataCache == nil {
		r.isDataCache = map[reflect.Type]bool{}
	}
	r.isDataCache[t] = is
	return is
}

type selfEncoding interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// encodesItself reports whether t is a struct, such as a random generator, that has a binary form
// and no memory that it could share.
func encodesItself(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && reflect.PointerTo(t).Implements(reflect.TypeFor[selfEncoding]()) && isFlat(t)
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !isFlat(f.Type) {
				return false
			}
		}
		return true
	}
	return isScalar(t)
}

// constantName returns the name of the constant that v points to, or "".
func (r *Rules) constantName(v reflect.Value) string {
	if v.Kind() != reflect.Pointer {
		return ""
	}
	if r.names == nil {
		r.names = map[uintptr]string{}
		for _, name := range slices.Sorted(maps.Keys(r.Constants)) {
			if constant := reflect.ValueOf(r.Constants[name]); constant.Kind() == reflect.Pointer {
				r.names[constant.Pointer()] = name
			}
		}
	}
	name := r.names[v.Pointer()]
	if reflect.TypeOf(r.Constants[name]) != v.Type() {
		return ""
	}
	return name
}

// knownTypes are those that an interface may hold though no variable leads to them.
func (r *Rules) knownTypes() (known []reflect.Type) {
	common := []any{false, "", 0, int32(0), int64(0), uint(0), byte(0), uint32(0), uint64(0), float32(0), 0.0, 0i,
		map[string]any{}, rand.PCG{}, rand.ChaCha8{}}
	for _, value := range slices.AppendSeq(common, maps.Values(r.Constants)) {
		if value != nil {
			known = append(known, reflect.TypeOf(value))
		}
	}
	return known
}

// A registry finds types by how they print. Where two print alike, it has neither.
type registry map[string][]reflect.Type

// add enters a type and all that it is made of.
func (types registry) add(r *Rules, t reflect.Type) {
	name := home.TypeName(t)
	if slices.Contains(types[name], t) {
		return
	}
	types[name] = append(types[name], t)
	switch t.Kind() {
	case reflect.Map:
		types.add(r, t.Key())
		types.add(r, t.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		types.add(r, t.Elem())
	case reflect.Struct:
		if r.isData(t) {
			for f := range t.Fields() {
				types.add(r, f.Type)
			}
		}
	}
}

// find returns nil for a type that is not known.
func (types registry) find(name string) reflect.Type {
	if len(types[name]) == 1 {
		return types[name][0]
	}
	if rest, ok := strings.CutPrefix(name, "*"); ok {
		return derive(reflect.PointerTo, types.find(rest))
	}
	if rest, ok := strings.CutPrefix(name, "[]"); ok {
		return derive(reflect.SliceOf, types.find(rest))
	}
	return nil
}

func derive(of func(reflect.Type) reflect.Type, element reflect.Type) reflect.Type {
	if element == nil {
		return nil
	}
	return of(element)
}

// layout sums the blocks' sizes and the fields of the types that are copied field by field.
func (types registry) layout(r *Rules, blocks []span) []byte {
	var lines []string
	for name, same := range types {
		for _, t := range same {
			if t.Kind() == reflect.Struct && r.isData(t) {
				for f := range t.Fields() {
					lines = append(lines, fmt.Sprintln(name, f.Index, f.Name, home.TypeName(f.Type)))
				}
			}
		}
	}
	hash := sha256.New()
	fmt.Fprint(hash, slices.Sorted(slices.Values(lines)))
	for _, b := range blocks {
		fmt.Fprintln(hash, home.TypeName(b.value.Type().Elem()), b.value.Len(), b.changes)
	}
	return hash.Sum(nil)
}
