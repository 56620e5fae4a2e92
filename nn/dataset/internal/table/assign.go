package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// assign chooses the label and the features.
func (l *layout) assign(options Options) (err error) {
	switch {
	case options.NoLabel && options.Label != "":
		return errors.New("the options Label and NoLabel contradict each other")
	case options.Label != "":
		if l.label, err = l.find(options.Label); err != nil {
			return err
		}
	case options.OnlyLabel && len(l.columns) > 1:
		return fmt.Errorf("there are %d columns; name the one with the labels with dataset.Label", len(l.columns))
	case !options.NoLabel:
		if l.label, err = l.likelyLabel(); err != nil {
			return err
		}
	}
	if options.OnlyLabel {
		return nil
	}
	for _, name := range options.Features {
		column, err := l.find(name)
		if err != nil {
			return err
		}
		if column == l.label {
			return fmt.Errorf("column %s cannot be both a feature and the label; name the label with dataset.Label", quote(name))
		}
		l.features = append(l.features, column)
	}
	if len(options.Features) > 0 {
		l.counter = none
		return nil
	}
	l.features = slices.DeleteFunc(slices.Clone(l.columns), func(column int) bool { return column == l.label })
	if len(l.features) == 0 {
		return errors.New("there is only one column, so no feature beside the label; if it is a feature, pass dataset.NoLabel()")
	}
	return l.checkDistinct(l.columns)
}

func (l *layout) find(name string) (int, error) {
	matches := slices.DeleteFunc(slices.Clone(l.columns), func(column int) bool { return l.names[column] != name })
	if len(matches) == 0 {
		return none, fmt.Errorf("there is no column %s; the columns are %s", quote(name), List(l.namesOf(l.columns)))
	}
	return matches[0], l.checkDistinct(matches)
}

func (l *layout) checkDistinct(columns []int) error {
	seen := map[string]int{}
	for _, column := range columns {
		if earlier, ok := seen[l.names[column]]; ok {
			return l.errorAt(l.header.Number, column, fmt.Errorf("column %s has the same name", Letter(earlier)))
		}
		seen[l.names[column]] = column
	}
	return nil
}

// likelyLabel returns the column whose name says that it is the label, or else
// the last. A name such as "class" may also be a feature's, so before the last
// column it settles nothing.
func (l *layout) likelyLabel() (int, error) {
	last := l.columns[len(l.columns)-1]
	if l.header == nil {
		return last, nil
	}
	isCalled := func(column int, names ...string) bool {
		return slices.Contains(names, strings.ToLower(l.names[column]))
	}
	yIsCoordinate := slices.ContainsFunc(l.columns, func(column int) bool { return isCalled(column, "x") })
	var sure, possible []int
	for _, column := range l.columns {
		if isCalled(column, "label", "labels", "target") || isCalled(column, "y") && !yIsCoordinate {
			sure, possible = append(sure, column), append(possible, column)
		} else if isCalled(column, "class", "species", "category", "digit") {
			possible = append(possible, column)
		}
	}
	switch {
	case len(sure) == 1 && !isCalled(sure[0], "y"):
		return sure[0], nil
	case len(possible) == 0 || slices.Contains(possible, last):
		return last, nil
	case len(sure) == 1:
		return sure[0], nil
	}
	return none, fmt.Errorf("the label may be any of the columns %s; choose with dataset.Label", List(l.namesOf(append(possible, last))))
}
