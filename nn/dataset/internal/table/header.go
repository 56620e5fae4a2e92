package table

import (
	"fmt"
	"slices"
	"strconv"
)

// splitHeader divides the first rows into titles, which it leaves out, the
// header, if there is one, and examples. When in doubt it calls a row an
// example, so that a bad first example is reported instead of skipped.
func splitHeader(sample []Row, options Options) (header *Row, examples []Row, err error) {
	if len(sample) == 0 {
		return nil, nil, ErrEmpty
	}
	width := usualWidth(sample)
	if options.Header == nil || *options.Header {
		if at := findHeader(sample, width, options); at >= 0 {
			return &sample[at], sample[at+1:], nil
		}
	}
	for len(sample) > 1 && isLoneTitle(sample, width) {
		sample = sample[1:]
	}
	switch {
	case options.Header == nil && countsFromZero(sample[0]):
		return nil, nil, doubtfulHeader(sample[0].Number, "it counts up from 0")
	case options.Header != nil && *options.Header:
		return &sample[0], sample[1:], nil
	}
	return nil, sample, nil
}

// usualWidth returns the commonest number of filled cells in a row with data.
func usualWidth(sample []Row) (width int) {
	rowsOf := map[int]int{}
	for _, row := range sample {
		if n := len(row.filled()); hasValue(row) {
			rowsOf[n]++
			if rowsOf[n] > rowsOf[width] || rowsOf[n] == rowsOf[width] && n > width {
				width = n
			}
		}
	}
	if width == 0 {
		return len(sample[len(sample)-1].filled())
	}
	return width
}

// findHeader returns the index of the row of names above the data, or -1. Of
// several, it takes the widest; of those, the first after the last blank row.
func findHeader(sample []Row, width int, options Options) int {
	if options.OnlyLabel && !slices.ContainsFunc(sample, hasValue) {
		if options.WordsHaveHeader {
			return 0
		}
		return -1
	}
	header, widest := -1, min(width, 2)
	for i, row := range sample {
		filled := row.filled()
		if hasValue(row) {
			// A note such as "Year, 2024" may still be above a header.
			if header < 0 && len(filled) < width && (len(filled) == 1 || !isValue(row.cell(filled[0]))) {
				continue
			}
			break
		}
		afterBlank := i > 0 && row.Number > sample[i-1].Number+1
		if n := min(len(filled), width); n > widest || n == widest && (header < 0 || afterBlank) {
			header, widest = i, n
		}
	}
	return header
}

// isLoneTitle reports whether the first row is one cell of text that cannot be
// the label of an example whose features are missing.
func isLoneTitle(sample []Row, width int) bool {
	filled := sample[0].filled()
	if width < 2 || len(filled) != 1 || hasValue(sample[0]) {
		return false
	}
	column := filled[0]
	return !slices.ContainsFunc(sample[1:], func(row Row) bool { return row.cell(column) == sample[0].cell(column) })
}

// countsFromZero spots the header that pandas gives to unnamed columns.
func countsFromZero(row Row) bool {
	filled := row.filled()
	for i, column := range filled {
		if row.cell(column) != strconv.Itoa(i) {
			return i >= 3 && i == len(filled)-1 && !isValue(row.cell(column))
		}
	}
	return len(filled) >= 3
}

func doubtfulHeader(row int, reason string) error {
	return fmt.Errorf("row %d: this may be a header or an example, as %s; pass dataset.Header(true) or dataset.Header(false)", row, reason)
}

func hasValue(row Row) bool {
	for column := range row.Cells {
		if isValue(row.cell(column)) {
			return true
		}
	}
	return false
}

// HoldsData reports whether the rows hold any number, unlike a page of notes.
func HoldsData(sample []Row) bool { return slices.ContainsFunc(sample, hasValue) }
