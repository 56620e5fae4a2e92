package display

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/lectern/runner/internal/guest/home"
)

// StructTable returns the table of a slice or array of structs, or of pointers to them,
// with a column for each field. It returns nil for any other value, and for one that
// says how to print itself or its elements.
func StructTable(v any) *Table {
	rows := reflect.ValueOf(v)
	if rows.Kind() != reflect.Slice && rows.Kind() != reflect.Array {
		return nil
	}
	element := rows.Type().Elem()
	if printsItself(rows.Type()) || printsItself(element) {
		return nil
	}
	if element.Kind() == reflect.Pointer {
		element = element.Elem()
	}
	if element.Kind() != reflect.Struct {
		return nil
	}
	var header []string
	var fields []int
	for field := range element.Fields() {
		// The unexported fields of a cell's own types are the author's; a library's are not.
		if field.IsExported() || field.PkgPath == home.Path && field.Name != "_" {
			header, fields = append(header, field.Name), append(fields, field.Index[0])
		}
	}
	if header == nil {
		return nil
	}
	return NewTable(header, rows.Len(), len(header), func(row, column int) string {
		return fieldText(reflect.Indirect(rows.Index(row)), fields[column])
	})
}

func printsItself(t reflect.Type) bool {
	printers := []reflect.Type{
		reflect.TypeFor[fmt.Stringer](), reflect.TypeFor[fmt.Formatter](), reflect.TypeFor[error](),
	}
	return slices.ContainsFunc(printers, t.Implements)
}

func fieldText(row reflect.Value, index int) string {
	if !row.IsValid() {
		return Inline(nil)
	}
	// Package reflect hands out an unexported field, with its String method, only by its address.
	addressable := reflect.New(row.Type()).Elem()
	addressable.Set(row)
	field := addressable.Field(index)
	field = reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()

	// An address would differ from run to run.
	if field.Kind() == reflect.Pointer && !field.IsNil() && !printsItself(field.Type()) {
		field = field.Elem()
	}
	return Inline(field.Interface())
}
