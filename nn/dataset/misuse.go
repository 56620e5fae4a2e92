package dataset

import (
	"fmt"
	"slices"

	"example.com/lectern/nn/dataset/internal/table"
)

// misuse reports a mistake in the calling code.
func misuse(format string, args ...any) {
	panic("dataset: " + fmt.Sprintf(format, args...))
}

// check catches a set whose fields were assigned values that do not agree.
func (s *Set) check() {
	rows, features := s.Dims()
	if s.Y != nil && len(s.Y) != rows {
		misuse("X has %s but Y has %s", table.Count(rows, "row"), table.Count(len(s.Y), "label"))
	}
	if len(s.Columns) > 0 && len(s.Columns) != features {
		misuse("X has %s but Columns has %s", table.Count(features, "column"), table.Count(len(s.Columns), "name"))
	}
}

func (s *Set) checkRow(i int) {
	if i < 0 || i >= s.Len() {
		misuse("there is no row %d in a set of %v; rows count from 0", i, s)
	}
}

func (s *Set) checkLabelled() {
	s.check()
	if s.Y == nil {
		misuse("the set has no labels")
	}
}

func (s *Set) checkImages() {
	if s.Width == 0 && s.Height == 0 {
		misuse("the examples are not images; give their size with AsImages(width, height)")
	}
	if _, features := s.Dims(); s.Width < 1 || s.Height < 1 || s.Width*s.Height != features {
		misuse("a set of %v cannot hold images of %d x %d pixels", s, s.Width, s.Height)
	}
}

// checkColumns catches columns that are not the wanted ones in the wanted order.
func (s *Set) checkColumns(want []string, owner string) {
	have := s.columnNames()
	if !slices.Equal(have, want) {
		misuse("the set has %s (%s) but %s has %d (%s)",
			table.Count(len(have), "column"), table.List(have), owner, len(want), table.List(want))
	}
}

func (s *Set) columnIndex(name string) int {
	names := s.columnNames()
	j := slices.Index(names, name)
	if j < 0 {
		misuse("there is no column %q; the features are %s", name, table.List(names))
	}
	return j
}
