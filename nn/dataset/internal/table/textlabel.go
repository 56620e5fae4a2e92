package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// finishText numbers the labels by name, and reports those that look like slips.
func (r *labelReader) finishText(t *Table, options Options) error {
	t.LabelNames = slices.Clone(options.LabelNames)
	if len(t.LabelNames) == 0 {
		for _, l := range r.distinct {
			t.LabelNames = append(t.LabelNames, l.text)
		}
		slices.Sort(t.LabelNames)
		t.LabelNames = slices.Compact(t.LabelNames)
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
			return r.mixed(l, "stands for a missing value", options)
		case !options.TextLabels && isNumber(l.text):
			return r.mixed(l, "is a number, unlike most labels", options)
		}
		r.values[i] = float64(index)
	}
	if r.header == nil && options.Header == nil && r.onlyFirstIsUnique() {
		return doubtfulHeader(r.distinct[0].firstRow, "no other row has the label "+quote(r.distinct[0].text))
	}
	if options.TextLabels {
		return nil
	}
	return r.checkSpelling(options)
}

// checkSpelling keeps "Setosa" or "setosa." from becoming a class beside
// "setosa". Single letters are exempt: sets of handwriting have both cases.
func (r *labelReader) checkSpelling(options Options) error {
	first := map[string]label{}
	for _, l := range r.distinct {
		key := strings.ToLower(strings.Join(strings.Fields(strings.TrimRight(l.text, ".")), " "))
		if earlier, ok := first[key]; ok && utf8.RuneCountInString(key) > 1 {
			return r.mixed(l, fmt.Sprintf("is spelled %s in row %d", quote(earlier.text), earlier.firstRow), options)
		}
		first[key] = l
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
