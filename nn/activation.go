package nn

import (
	"errors"

	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

// An Activation turns a layer's weighted sums z into its outputs a. Each slice
// holds one example. For a function of one number, [NewActivation] is simpler
// than writing these methods. An activation of your own is called from one
// goroutine at a time.
type Activation interface {
	// Name identifies the activation in messages and in saved models.
	Name() string
	// Forward sets a to f(z).
	Forward(a, z []float64)
	// Backward turns delta from ∂L/∂a into ∂L/∂z, in place.
	Backward(delta, z, a []float64)
}

// Sigmoid squashes z into the range from 0 to 1.
//
//	σ(z) = 1 / (1 + e⁻ᶻ)    σ′(z) = a·(1 − a)
var Sigmoid = &Elementwise{
	name:  "sigmoid",
	f:     func(z float64) float64 { return 1 / (1 + portable.Exp(-z)) },
	slope: func(_, a float64) float64 { return a * (1 - a) },
	twin:  kernel.Sigmoid,
}

// Tanh squashes z into the range from −1 to 1.
//
//	tanh(z) = (e²ᶻ − 1) / (e²ᶻ + 1)    tanh′(z) = 1 − a²
var Tanh = &Elementwise{
	name: "tanh",
	f: func(z float64) float64 {
		e := portable.Expm1(min(2*z, 40)) // past 40 the result rounds to 1
		return e / (e + 2)
	},
	slope: func(_, a float64) float64 { return 1 - float64(a*a) },
	twin:  kernel.Tanh,
}

// ReLU passes a positive z and stops a negative one.
//
//	relu(z) = max(0, z)    relu′(z) = 1 if z > 0, else 0
var ReLU = &Elementwise{
	name: "relu",
	f:    func(z float64) float64 { return max(0, z) },
	slope: func(z, _ float64) float64 {
		if z > 0 {
			return 1
		}
		return 0
	},
	twin: kernel.ReLU,
}

// Swish is a smooth relative of ReLU.
//
//	swish(z) = z·σ(z)    swish′(z) = a + σ(z)·(1 − a)
var Swish = &Elementwise{
	name:  "swish",
	f:     func(z float64) float64 { return z * Sigmoid.f(z) },
	slope: func(z, a float64) float64 { return a + float64(Sigmoid.f(z)*(1-a)) },
	twin:  kernel.Swish,
}

// Linear leaves z as it is.
var Linear = &Elementwise{
	name:  "linear",
	f:     func(z float64) float64 { return z },
	slope: func(_, _ float64) float64 { return 1 },
	twin:  kernel.Linear,
}

// An Elementwise activation applies one function to each unit.
type Elementwise struct {
	name  string
	f     func(z float64) float64
	slope func(z, a float64) float64 // f′(z), given a = f(z)
	twin  kernel.Curve               // the same bits from vector instructions
}

// NewActivation makes an activation from a function and its derivative.
func NewActivation(name string, f, slope func(z float64) float64) *Elementwise {
	if f == nil || slope == nil {
		panic(errors.New("nn: NewActivation needs both a function and its slope"))
	}
	return &Elementwise{name: name, f: f, slope: func(z, _ float64) float64 { return slope(z) }}
}

// At returns f(z).
func (e *Elementwise) At(z float64) float64 { return e.f(z) }

// Slope returns f′(z).
func (e *Elementwise) Slope(z float64) float64 { return e.slope(z, e.f(z)) }

// Name returns the activation's name, such as "sigmoid".
func (e *Elementwise) Name() string { return e.name }

func (e *Elementwise) String() string { return e.name }

// Forward sets a to f(z).
func (e *Elementwise) Forward(a, z []float64) {
	checkLengths("a", a, "z", z)
	if e.twin.Forward(a, z) {
		return
	}
	for j := range z {
		a[j] = e.f(z[j])
	}
}

// Backward multiplies delta by f′(z).
func (e *Elementwise) Backward(delta, z, a []float64) {
	checkLengths("delta", delta, "z", z)
	checkLengths("a", a, "z", z)
	if e.twin.Backward(delta, z, a) {
		return
	}
	for j := range delta {
		delta[j] *= e.slope(z[j], a[j])
	}
}
