package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const none = -1

// A layout says what each column of a file is for.
type layout struct {
	header   *Row
	names    map[int]string // of the table's columns: from the header, or letters
	columns  []int          // the keys of names, in order
	features []int
	label    int // or none
	counter  int // an unnamed first column of row numbers, or none
}

// findLayout returns the layout of a table, and the examples among its first rows.
func findLayout(sample []Row, options Options) (*layout, []Row, error) {
	header, examples, err := splitHeader(sample, options)
	if err != nil {
		return nil, nil, err
	}
	if len(examples) == 0 {
		return nil, nil, ErrEmpty
	}
	l := &layout{header: header, names: map[int]string{}, label: none, counter: none}
	if header == nil {
		l.letterColumns(examples)
	} else if err := l.nameColumns(examples[0]); err != nil {
		return nil, nil, err
	}
	return l, examples, l.assign(options)
}

// letterColumns finds the columns of a table without a header: those filled in
// its first row or in half of all. A stray cell is then reported where it is.
func (l *layout) letterColumns(examples []Row) {
	rowsOf := map[int]int{}
	for i, row := range examples {
		for _, column := range row.filled() {
			rowsOf[column]++
			if (i == 0 || 2*rowsOf[column] >= len(examples)) && l.names[column] == "" {
				l.names[column], l.columns = Letter(column), append(l.columns, column)
			}
		}
	}
	slices.Sort(l.columns)
}

func (l *layout) nameColumns(first Row) error {
	l.columns = l.header.filled()
	for i, column := range l.columns {
		name := l.header.cell(column)
		if !utf8.ValidString(name) {
			return l.errorAt(l.header.Number, column, notUTF8(name))
		}
		if name == Date {
			return l.errorAt(l.header.Number, column, errDate)
		}
		if i == 0 {
			name = strings.TrimPrefix(name, "# ") // as numpy.savetxt writes a header
		}
		l.names[column] = name
	}
	if before := l.columns[0] - 1; before >= 0 && first.cell(before) != "" {
		l.counter = before
	}
	return nil
}

func (l *layout) namesOf(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = l.names[column]
	}
	return names
}

// errorAt says where in the file err is.
func (l *layout) errorAt(row, column int, err error) error {
	if name := l.names[column]; l.header != nil && name != "" {
		return fmt.Errorf("row %d, column %s (%s): %w", row, Letter(column), quote(name), err)
	}
	return fmt.Errorf("row %d, column %s: %w", row, Letter(column), err)
}

func notUTF8(text string) error {
	return fmt.Errorf(`%s is in an unknown encoding; save the file as "CSV UTF-8"`, quote(text))
}
