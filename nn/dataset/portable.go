package dataset

import (
	"math"
	"math/rand/v2"
)

// Go may fuse x*y + z into one operation with one rounding, and does on arm64,
// inside math.Sin and rand.NormFloat64 too. This file has the arithmetic that
// the package needs, in forms that round alike on every processor.

// product returns x*y. The conversion keeps it from fusing with a later sum.
func product(x, y float64) float64 { return float64(x * y) }

// onCircle returns the point at the given distance from the origin and the
// given angle, in whole turns.
func onCircle(radius, turns float64) (x, y float64) {
	angle := product(2*math.Pi, turns-math.Round(turns))
	square := product(angle, angle)
	// Taylor series, nested; 15 terms reach rounding error for |angle| <= π.
	cos, sinOverAngle := 1.0, 1.0
	for k := 30; k > 0; k -= 2 {
		cos = 1 - product(cos, square/float64(k*(k-1)))
		sinOverAngle = 1 - product(sinOverAngle, square/float64(k*(k+1)))
	}
	return product(radius, cos), product(radius, product(angle, sinOverAngle))
}

type random struct{ *rand.Rand }

func newRandom(seed uint64) random {
	// The second word keeps this stream apart from others made from the same seed.
	return random{rand.New(rand.NewPCG(seed, 0x64617461736574))}
}

// between returns a uniform number in [low, high).
func (r random) between(low, high float64) float64 {
	return low + product(high-low, r.Float64())
}

// bell returns a number close to normally distributed, with mean 0 and the
// given standard deviation: twelve uniform numbers add up to a variance of 1.
func (r random) bell(deviation float64) float64 {
	sum := 0.0
	for range 12 {
		sum += r.between(-0.5, 0.5)
	}
	return product(deviation, sum)
}
