package table

import (
	"bytes"
	"slices"
)

// This file is the fast way through the lines that programs write. It accepts
// a line or leaves it, untouched, to the general code, and so has no errors and
// no rules of its own. FuzzCSV holds the two to the same results.

// isPlain reports whether the features and the label fill the columns in order.
func (l *layout) isPlain() bool {
	used := len(l.features)
	if l.label != none {
		used++
	}
	return used == len(l.columns) && l.columns[used-1] == used-1 && slices.IsSorted(l.features) &&
		len(slices.Compact(slices.Clone(l.features))) == len(l.features)
}

// addPlainLines adds examples until it meets a line that needs more care.
func (b *builder) addPlainLines(c *cursor) {
	t, features := &b.table, len(b.features)
	for len(t.Values)+features <= cap(t.Values) {
		values := t.Values[:len(t.Values)+features]
		label, length := scanLine(c.rest, c.separator, b.numbers.mark, values[len(t.Values):], b.label)
		if length == 0 || length > maxRowBytes/2 || b.label != none && !b.labels.addPlain(label, c.lines+1) {
			return
		}
		c.skipLine(length)
		t.Values, t.Rows = values, append(t.Rows, c.lines)
	}
}

// scanLine reads the features of the first line into values. It returns the
// label and the length of the line with its ending, or 0 if it is not plain.
func scanLine(text []byte, separator, mark byte, values []float64, labelColumn int) (label []byte, length int) {
	if mark == separator {
		mark = 0 // such numbers are quoted
	}
	at, columns := 0, len(values)
	if labelColumn != none {
		columns++
	}
	for column, feature := 0, 0; column < columns; column++ {
		if column > 0 {
			if at == len(text) || text[at] != separator {
				return nil, 0
			}
			at++
		}
		for at < len(text) && text[at] == ' ' && separator != '\t' {
			at++
		}
		var n int
		if column == labelColumn {
			label, n = scanLabel(text[at:], separator)
		} else {
			values[feature], n = scanNumber(text[at:], mark)
			feature++
		}
		if n == 0 {
			return nil, 0
		}
		at += n
	}
	if at < len(text) && text[at] == '\r' {
		at++
	}
	if at == len(text) || text[at] != '\n' {
		return nil, 0
	}
	return label, at + 1
}

func scanLabel(text []byte, separator byte) (label []byte, length int) {
	for length < len(text) && text[length] != separator && text[length] != '\n' && text[length] != '\r' {
		length++
	}
	label = text[:length]
	if length > 2 && label[0] == '"' && label[length-1] == '"' {
		label = label[1 : length-1]
	}
	if bytes.IndexByte(label, '"') >= 0 {
		return nil, 0
	}
	return label, length
}
