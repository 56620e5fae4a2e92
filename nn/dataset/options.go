package dataset

import "example.com/lectern/nn/dataset/internal/table"

// An Option tells [LoadCSV], or a loader of package xlsx, something that the
// file does not. With none, the label is the column called "label", "target" or
// "y", or else the last, and the others are the features.
//
// Options name a column by its header or, if there is no header, by its letter
// in a spreadsheet: "A", "B" and so on.
type Option = table.Option

// Label names the column that holds the labels.
func Label(column string) Option { return func(o *table.Options) { o.Label = column } }

// NoLabel says that every column is a feature.
func NoLabel() Option { return func(o *table.Options) { o.NoLabel = true } }

// Features names the columns to load, in order. The others, apart from the
// label, may hold anything.
func Features(columns ...string) Option { return func(o *table.Options) { o.Features = columns } }

// Header says whether the table has a header, for one whose names are numbers
// or whose first row only looks like a header.
func Header(present bool) Option { return func(o *table.Options) { o.Header = &present } }

// TextLabels reads every label as text, even "7" or "NA". Given names, it allows
// only those and numbers them in that order: pass the LabelNames of a training
// set to number a second file like it.
func TextLabels(names ...string) Option {
	return func(o *table.Options) { o.TextLabels, o.LabelNames = true, names }
}

// DecimalMark says whether '.' or ',' comes before the decimals, for a file in
// which a number such as 1,234 could be read either way.
func DecimalMark(mark rune) Option { return func(o *table.Options) { o.DecimalMark = mark } }
