package table

import (
	"errors"
	"fmt"
	"strconv"
)

var errEmptyCell = errors.New("the value is missing")

// A builder adds examples to a table.
type builder struct {
	*layout
	table   Table
	options Options
	numbers numberReader
	labels  labelReader

	gaps        []int // columns inside the table that must stay empty
	firstNumber int   // in the counter's column
}

func newBuilder(l *layout, source Source, options Options, sampled int) *builder {
	b := &builder{layout: l, options: options}
	b.numbers = numberReader{layout: l, source: source, mark: byte(options.DecimalMark)}
	b.labels = labelReader{layout: l, codes: map[string]int{}}
	b.table.Columns, b.table.Label = l.namesOf(l.features), l.names[l.label]
	if b.table.HasHeader = l.header != nil; !b.table.HasHeader {
		b.table.Columns, b.table.Label = FeatureNames(len(l.features)), LabelName
	}
	if c := source.text; c != nil {
		// Lines may be blank, so reserve no more than the bytes could fill.
		rows := sampled + min(countLines(c.rest), len(c.rest)/(2*len(l.columns))) + 1
		rows = min(rows, MaxValues/len(l.features))
		b.table.Values, b.table.Rows = make([]float64, 0, rows*len(l.features)), make([]int, 0, rows)
		b.labels.examples = make([]int32, 0, rows)
	}
	if len(options.Features) == 0 {
		for column := range l.columns[len(l.columns)-1] {
			if l.names[column] == "" && column != l.counter {
				b.gaps = append(b.gaps, column)
			}
		}
	}
	return b
}

func (b *builder) add(row Row) error {
	if !Fits(len(b.table.Rows)+1, len(b.features)) {
		return fmt.Errorf("row %d: the table is %w", row.Number, ErrTooManyValues)
	}
	if err := b.checkShape(row); err != nil {
		return err
	}
	for _, column := range b.features {
		value, err := b.numbers.read(row.cell(column), place{row.Number, column}, &b.table.Values, len(b.table.Values))
		if err != nil {
			return b.hint(err)
		}
		b.table.Values = append(b.table.Values, value)
	}
	b.table.Rows = append(b.table.Rows, row.Number)
	if b.label == none {
		return nil
	}
	return b.labels.add(row)
}

// checkShape reports values that belong to no column, which is how a stray
// separator shows.
func (b *builder) checkShape(row Row) error {
	stray := func(column int) error {
		return b.errorAt(row.Number, column, fmt.Errorf("%s is outside the table's %s; name its column or remove it",
			quote(row.cell(column)), Count(len(b.columns), "column")))
	}
	for _, column := range b.gaps {
		if row.cell(column) != "" {
			return stray(column)
		}
	}
	for column := b.columns[len(b.columns)-1] + 1; column < len(row.Cells); column++ {
		if row.cell(column) != "" {
			return stray(column)
		}
	}
	if b.counter == none {
		return nil
	}
	// Row numbers, as pandas and R write them, are no feature. Anything else
	// might be one.
	if len(b.table.Rows) == 0 && row.cell(b.counter) == "1" {
		b.firstNumber = 1
	}
	if row.cell(b.counter) != strconv.Itoa(b.firstNumber+len(b.table.Rows)) {
		return b.errorAt(row.Number, b.counter,
			errors.New("this column has no name and does not count the rows; name it, or choose columns with dataset.Features"))
	}
	return nil
}

// hint adds the likely remedy to an error in the first example.
func (b *builder) hint(err error) error {
	if len(b.table.Rows) > 0 || !errors.Is(err, errNotNumber) {
		return err
	}
	if b.header == nil && b.options.Header == nil {
		return fmt.Errorf("%w; if this row is the header, pass dataset.Header(true)", err)
	}
	return fmt.Errorf("%w; if this column is no feature, see dataset.Label and dataset.Features", err)
}

func (b *builder) finish() (*Table, error) {
	if b.label != none {
		if err := b.labels.finish(&b.table, &b.numbers, b.options); err != nil {
			return nil, err
		}
	}
	if err := b.numbers.finish(); err != nil {
		return nil, err
	}
	if b.label != none {
		b.labels.expand(&b.table)
	}
	return &b.table, nil
}
