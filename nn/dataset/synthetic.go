package dataset

import (
	"math"

	"example.com/lectern/nn/dataset/internal/table"
)

// XOR returns the four rows of the truth table of exclusive or, in 0s and 1s.
func XOR() *Set {
	return unnamed([]float64{0, 0, 0, 1, 1, 0, 1, 1}, []float64{0, 1, 1, 0}, 2)
}

// NoisyXOR returns n points in the square from -1 to 1, kept 0.1 from the axes.
// The label is 1 where the coordinates differ in sign and 0 where they agree.
// Each coordinate then moves by noise with the given standard deviation.
func NoisyXOR(n int, noise float64, seed uint64) *Set {
	return scatter(n, noise, seed, func(r random, label int, _ float64) (x, y float64) {
		x, y = r.between(0.1, 1), r.between(0.1, 1)
		if label == 1 {
			y = -y
		}
		if r.IntN(2) == 1 {
			return -x, -y
		}
		return x, y
	})
}

// Circle returns n points: a disc of radius 0.5, labelled 1, inside a ring from
// radius 0.7 to 1, labelled 0. Noise is as in [NoisyXOR].
func Circle(n int, noise float64, seed uint64) *Set {
	return scatter(n, noise, seed, func(r random, label int, _ float64) (x, y float64) {
		inner, outer := 0.7, 1.0
		if label == 1 {
			inner, outer = 0, 0.5
		}
		// A uniform square of the radius spreads the points evenly over the area.
		radius := math.Sqrt(r.between(product(inner, inner), product(outer, outer)))
		return onCircle(radius, r.between(0, 1))
	})
}

// Moons returns n points on two interlocking half circles of radius 1: an arch
// around (0, 0), labelled 0, and a bowl around (1, 0.5), labelled 1. Noise is as
// in [NoisyXOR].
func Moons(n int, noise float64, seed uint64) *Set {
	return scatter(n, noise, seed, func(_ random, label int, along float64) (x, y float64) {
		x, y = onCircle(1, product(0.5, along))
		if label == 1 {
			return 1 - x, 0.5 - y
		}
		return x, y
	})
}

// Spiral returns n points on two arms, labelled 0 and 1, that wind one and a
// half times from radius 0.1 to 1. Noise is as in [NoisyXOR]; neighbouring arms
// are 0.3 apart.
func Spiral(n int, noise float64, seed uint64) *Set {
	return scatter(n, noise, seed, func(_ random, label int, along float64) (x, y float64) {
		x, y = onCircle(0.1+product(0.9, along), product(1.5, along))
		if label == 1 {
			return -x, -y
		}
		return x, y
	})
}

// scatter makes two classes of equal size, in shuffled order so that any run of
// rows samples both. The points of a class get values of along that are evenly
// spaced from 0 to 1.
func scatter(n int, noise float64, seed uint64, place func(r random, label int, along float64) (x, y float64)) *Set {
	if n < 2 || !table.Fits(n, 2) {
		misuse("cannot make a set of %d points; choose from 2 to %d", n, table.MaxValues/2)
	}
	if !(noise >= 0) || math.IsInf(noise, 0) {
		misuse("noise is a standard deviation, such as 0.1, and cannot be %v", noise)
	}
	r := newRandom(seed)
	values, labels := make([]float64, 2*n), make([]float64, n)
	for i, row := range r.Perm(n) {
		label := i % 2
		inClass := (n + 1 - label) / 2
		x, y := place(r, label, float64(i/2)/float64(max(inClass-1, 1)))
		values[2*row], values[2*row+1] = x+r.bell(noise), y+r.bell(noise)
		labels[row] = float64(label)
	}
	return unnamed(values, labels, 2)
}
