package show

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
)

type checkRecorder struct {
	terminal
	ok      bool
	message string
}

func (r *checkRecorder) check(ok bool, message string) { r.ok, r.message = ok, message }

func TestComparingChecks(t *testing.T) {
	recorder := &checkRecorder{}
	defer func(before host) { current = before }(current)
	current = recorder
	square := mat.NewDense(2, 2, []float64{1, 2, 3, 4})
	for _, test := range []struct {
		got, want any
		tolerance float64
		failure   string
	}{
		{2, 2.0, 0, ""},
		{uint8(2), 3, 0, "f: got 2, want 3"},
		{int64(1<<62 + 1), 1 << 62, 0, "f: got 4611686018427387905, want 4611686018427387904"},
		{0.5, 0.75, 0.25, ""},
		{0.5, 0.76, 0.25, "f: got 0.5, want 0.76 within 0.25"},
		{math.NaN(), math.NaN(), 1, "f: got NaN, want NaN within 1"},
		{math.Inf(1), math.Inf(1), 0, ""},
		{"1", 1, 0, `f: got "1", want 1`},
		{struct{ A int }{1}, struct{ A int }{1}, 0, ""},
		{[2]float64{1, 2}, []int{1, 2}, 0, ""},
		{[]int(nil), []int{1}, 0, "f: got [], want [1]; the length is 0, not 1"},
		{make([]int, 9), []int{8: 1}, 0, "f: got [0 0 0 0 0 0 …], want [0 0 0 0 0 0 …]; at [8], 0 is not 1"},
		{*square, [][]float64{{1, 2}, {3, 4}}, 0, ""},
		{square, square.T(), 0.5, "f: got [[1 2] [3 4]], want [[1 3] [2 4]] within 0.5; at [0][1], 2 is not 3"},
		{square.ColView(0), square, 0, "f: got [[1] [3]], want [[1 2] [3 4]]; at [0], the length is 1, not 2"},
		{[]float64{1.0 / 3, 2.0 / 3}, []float64{1.0 / 3, 0.5}, 1e-9,
			"f: got [0.333333 0.666667], want [0.333333 0.5] within 1e-09; at [1], 0.666667 is not 0.5"},
		{1000000.5, 1000000, 0, "f: got 1.0000005e+06, want 1000000"},
		{(*mat.Dense)(nil), square, 0, "f: got <nil>, want [[1 2] [3 4]]"},
	} {
		CheckNear(test.got, test.want, test.tolerance, "f")
		if recorder.ok != (test.failure == "") || !recorder.ok && recorder.message != test.failure {
			t.Errorf("got %t, %q; want %q", recorder.ok, recorder.message, test.failure)
		}
	}
}
