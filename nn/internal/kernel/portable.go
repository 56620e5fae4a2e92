// Package kernel does the arithmetic of package nn.
package kernel

import "math"

// A Worker holds one goroutine's scratch memory.
type Worker struct{}

// Affine sets z to x·w + bias.
func (*Worker) Affine(z, x, w Matrix, bias []float64) {
	for i := range z.Rows {
		clear(z.Row(i))
		copy(z.Row(i), bias)
		for k, v := range x.Row(i) {
			axpy(z.Row(i), v, w.Row(k))
		}
	}
}

// MulTransposed sets c to a·bᵀ.
func (*Worker) MulTransposed(c, a, b Matrix) {
	for i := range c.Rows {
		for j := range c.Cols {
			sum, row := 0.0, b.Row(j)
			for k, v := range a.Row(i) {
				sum = math.FMA(v, row[k], sum)
			}
			c.Row(i)[j] = sum
		}
	}
}

// AddGradient adds xᵀ·delta to dW.
func (*Worker) AddGradient(dW, x, delta Matrix) {
	for k := range x.Rows {
		for i, v := range x.Row(k) {
			axpy(dW.Row(i), v, delta.Row(k))
		}
	}
}

func axpy(y []float64, a float64, x []float64) {
	for j, v := range x {
		y[j] = math.FMA(a, v, y[j])
	}
}

// AddRows adds every row of m to sums.
func AddRows(sums []float64, m Matrix) {
	for i := range m.Rows {
		axpy(sums, 1, m.Row(i))
	}
}

// A Curve names an activation that has a vector version.
type Curve int

// The curves.
const (
	Sigmoid Curve = iota + 1
	Tanh
	ReLU
	Swish
	Linear
)

func (Curve) Forward(a, z []float64) bool                                 { return false }
func (Curve) Backward(delta, z, a []float64) bool                         { return false }
func Descend(w, g []float64, rate float64) bool                           { return false }
func Momentum(w, g, v []float64, rate, beta float64) bool                 { return false }
func Adam(w, g, m, v []float64, rate, beta1, beta2, epsilon float64) bool { return false }

func ExpAll(v []float64) {
	for i := range v {
		v[i] = Exp(v[i])
	}
}

func Multiply(c, a, b []float64) {
	for i := range c {
		c[i] = a[i] * b[i]
	}
}

func Scale(v []float64, by float64) {
	for i := range v {
		v[i] *= by
	}
}

func FirstNotFinite(values []float64) int {
	for i, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return i
		}
	}
	return -1
}

// Mix scrambles x with the finaliser of SplitMix64.
func Mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

func DropoutMask(mask []float64, share float64, key, first uint64) {
	limit, kept := uint32(share*(1<<32)), 1/(1-share)
	for i := range mask {
		h := (uint32(first)+uint32(i))*0x9E3779B1 + uint32(key)
		h = (h ^ h>>16) * 0x85EBCA6B
		h ^= uint32(key >> 32)
		h = (h ^ h>>13) * 0xC2B2AE35
		mask[i] = kept
		if h < limit {
			mask[i] = 0
		}
	}
}
