package nn

import (
	"fmt"

	"example.com/lectern/nn/internal/kernel"
	"gonum.org/v1/gonum/mat"
)

// Classes returns the class of each row of outputs or one-hot targets: the
// column of its largest value, the first if several tie. A single column gives
// class 1 from 0.5 upwards and class 0 below.
func Classes(m mat.Matrix) []int {
	rows := mustView("the matrix", m)
	must(checkFinite("the matrix", rows))
	return classes(rows, 0.5)
}

func classes(m kernel.Matrix, threshold float64) []int {
	classes := make([]int, m.Rows)
	for i := range classes {
		classes[i] = class(m.Row(i), threshold)
	}
	return classes
}

func class(row []float64, threshold float64) int {
	if len(row) == 1 && row[0] >= threshold {
		return 1
	}
	return argMax(row)
}

func argMax(values []float64) int {
	best := 0
	for j, v := range values {
		if v > values[best] {
			best = j
		}
	}
	return best
}

// Accuracy returns the share of predictions that are right.
func Accuracy[T comparable](predicted, actual []T) float64 {
	wrong := len(Mistakes(predicted, actual))
	return float64(len(actual)-wrong) / float64(len(actual))
}

// Mistakes returns the indices of the predictions that are wrong.
func Mistakes[T comparable](predicted, actual []T) []int {
	checkPredictions(len(predicted), len(actual))
	var wrong []int
	for i := range actual {
		if predicted[i] != actual[i] {
			wrong = append(wrong, i)
		}
	}
	return wrong
}

// Confusion counts the examples of each actual class (the row) by their
// predicted class (the column). Classes run from 0 to classes − 1.
func Confusion(predicted, actual []int, classes int) *mat.Dense {
	checkPredictions(len(predicted), len(actual))
	for i, a := range actual {
		if p := predicted[i]; min(a, p) < 0 || max(a, p) >= classes {
			panic(fmt.Errorf("nn: example %d has class %d and prediction %d, but %d classes run from 0 to %d", i, a, p, classes, classes-1))
		}
	}
	counts := mat.NewDense(classes, classes, nil)
	for i, a := range actual {
		counts.RawRowView(a)[predicted[i]]++
	}
	return counts
}

func checkPredictions(predicted, actual int) {
	if predicted != actual || actual == 0 {
		panic(fmt.Errorf("nn: there are %d predictions and %d labels; each label needs one, and there must be some", predicted, actual))
	}
}
