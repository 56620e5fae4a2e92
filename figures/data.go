package figures

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// Class is the type of a label: a number or a name.
type Class interface {
	~int | ~int64 | ~uint8 | ~float64 | ~string
}

// Number is the type of a plotted value, so that counts need no conversion.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// toFloats returns a copy of values.
func toFloats[V Number](values []V) []float64 {
	converted := make([]float64, len(values))
	for i, v := range values {
		converted[i] = float64(v)
	}
	return converted
}

// asFloats is toFloats without the copy where none is needed.
func asFloats[V Number](values []V) []float64 {
	if same, ok := any(values).([]float64); ok {
		return same
	}
	return toFloats(values)
}

// table is a copy of a matrix, row by row. Unlike a mat.Dense it may be empty.
type table struct {
	rows, columns int
	values        []float64
}

func copyMatrix(m mat.Matrix) table {
	if v := reflect.ValueOf(m); m == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return table{}
	}
	rows, columns := m.Dims()
	t := table{rows, columns, make([]float64, rows*columns)}
	if len(t.values) > 0 {
		mat.NewDense(rows, columns, t.values).Copy(m)
	}
	return t
}

func (t table) at(row, column int) float64 { return t.values[row*t.columns+column] }

func (t table) row(i int) []float64 { return t.values[i*t.columns : (i+1)*t.columns] }

func (t table) column(j int) []float64 {
	column := make([]float64, t.rows)
	for i := range column {
		column[i] = t.at(i, j)
	}
	return column
}

// className spells a label so that 1 and 1.0 are one class.
func className[L Class](label L) string {
	if v := reflect.ValueOf(label); v.CanFloat() {
		return strings.Replace(strconv.FormatFloat(v.Float()+0, 'g', -1, 64), "-", "−", 1)
	} else if v.CanInt() {
		return strings.Replace(strconv.FormatInt(v.Int(), 10), "-", "−", 1)
	}
	return fmt.Sprint(label)
}

// classify returns the names of the distinct labels in order, and each label's place among them.
func classify[L Class](labels []L) (names []string, places []int) {
	place := map[L]int{}
	hasNaN := false
	for _, label := range labels {
		if label == label { //nolint:staticcheck // a NaN cannot be a map's key
			place[label] = 0
		} else {
			hasNaN = true
		}
	}
	for i, label := range slices.Sorted(maps.Keys(place)) {
		place[label] = i
		names = append(names, className(label))
	}
	places = make([]int, len(labels))
	for i, label := range labels {
		var known bool
		if places[i], known = place[label]; !known {
			places[i] = len(names)
		}
	}
	if hasNaN {
		names = append(names, "NaN")
	}
	return names, places
}

// counting returns n numbers that count up from first.
func counting(first, n int) []float64 {
	numbers := make([]float64, n)
	for i := range numbers {
		numbers[i] = float64(first + i)
	}
	return numbers
}

func sameLength(xs, ys []float64) error {
	if len(xs) != len(ys) {
		return fmt.Errorf("%d x values but %d y values", len(xs), len(ys))
	}
	return nil
}
