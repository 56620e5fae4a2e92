package nn

import (
	"slices"

	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

// A cross-entropy undoes the exponential in the activation before it. Taken
// together they are simpler, and stay exact where an output rounds to 0 or 1.
// Each function here sets every example's loss, and delta to weight·∂L/∂z.

// sigmoidCrossEntropy is BinaryCrossEntropy after Sigmoid.
//
//	L = Σ max(z, 0) − z·y − ln max(a, 1 − a)    ∂L/∂z = a − y
func sigmoidCrossEntropy(losses []float64, s *engine.Signals, Y kernel.Matrix, weight float64) {
	z, a, y := s.Z.Flat(), s.A.Flat(), Y.Flat()
	terms := s.Delta.Flat() // borrowed until the deltas go there
	if !kernel.SigmoidCrossEntropy(terms, z, a, y) {
		for j := range terms {
			terms[j] = max(z[j], 0) - float64(z[j]*y[j]) - portable.Log(max(a[j], 1-a[j]))
		}
	}
	for i := range losses {
		losses[i] = sum(terms[i*Y.Cols:][:Y.Cols])
	}
	kernel.Difference(s.Delta.Flat(), a, y, weight)
}

// softmaxCrossEntropy is CrossEntropy after Softmax. The largest output, which
// cannot round to 0, gives the logarithm of the others. One-hot targets have Σy = 1.
//
//	L = Σ y·(max z − z − ln max a)    ∂L/∂z = a·Σy − y
func softmaxCrossEntropy(losses []float64, s *engine.Signals, Y kernel.Matrix, weight float64) {
	for i := range losses {
		z, a, y, delta := s.Z.Row(i), s.A.Row(i), Y.Row(i), s.Delta.Row(i)
		largest, logLargest, total := slices.Max(z), portable.Log(slices.Max(a)), sum(y)
		loss := 0.0
		for j := range z {
			loss += float64(y[j] * (largest - z[j] - logLargest))
			delta[j] = weight * (float64(a[j]*total) - y[j])
		}
		losses[i] = loss
	}
}
