// Package table turns rows of text cells into features and labels. CSV files
// and workbooks share it, so they follow the same rules and give the same
// messages.
//
// The first rows settle the layout: titles, header and columns. Every row after
// the header is then either blank, an example or an error.
package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// Options are what a caller says about a table. Package dataset documents them.
type Options struct {
	Label       string
	NoLabel     bool
	Features    []string
	Header      *bool
	TextLabels  bool
	LabelNames  []string
	DecimalMark rune

	OnlyLabel       bool // the table holds labels and no features
	WordsHaveHeader bool // with OnlyLabel: labels that are all text start with a header
}

// An Option sets part of Options.
type Option func(*Options)

// Gather applies the options in order.
func Gather(options []Option) Options {
	var o Options
	for _, set := range options {
		set(&o)
	}
	return o
}

// A Row is a line of a file or sheet.
type Row struct {
	Number int // from 1
	Cells  []string
}

// cell returns the cell in a column, without the spaces around it.
func (r Row) cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column])
}

// filled lists the columns that hold something.
func (r Row) filled() []int {
	columns := make([]int, 0, len(r.Cells))
	for column := range r.Cells {
		if r.cell(column) != "" {
			columns = append(columns, column)
		}
	}
	return columns
}

// Blank reports whether the row holds nothing but spaces.
func (r Row) Blank() bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// A Source yields the rows of a table.
type Source struct {
	// Next returns io.EOF after the last row. It may reuse the slice of cells.
	Next func() (Row, error)
	// IsText tells typed text from a stored number. It is nil if all is text.
	IsText func(row, column int) bool
	// PointInDoubt says that 1.234 needs another number to show the decimal mark.
	PointInDoubt bool

	text *cursor // what Next reads, if it is text
}

// A Table is the examples that were read.
type Table struct {
	Values     []float64 // row by row
	Columns    []string
	Labels     []float64
	Label      string
	LabelNames []string
	HasHeader  bool
	Rows       []int // the number in the file of each example's row
}

// Matrix returns the features, without copying them.
func (t *Table) Matrix() *mat.Dense { return mat.NewDense(len(t.Rows), len(t.Columns), t.Values) }

// ErrEmpty is the error for a table without a single example.
var ErrEmpty = errors.New("there are no rows of data")

// Read reads all the rows of source.
func Read(source Source, options Options) (*Table, error) {
	if m := options.DecimalMark; m != 0 && m != '.' && m != ',' {
		return nil, fmt.Errorf("the decimal mark must be '.' or ',', not %q", m)
	}
	sample, err := Sample(source.Next)
	if err != nil {
		return nil, err
	}
	l, examples, err := findLayout(sample, options)
	if err != nil {
		return nil, err
	}
	b := newBuilder(l, source, options, len(examples))
	for _, row := range examples {
		if err := b.add(row); err != nil {
			return nil, err
		}
	}
	plain := source.text != nil && l.isPlain()
	for {
		if plain {
			b.addPlainLines(source.text)
		}
		row, err := source.Next()
		if errors.Is(err, io.EOF) {
			return b.finish()
		}
		if err == nil && !row.Blank() {
			err = b.add(row)
		}
		if err != nil {
			return nil, err
		}
	}
}

// Sample returns the first rows that are not blank: enough to see past any
// titles, and fewer of a very wide table. With an error come the rows before it.
func Sample(next func() (Row, error)) (rows []Row, err error) {
	const mostRows, mostWithValues, mostCells = 100, 12, 4 * MaxColumns
	for withValues, cells := 0, 0; len(rows) < mostRows && withValues < mostWithValues && cells < mostCells; {
		row, err := next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return rows, err
		}
		if !row.Blank() {
			rows = append(rows, Row{row.Number, slices.Clone(row.Cells)})
			cells += len(row.Cells)
			if hasValue(row) {
				withValues++
			}
		}
	}
	return rows, nil
}
