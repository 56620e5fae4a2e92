package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A labelReader collects labels as text, since only the whole column tells
// whether they are numbers.
type labelReader struct {
	*layout
	codes    map[string]int // index into distinct
	distinct []label        // in order of appearance
	examples []int          // index into distinct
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
		case text == Date:
			return r.errorAt(row.Number, r.label, errDate)
		}
		text, code = strings.Clone(text), len(r.distinct) // a slice would keep its whole line alive
		r.codes[text], r.distinct = code, append(r.distinct, label{text: text, firstRow: row.Number})
	}
	r.distinct[code].count++
	r.examples = append(r.examples, code)
	return nil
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

func (r *labelReader) finishText(t *Table, options Options) error {
	t.LabelNames = slices.Clone(options.LabelNames)
	if len(t.LabelNames) == 0 {
		for _, l := range r.distinct {
			t.LabelNames = append(t.LabelNames, l.text)
		}
		slices.Sort(t.LabelNames)
	}
	indexOf := make(map[string]int, len(t.LabelNames))
	for i, name := range t.LabelNames {
		indexOf[name] = i
	}
	for i, l := range r.distinct {
		index, allowed := indexOf[l.text]
		switch {
		case !allowed:
			return r.errorAt(l.firstRow, r.label, fmt.Errorf("%s is not one of the labels %s", quote(l.text), List(t.LabelNames)))
		case !options.TextLabels && isMissing(l.text):
			return r.mixed(l, "marks a missing value", options)
		case !options.TextLabels && isNumber(l.text):
			return r.mixed(l, "is a number, unlike most labels", options)
		}
		r.values[i] = float64(index)
	}
	if r.header == nil && options.Header == nil && !options.OnlyLabel && r.onlyFirstIsUnique() {
		return doubtfulHeader(r.distinct[0].firstRow, "no other row has the label "+quote(r.distinct[0].text))
	}
	return nil
}

// onlyFirstIsUnique spots a header such as "400,410,420,class", whose other
// names pass for features.
func (r *labelReader) onlyFirstIsUnique() bool {
	const fewestRows = 10 // in a smaller table, a class of one is no surprise
	return len(r.examples) >= fewestRows && r.distinct[0].count == 1 &&
		!slices.ContainsFunc(r.distinct[1:], func(l label) bool { return l.count == 1 })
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
