package paint

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// ClipSegment returns the part of the segment from a to b that lies in r.
// There is none if an end is NaN.
func ClipSegment(r vg.Rectangle, a, b vg.Point) (from, to vg.Point, ok bool) {
	if Contains(r, a) && Contains(r, b) {
		return a, b, true
	}
	d := b.Sub(a)
	if math.IsNaN(float64(d.X + d.Y)) {
		return a, b, false
	}
	enter, leave := vg.Length(0), vg.Length(1)
	for _, side := range [4][2]vg.Length{
		{-d.X, a.X - r.Min.X}, {d.X, r.Max.X - a.X}, {-d.Y, a.Y - r.Min.Y}, {d.Y, r.Max.Y - a.Y},
	} {
		switch outward, room := side[0], side[1]; {
		case outward < 0:
			enter = max(enter, room/outward)
		case outward > 0:
			leave = min(leave, room/outward)
		case room < 0:
			return a, b, false
		}
	}
	return a.Add(d.Scale(enter)), a.Add(d.Scale(leave)), enter < leave
}

// Clip splits a line into the runs that lie in r. A NaN breaks the line; a
// point between two breaks is a run of its own.
func Clip(r vg.Rectangle, points []vg.Point) [][]vg.Point {
	var runs [][]vg.Point
	kept := make([]vg.Point, 0, len(points))
	start := 0
	endRun := func() {
		if len(kept) > start {
			runs, start = append(runs, kept[start:len(kept):len(kept)]), len(kept)
		}
	}
	for i, p := range points {
		inside := Contains(r, p)
		if i > 0 && (!inside || len(kept) == start) {
			if from, to, ok := ClipSegment(r, points[i-1], p); ok {
				if len(kept) == start {
					kept = append(kept, from)
				}
				if !inside {
					kept = append(kept, to)
				}
			}
		}
		if inside {
			kept = append(kept, p)
		} else {
			endRun()
		}
	}
	endRun()
	return runs
}

// Simplify drops the points of a line that make no visible difference, keeping every spike.
func Simplify(points []vg.Point) []vg.Point { return straighten(envelope(points)) }

// envelope keeps the first, lowest, highest and last of consecutive points that share half a pixel's width.
func envelope(points []vg.Point) []vg.Point {
	var out []vg.Point
	for first := 0; first < len(points); {
		column := int(2 * points[first].X)
		low, high, last := first, first, first
		for last+1 < len(points) && int(2*points[last+1].X) == column {
			last++
			if points[last].Y < points[low].Y {
				low = last
			} else if points[last].Y > points[high].Y {
				high = last
			}
		}
		previous := -1
		for _, i := range [4]int{first, min(low, high), max(low, high), last} {
			if i != previous {
				out, previous = append(out, points[i]), i
			}
		}
		first = last + 1
	}
	return out
}

// straighten replaces points that lie along a chord by that chord, in place.
func straighten(points []vg.Point) []vg.Point {
	const tolerance, longest = 0.08, 48 // the limit on a chord's points keeps the time linear
	straight := func(run []vg.Point) bool {
		along, length := Direction(run[0], run[len(run)-1])
		for _, p := range run[1 : len(run)-1] {
			d := p.Sub(run[0])
			if t := d.Dot(along); t < 0 || t > length || math.Abs(float64(d.X*along.Y-d.Y*along.X)) > tolerance {
				return false
			}
		}
		return true
	}
	out := points[:0]
	for from := 0; from < len(points); {
		to := from + 1
		for to+1 < len(points) && to-from < longest && straight(points[from:to+2]) {
			to++
		}
		out, from = append(out, points[from]), to
	}
	return out
}
