package kernel

import (
	"math"

	"example.com/lectern/nn/internal/portable"
)

// The functions here that return a bool are vector twins of loops in package
// nn. They report false, having done nothing, if there are no vector
// instructions to use; the caller then runs its loop.

// A Curve names an activation that has a twin. The zero Curve has none.
type Curve int

// The activations that have twins.
const (
	Sigmoid Curve = iota + 1
	Tanh
	ReLU
	Swish
	Linear
)

func (c Curve) twins() (forward func(a, z []float64), backward func(delta, z, a []float64)) {
	switch c {
	case Sigmoid:
		return active.sigmoid, active.sigmoidBackward
	case Tanh:
		return active.tanh, active.tanhBackward
	case ReLU:
		return active.relu, active.reluBackward
	case Swish:
		return active.swish, active.swishBackward
	case Linear:
		return func(a, z []float64) { copy(a, z) }, func(_, _, _ []float64) {}
	}
	return nil, nil
}

// Forward sets a to f(z).
func (c Curve) Forward(a, z []float64) bool {
	forward, _ := c.twins()
	if forward != nil {
		forward(a, z[:len(a)])
	}
	return forward != nil
}

// Backward multiplies delta by f′(z).
func (c Curve) Backward(delta, z, a []float64) bool {
	_, backward := c.twins()
	if backward != nil {
		backward(delta, z[:len(delta)], a[:len(delta)])
	}
	return backward != nil
}

// Descend is the step of plain descent.
func Descend(w, grad []float64, rate float64) bool {
	if vectorized() {
		active.descend(w, grad[:len(w)], rate)
	}
	return vectorized()
}

// Momentum is the step of descent with momentum.
func Momentum(w, grad, v []float64, rate, beta float64) bool {
	if vectorized() {
		active.momentum(w, grad[:len(w)], v[:len(w)], rate, beta)
	}
	return vectorized()
}

// Adam is Adam's step, with its corrections already in rate and epsilon.
func Adam(w, grad, m, v []float64, rate, beta1, beta2, epsilon float64) bool {
	if vectorized() {
		active.adam(w, grad[:len(w)], m[:len(w)], v[:len(w)], rate, beta1, beta2, epsilon)
	}
	return vectorized()
}

// SigmoidCrossEntropy sets each of terms to the loss of one sigmoid output.
func SigmoidCrossEntropy(terms, z, a, y []float64) bool {
	if vectorized() {
		active.sigmoidCrossEntropy(terms, z[:len(terms)], a[:len(terms)], y[:len(terms)])
	}
	return vectorized()
}

// ExpAll replaces each value x by eˣ.
func ExpAll(values []float64) {
	if vectorized() {
		active.exp(values, values)
		return
	}
	for i, x := range values {
		values[i] = portable.Exp(x)
	}
}

// Multiply sets c to a ⊙ b.
func Multiply(c, a, b []float64) {
	a, b = a[:len(c)], b[:len(c)]
	if vectorized() {
		active.multiply(c, a, b)
		return
	}
	for i := range c {
		c[i] = a[i] * b[i]
	}
}

// Add adds each of values to sums.
func Add(sums, values []float64) {
	if Descend(sums, values, -1) { // a step at rate −1 is an exact addition
		return
	}
	for i := range sums {
		sums[i] += values[i]
	}
}

// Difference sets d to weight·(a − y).
func Difference(d, a, y []float64, weight float64) {
	a, y = a[:len(d)], y[:len(d)]
	if vectorized() {
		active.difference(d, a, y, weight)
		return
	}
	for i := range d {
		d[i] = weight * (a[i] - y[i])
	}
}

// Scale multiplies each value by a factor.
func Scale(values []float64, by float64) {
	if vectorized() {
		active.scale(values, by)
		return
	}
	for i := range values {
		values[i] *= by
	}
}

// DropoutMask sets a random share of mask to 0 and the rest to 1/(1 − share).
// The mask is the part, from index first, of a sequence that key chooses.
func DropoutMask(mask []float64, share float64, key, first uint64) {
	limit, kept := (share-0.5)*(1<<32), 1/(1-share)
	counter, salt := uint32(key)+uint32(first)*portable.Weyl, uint32(key>>32)
	if vectorized() {
		active.dropoutMask(mask, limit, kept, counter, salt)
		return
	}
	for i := range mask {
		mask[i] = 0
		if limit < float64(portable.Draw(counter, salt)) {
			mask[i] = kept
		}
		counter += portable.Weyl
	}
}

// FirstNotFinite returns the index of the first NaN or infinity, or −1.
func FirstNotFinite(values []float64) int {
	for i, v := range values {
		if !(math.Abs(v) <= math.MaxFloat64) {
			return i
		}
	}
	return -1
}
