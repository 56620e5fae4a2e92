package paint

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestSimplifyKeepsSpikes(t *testing.T) {
	points := make([]vg.Point, 100000)
	for i := range points {
		points[i] = Pt(vg.Length(i)/200, 50)
	}
	points[31415].Y, points[31416].Y = 90, 3
	simple := Simplify(points)
	if len(simple) > 100 || !slices.Contains(simple, points[31415]) || !slices.Contains(simple, points[31416]) {
		t.Errorf("simplified to %v", simple)
	}
}

func TestClipBreaksAtEdgesAndNaN(t *testing.T) {
	got := Clip(vg.Rectangle{Max: Pt(10, 10)}, []vg.Point{Pt(-10, 5), Pt(2, 5), Pt(2, 15), Pt(4, 15), Pt(4, 5), Pt(5, vg.Length(math.NaN())), Pt(6, 6)})
	want := [][]vg.Point{{Pt(0, 5), Pt(2, 5), Pt(2, 10)}, {Pt(4, 10), Pt(4, 5)}, {Pt(6, 6)}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
