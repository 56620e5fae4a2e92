package table

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A labelReader collects labels as text, since only the whole column tells
// whether they are numbers.
type labelReader struct {
	*layout
	codes    map[string]int // index into distinct
	distinct []label        // in order of appearance; numbers may repeat
	examples []int32        // index into distinct
	values   []float64      // of each distinct label, once finished
}

type label struct {
	text     string
	firstRow int
	count    int
}

func (r *labelReader) add(row Row) error {
	text := row.cell(r.label)
	code, seen := r.codes[text]
	if !seen {
		switch {
		case text == "":
			return r.errorAt(row.Number, r.label, errEmptyCell)
		case !utf8.ValidString(text):
			return r.errorAt(row.Number, r.label, notUTF8(text))
		case strings.ContainsAny(text, "\r\n"): // or the rows between two stray quotes would vanish
			return r.errorAt(row.Number, r.label, fmt.Errorf("%s runs over several lines; is a quotation mark astray?", quote(text)))
		case text == Date:
			return r.errorAt(row.Number, r.label, errDate)
		}
		code = r.introduce(strings.Clone(text), row.Number, true) // a slice would keep its whole line alive
	}
	r.record(code)
	return nil
}

// addPlain adds a label that needs no check: one met before, or a number.
func (r *labelReader) addPlain(text []byte, row int) bool {
	code, seen := r.codes[string(text)]
	if !seen {
		if _, length := scanNumber(text, '.'); length != len(text) {
			return false
		}
		// So many different numbers are measurements, not worth looking up again.
		const mostClasses = 1024
		code = r.introduce(string(text), row, len(r.codes) < mostClasses)
	}
	r.record(code)
	return true
}

func (r *labelReader) introduce(text string, row int, remember bool) (code int) {
	if remember {
		r.codes[text] = len(r.distinct)
	}
	r.distinct = append(r.distinct, label{text: text, firstRow: row})
	return len(r.distinct) - 1
}

func (r *labelReader) record(code int) {
	r.distinct[code].count++
	r.examples = append(r.examples, int32(code))
}

// finish gives each distinct label its number. The labels are numbers if at
// least half of them are, and the rest are then errors.
func (r *labelReader) finish(t *Table, numbers *numberReader, options Options) (err error) {
	r.values = make([]float64, len(r.distinct))
	numeric := 0
	for _, l := range r.distinct {
		if isNumber(l.text) {
			numeric += l.count
		}
	}
	if options.TextLabels || 2*numeric < len(r.examples) {
		return r.finishText(t, options)
	}
	for i, l := range r.distinct {
		if !isValue(l.text) {
			return r.mixed(l, "is not a number, unlike most labels", options)
		}
		if r.values[i], err = numbers.read(l.text, place{l.firstRow, r.label}, &r.values, i); err != nil {
			return err
		}
	}
	return nil
}

func (r *labelReader) mixed(l label, problem string, options Options) error {
	remedy := "if it is a class, pass dataset.TextLabels()"
	if r.header == nil && options.Header == nil && l == r.distinct[0] {
		remedy += "; if this row is the header, pass dataset.Header(true)"
	}
	return r.errorAt(l.firstRow, r.label, fmt.Errorf("%s %s; %s", quote(l.text), problem, remedy))
}

// expand gives each example the number of its label.
func (r *labelReader) expand(t *Table) {
	t.Labels = make([]float64, len(r.examples))
	for i, code := range r.examples {
		t.Labels[i] = r.values[code]
	}
}
