package dataset

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/lectern/nn/dataset/internal/table"
)

// LabelName returns the label y as text: its name, or the number written out.
func (s *Set) LabelName(y float64) string {
	if s.LabelNames == nil {
		return strconv.FormatFloat(y+0, 'f', -1, 64) // adding 0 turns -0 into 0
	}
	if y != math.Trunc(y) || y < 0 || y >= float64(len(s.LabelNames)) {
		misuse("%v is not an index into the label names %s", y, table.List(s.LabelNames))
	}
	return s.LabelNames[int(y)]
}

func (s *Set) labelKind() string {
	switch {
	case s.Y == nil:
		return "no labels"
	case s.LabelNames == nil:
		return "numbers for labels"
	}
	return "the labels " + table.List(s.LabelNames)
}

// Relabel replaces each label that is a key of changes and keeps the others:
// {-1: 0} turns labels of -1 and 1 into 0 and 1. The new labels have no names.
func (s *Set) Relabel(changes map[float64]float64) *Set {
	s.checkLabelled()
	return s.RelabelFunc(func(_ int, y float64) float64 {
		if changed, ok := changes[y]; ok {
			return changed
		}
		return y
	})
}

// RelabelFunc gives each example the label that f returns for its row and its
// present label (0 if there are no labels). The new labels have no names.
func (s *Set) RelabelFunc(f func(row int, y float64) float64) *Set {
	out := s.Clone()
	out.LabelNames = nil
	if out.Y == nil {
		out.Y = make([]float64, s.Len())
	}
	for row, y := range out.Y {
		out.Y[row] = f(row, y)
	}
	return out
}

// Classes records which output of a network stands for which label. Take it
// from the training set and use it for every other set, so that the columns
// keep their meaning when a set lacks a class.
type Classes struct {
	Labels []float64 // column j stands for Labels[j]
	Names  []string  // the same labels as text
}

// Classes returns the distinct labels of the set in ascending order.
func (s *Set) Classes() Classes {
	s.checkLabelled()
	distinct := map[float64]bool{}
	for row, y := range s.Y {
		if math.IsNaN(y) {
			misuse("the label of row %d is NaN", row)
		}
		distinct[y] = true
	}
	c := Classes{Labels: slices.Sorted(maps.Keys(distinct))}
	for _, y := range c.Labels {
		c.Names = append(c.Names, s.LabelName(y))
	}
	return c
}

// Len returns the number of classes.
func (c Classes) Len() int { return len(c.Labels) }

// Indices returns the column that stands for the label of each example of s.
// Text labels are matched by name, so s may come from another file.
func (c Classes) Indices(s *Set) []int {
	s.checkLabelled()
	columnOf := make(map[string]int, c.Len())
	for j, name := range c.Names {
		columnOf[name] = j
	}
	indices := make([]int, s.Len())
	for row, y := range s.Y {
		j, known := columnOf[s.LabelName(y)]
		if !known {
			misuse("row %d has the label %q, which is not among the classes %s", row, s.LabelName(y), table.List(c.Names))
		}
		indices[row] = j
	}
	return indices
}

// OneHot returns a matrix with a row for each example of s: 1 in the column of
// its label and 0 in the others.
func (c Classes) OneHot(s *Set) *mat.Dense {
	if !table.Fits(s.Len(), c.Len()) {
		misuse("OneHot: %d examples in %d classes are %v; are the labels measurements rather than classes?", s.Len(), c.Len(), table.ErrTooManyValues)
	}
	targets := dense(s.Len(), c.Len(), nil)
	for row, j := range c.Indices(s) {
		targets.Set(row, j, 1)
	}
	return targets
}

// Decode returns, for each row of a network's outputs, the label whose column
// is largest. The first wins a tie.
func (c Classes) Decode(outputs mat.Matrix) []float64 { return pickLargest(outputs, c.Labels) }

// DecodeNames is [Classes.Decode] with the labels as text.
func (c Classes) DecodeNames(outputs mat.Matrix) []string { return pickLargest(outputs, c.Names) }

func pickLargest[Label any](outputs mat.Matrix, labels []Label) []Label {
	rows, columns := outputs.Dims()
	if rows > 0 && columns != len(labels) {
		misuse("the outputs are %d x %d but there are %d classes; each needs a column", rows, columns, len(labels))
	}
	picked, scores := make([]Label, rows), make([]float64, columns)
	for row := range picked {
		if floats.HasNaN(mat.Row(scores, row, outputs)) {
			misuse("row %d of the outputs holds NaN, so no class is largest", row)
		}
		picked[row] = labels[floats.MaxIdx(scores)]
	}
	return picked
}
