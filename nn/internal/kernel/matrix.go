package kernel

import (
	"unsafe"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"
)

// A Matrix is a view of row-major numbers. Unlike a mat.Dense, it can be
// sliced without allocating.
type Matrix blas64.General

// NewMatrix returns a matrix of zeros that starts on a cache line.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: Aligned(rows * cols)}
}

// NewPadded returns a matrix of zeros in which every row starts on a cache line.
func NewPadded(rows, cols int) Matrix {
	return NewMatrix(rows, ceilDiv(cols, lineFloats)*lineFloats).ColRange(0, cols)
}

// lineFloats is the number of float64s in a cache line.
const lineFloats = 8

// Aligned returns n zeros that start on a cache line.
func Aligned(n int) []float64 {
	data := make([]float64, n+lineFloats-1)
	skip := int(-uintptr(unsafe.Pointer(&data[0])) / 8 % lineFloats)
	return data[skip : skip+n : skip+n]
}

// Of returns a view of d.
func Of(d *mat.Dense) Matrix { return Matrix(d.RawMatrix()) }

// RowVector returns a view of values as a matrix of one row.
func RowVector(values []float64) Matrix {
	return Matrix{Rows: 1, Cols: len(values), Stride: len(values), Data: values}
}

// Dense returns a mat.Dense that shares m's numbers.
func (m Matrix) Dense() *mat.Dense {
	var d mat.Dense
	d.SetRawMatrix(blas64.General(m))
	return &d
}

// Row returns row i.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.Stride:][:m.Cols:m.Cols] }

// RowRange returns the rows from lo up to hi.
func (m Matrix) RowRange(lo, hi int) Matrix {
	return Matrix{Rows: hi - lo, Cols: m.Cols, Stride: m.Stride, Data: m.Data[lo*m.Stride:]}
}

// ColRange returns the columns from lo up to hi.
func (m Matrix) ColRange(lo, hi int) Matrix {
	return Matrix{Rows: m.Rows, Cols: hi - lo, Stride: m.Stride, Data: m.Data[lo:]}
}

// Copy copies from into to, which has the same shape.
func Copy(to, from Matrix) {
	for i := range to.Rows {
		copy(to.Row(i), from.Row(i))
	}
}

// Gather copies some rows of from into the first rows of to.
func Gather(to, from Matrix, rows []int) {
	for i, row := range rows {
		if vectorized() { // copy uses string instructions for long rows, which are slower
			active.move(to.Row(i), from.Row(row)[:to.Cols])
		} else {
			copy(to.Row(i), from.Row(row))
		}
	}
}

// Padded returns all numbers of the matrix along with the gap after each row.
func (m Matrix) Padded() []float64 { return m.Data[:m.Rows*m.Stride] }

// Flat returns all numbers of a matrix that has no gaps between its rows.
func (m Matrix) Flat() []float64 {
	if m.Stride != m.Cols {
		panic("kernel: matrix has gaps between its rows")
	}
	return m.Data[:m.Rows*m.Cols]
}
