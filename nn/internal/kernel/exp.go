package kernel

import "math"

const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
	rounder = 0x1.8p52 + 1023
)

var taylor = [...]float64{1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1}

// reduce writes eˣ as (1 + q)·scale, where scale is a power of two.
func reduce(x float64) (q, scale float64) {
	x = min(max(x, -709), 710)
	t := math.FMA(x, math.Log2E, rounder)
	k := t - rounder
	r := math.FMA(k, -ln2Low, math.FMA(k, -ln2High, x))
	q = taylor[0]
	for _, c := range taylor[1:] {
		q = math.FMA(q, r, c)
	}
	return float64(q * r), math.Float64frombits(math.Float64bits(t) << 52)
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	q, scale := reduce(x)
	return float64((1 + q) * scale)
}

// Expm1 returns eˣ − 1.
func Expm1(x float64) float64 {
	q, scale := reduce(x)
	return math.FMA(q, scale, scale-1)
}

// Log returns the natural logarithm of a positive x that is not subnormal.
func Log(x float64) float64 {
	if !(x >= 0x1p-1022 && x <= math.MaxFloat64) {
		return math.Log(x)
	}
	// x = 2ᵏ·m with m from √½ to √2, and ln m = 2·(s + s³/3 + s⁵/5 + …) for s = (m − 1)/(m + 1).
	const sqrtHalfBits = 0x3FE6A09E667F3BCD
	k := int64(math.Float64bits(x)-sqrtHalfBits) >> 52
	m := math.Float64frombits(math.Float64bits(x) - uint64(k)<<52)
	s := (m - 1) / (m + 1)
	s2, p := float64(s*s), 2.0/21
	for _, c := range [...]float64{2.0 / 19, 2.0 / 17, 2.0 / 15, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2} {
		p = math.FMA(p, s2, c)
	}
	return math.FMA(float64(k), math.Ln2, s*p)
}
