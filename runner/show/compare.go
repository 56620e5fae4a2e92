package show

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// CheckEqual is Check for a result and the value that it should have. If they differ it says
// what each is, and where they first part. Name the input in the message:
//
//	show.CheckEqual(half(4), 2, "half(4)")
//
// Numbers of any type are compared by value; slices, arrays and matrices entry by entry; all
// else as reflect.DeepEqual does. NaN equals nothing.
func CheckEqual(got, want any, message string) { CheckNear(got, want, 0, message) }

// CheckNear is CheckEqual, except that numbers may be up to a tolerance apart.
func CheckNear(got, want any, tolerance float64, message string) {
	g, w := entriesOf(got), entriesOf(want)
	place, fault, digits := difference(g, w, tolerance)
	if fault == "" {
		current.check(true, message)
		return
	}
	message += fmt.Sprintf(": got %s, want %s", brief(g, digits), brief(w, digits))
	if tolerance > 0 {
		message += fmt.Sprintf(" within %g", tolerance)
	}
	if _, isList := g.([]any); isList && place != "" {
		message += fmt.Sprintf("; at %s, %s", place, fault)
	} else if isList {
		message += "; " + fault
	}
	current.check(false, message)
}

// entriesOf turns slices, arrays and matrices into nested []any.
func entriesOf(v any) any {
	if isNilPointer(v) {
		return nil
	}
	if m, ok := withPointerMethods(v).(matrix); ok {
		rows, columns := m.Dims()
		return list(rows, func(i int) any { return list(columns, func(j int) any { return m.At(i, j) }) })
	}
	if value := reflect.ValueOf(v); value.Kind() == reflect.Slice || value.Kind() == reflect.Array {
		return list(value.Len(), func(i int) any { return entriesOf(value.Index(i).Interface()) })
	}
	return v
}

func list(length int, entry func(int) any) []any {
	entries := make([]any, length)
	for i := range entries {
		entries[i] = entry(i)
	}
	return entries
}

// A fraction is printed with few digits, unless it takes more to see a difference.
const fewDigits, allDigits = 6, -1

// difference returns the indices at which two values first differ, how, and with how many digits that shows.
// The fault is empty if they do not.
func difference(got, want any, tolerance float64) (place, fault string, digits int) {
	g, gotList := got.([]any)
	w, wantList := want.([]any)
	switch {
	case !gotList || !wantList:
		if !near(got, want, tolerance) {
			digits = digitsToTellApart(got, want)
			return "", fmt.Sprintf("%s is not %s", brief(got, digits), brief(want, digits)), digits
		}
	case len(g) != len(w):
		return "", fmt.Sprintf("the length is %d, not %d", len(g), len(w)), fewDigits
	default:
		for i := range g {
			place, fault, digits = difference(g[i], w[i], tolerance)
			if fault != "" {
				return fmt.Sprintf("[%d]%s", i, place), fault, digits
			}
		}
	}
	return "", "", 0
}

func digitsToTellApart(got, want any) int {
	x, _ := number(reflect.ValueOf(got))
	y, _ := number(reflect.ValueOf(want))
	if x != y && strconv.FormatFloat(x, 'g', fewDigits, 64) == strconv.FormatFloat(y, 'g', fewDigits, 64) {
		return allDigits
	}
	return fewDigits
}

func near(got, want any, tolerance float64) bool {
	g, w := reflect.ValueOf(got), reflect.ValueOf(want)
	x, gotNumber := number(g)
	y, wantNumber := number(w)
	switch {
	case !gotNumber || !wantNumber:
		return reflect.DeepEqual(got, want)
	case tolerance == 0 && !g.CanFloat() && !w.CanFloat(): // a float64 cannot tell large integers apart
		return fmt.Sprintf("%d", got) == fmt.Sprintf("%d", want)
	}
	return x == y || math.Abs(x-y) <= tolerance
}

func number(v reflect.Value) (x float64, ok bool) {
	if v.CanInt() || v.CanUint() || v.CanFloat() {
		return v.Convert(reflect.TypeFor[float64]()).Float(), true
	}
	return 0, false
}

// brief prints the first few entries of a long list, with so many digits for a fraction.
func brief(v any, digits int) string {
	const most = 6
	switch v := v.(type) {
	case string:
		return strconv.Quote(v)
	case float64:
		if v != math.Trunc(v) {
			return strconv.FormatFloat(v, 'g', digits, 64)
		}
	case []any:
		var texts []string
		for _, entry := range v[:min(len(v), most)] {
			texts = append(texts, brief(entry, digits))
		}
		if len(v) > most {
			texts = append(texts, "…")
		}
		return "[" + strings.Join(texts, " ") + "]"
	}
	return fmt.Sprint(v)
}
