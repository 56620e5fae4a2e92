package table

import (
	"fmt"
	"strconv"
	"strings"
)

// LabelName is the name of a label's column that has no header.
const LabelName = "Y"

// FeatureNames names n columns that have no header.
func FeatureNames(n int) []string {
	names := make([]string, n)
	for j := range names {
		names[j] = "X" + strconv.Itoa(j)
	}
	return names
}

// Count writes "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List quotes the first few names for a message.
func List(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, quote(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}

// quote quotes the start of a cell for a message.
func quote(cell string) string {
	const most = 40
	if len(cell) > most {
		return fmt.Sprintf("%.*q...", most, cell)
	}
	return strconv.Quote(cell)
}

// Letter returns a spreadsheet's name for a column counted from 0.
func Letter(column int) string {
	last := string(rune('A' + column%26))
	if column < 26 {
		return last
	}
	return Letter(column/26-1) + last
}
