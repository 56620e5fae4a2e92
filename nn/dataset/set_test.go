package dataset_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"example.com/lectern/nn/dataset"
)

func parse(text string, options ...dataset.Option) *dataset.Set {
	return dataset.Must(dataset.ReadCSV("test", strings.NewReader(text), options...))
}

func TestSelecting(t *testing.T) {
	s := parse("a,b,y\n1,2,-1\n3,4,1\n5,6,1")
	none := s.Filter(func([]float64, float64) bool { return false })
	for want, got := range map[string]*dataset.Set{
		"[a b] y | [1 2] -1":                       s.Head(1),
		"[a b] y | [3 4] 1 | [5 6] 1":              s.Slice(1, 3).Head(9),
		"[a b] y | [5 6] 1 | [1 2] -1 | [5 6] 1":   s.Rows(2, 0, 2),
		"[b a] y | [2 1] -1 | [4 3] 1 | [6 5] 1":   s.Select("b", "a"),
		"[a b] y | [5 6] 1":                        s.Filter(func(x []float64, y float64) bool { return y == 1 && x[0] > 3 }),
		"[a b] y | [1 2] 1 | [3 4] -1 | [5 6] -1":  s.Relabel(map[float64]float64{-1: 1, 1: -1}),
		"[a b] y | [1 2] -1 | [3 4] 2 | [5 6] 3":   s.RelabelFunc(func(row int, y float64) float64 { return float64(row) + y }),
		"[a b] y | [3 4] 1 | [1 2] -1":             none.Concat(s.Rows(1), none, s.Head(1)),
		"[b] y":                                    dataset.FitScaler(s).Apply(none).Select("b"),
		"[X0 X1 X2] Y | [1 3 5] 0 | [2 4 6] 1":     dataset.New(s.X.T(), []float64{0, 1}),
		"[X0 X1] Y | [1 2] -1 | [3 4] 1 | [5 6] 1": (&dataset.Set{X: s.X, Y: s.Y, Label: "Y"}).Clone(),
	} {
		wantSet(t, got, want)
		if got.Len() > 0 {
			got.X.Zero()
			got.Y[0], got.Columns[0] = 9, "changed"
		}
	}
	wantSet(t, s, "[a b] y | [1 2] -1 | [3 4] 1 | [5 6] 1")
}

func TestSplitsKeepEveryExampleOnce(t *testing.T) {
	iris := dataset.Must(dataset.LoadCSV(irisPath))
	numbered := iris.RelabelFunc(func(row int, _ float64) float64 { return float64(row) })
	check := func(train, test *dataset.Set) {
		both := train.Concat(test)
		if test.Len() != 30 || !slices.Equal(slices.Sorted(slices.Values(both.Y)), numbered.Y) {
			t.Errorf("train %v, test %v", train.Y, test.Y)
		}
		for i, row := range both.Y {
			if !slices.Equal(both.Row(i), iris.Row(int(row))) {
				t.Errorf("row %v lost its label", row)
			}
		}
	}
	check(numbered.HoldOut(5))
	check(numbered.Split(0.2, 1))
	if slices.Equal(numbered.Shuffle(1).Y, numbered.Shuffle(2).Y) {
		t.Error("the seed makes no difference")
	}
}

func TestScaler(t *testing.T) {
	train, test := dataset.Must(dataset.LoadCSV(irisPath)).HoldOut(5)
	scaler := dataset.FitScaler(train)
	for _, name := range train.Columns {
		mean, std := stat.PopMeanStdDev(train.Column(name), nil)
		for i, z := range scaler.Apply(test).Column(name) {
			if want := (test.Column(name)[i] - mean) / std; math.Abs(z-want) > 1e-12 {
				t.Fatalf("%s, row %d: got %v, want %v", name, i, z, want)
			}
		}
	}
	// Three times 0.1, divided by 3, is not 0.1.
	constant := dataset.FitScaler(parse("0.1,1\n0.1,1\n0.1,1"))
	if z := constant.Transform(mat.NewDense(2, 1, []float64{0.1, 2.1})); z.At(0, 0) != 0 || z.At(1, 0) != 2 {
		t.Errorf("a constant column gave %v", mat.Formatted(z))
	}
}

func TestTextLabelsKeepTheirColumnsAcrossFiles(t *testing.T) {
	train := parse("1,dog\n2,cat\n3,eel")
	classes := train.Classes()
	targets := classes.OneHot(parse("1,eel\n2,dog"))
	if got := fmt.Sprint(targets.RawMatrix().Data, classes.DecodeNames(targets)); got != "[0 0 1 0 1 0] [eel dog]" {
		t.Errorf("got %s", got)
	}
	if test := parse("1,eel\n2,dog", dataset.TextLabels(train.LabelNames...)); !slices.Equal(test.Y, classes.Decode(targets)) {
		t.Errorf("labels %v, decoded %v", test.Y, classes.Decode(targets))
	}
}

func TestImages(t *testing.T) {
	s := parse("1,2,3,4,5,6,7").AsImages(3, 2)
	const columns = "[X0 X1 X2 X3 X4 X5] Y | "
	wantSet(t, s.Shift(-1, 1), columns+"[0 0 0 2 3 0] 7")
	wantSet(t, s.TransposeImages(), columns+"[1 4 2 5 3 6] 7")
	wantSet(t, s.WithShifts(1), columns+"[1 2 3 4 5 6] 7 | [2 3 0 5 6 0] 7 | [0 1 2 0 4 5] 7 | [4 5 6 0 0 0] 7 | [0 0 0 1 2 3] 7")
}

func TestMisuse(t *testing.T) {
	s := parse("a,b,y\n1,2,-1\n3,4,1\n5,6,1")
	for want, call := range map[string]func(){
		"no row 3 in a set of 3 examples":            func() { s.Rows(3) },
		"Slice(2, 9) is outside":                     func() { s.Slice(2, 9) },
		`no column "c"; the features are "a", "b"`:   func() { s.Select("c") },
		"HoldOut(5) on a set of 3 examples":          func() { s.HoldOut(5) },
		"a test fraction of 20":                      func() { s.Split(20, 1) },
		"X has 3 rows but Y has 1 label":             func() { dataset.New(s.X, []float64{1}) },
		`("b", "a") but the scaler has 2 ("a", "b")`: func() { dataset.FitScaler(s).Apply(s.Select("b", "a")) },
		`row 0 has the label "-1", which is not`:     func() { s.Rows(1).Classes().OneHot(s) },
		"outputs are 3 x 1 but there are 2 classes":  func() { s.Classes().Decode(s.Targets()) },
		"row 0 of the outputs holds NaN":             func() { s.Classes().Decode(mat.NewDense(1, 2, []float64{1, math.NaN()})) },
		`but another has the labels "cat"`:           func() { s.Concat(parse("a,b,y\n1,2,cat")) },
		"the examples are not images":                func() { s.Shift(1, 0) },
		"cannot hold images of 2 x 2":                func() { s.AsImages(2, 2) },
		"cannot be -1":                               func() { dataset.Moons(10, -1, 1) },
	} {
		func() {
			defer func() { wantError(t, fmt.Errorf("%v", recover()), want) }()
			call()
		}()
	}
}
