package nn

import (
	"errors"
	"fmt"

	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
)

// An objective is a loss attached to a network's output layer.
type objective struct {
	loss   Loss
	output Activation
	summed bool
	// joint, if not nil, handles the loss and the output's activation as one.
	joint func(losses []float64, s *engine.Signals, y kernel.Matrix, weight float64)
}

func newObjective(loss Loss, output Activation) (objective, error) {
	o := objective{loss: loss, output: output}
	if s, ok := loss.(summed); ok {
		o.loss, o.summed = s.Loss, true
	}
	switch {
	case loss == nil:
		return o, errors.New("nn: no loss is set; choose nn.SquaredError, nn.BinaryCrossEntropy or nn.CrossEntropy")
	case o.loss == BinaryCrossEntropy && output == Sigmoid:
		o.joint = sigmoidCrossEntropy
	case o.loss == CrossEntropy && output == Softmax:
		o.joint = softmaxCrossEntropy
	case o.loss == CrossEntropy && builtIn(output):
		return o, fmt.Errorf("nn: CrossEntropy needs outputs that add up to 1, but the output is %s; "+
			"use nn.Softmax there, or nn.BinaryCrossEntropy with nn.Sigmoid", output.Name())
	case o.loss == BinaryCrossEntropy && builtIn(output) && output != Softmax:
		return o, fmt.Errorf("nn: BinaryCrossEntropy needs outputs from 0 to 1, but the output is %s; use nn.Sigmoid there", output.Name())
	}
	return o, nil
}

// weight returns the share that one of so many examples has in the loss.
func (o *objective) weight(examples int) float64 {
	if o.summed {
		return 1
	}
	return 1 / float64(examples)
}

// start begins backpropagation: it sets each example's loss and the output layer's delta.
func (o *objective) start(losses []float64, s *engine.Signals, y kernel.Matrix, weight float64) {
	if o.joint != nil {
		o.joint(losses, s, y, weight)
		return
	}
	for i := range losses {
		losses[i] = o.loss.Value(s.A.Row(i), y.Row(i))
	}
	o.gradient(s.Delta, s.A, y, weight)
	multiplyBySlope(o.output, s)
}

// gradient sets grad to weight·∂L/∂A.
func (o *objective) gradient(grad, a, y kernel.Matrix, weight float64) {
	if o.loss == SquaredError {
		kernel.Difference(grad.Flat(), a.Flat(), y.Flat(), 2*weight)
		return
	}
	for i := range a.Rows {
		grad := grad.Row(i)
		clear(grad)
		o.loss.Gradient(grad, a.Row(i), y.Row(i))
		for j := range grad {
			grad[j] *= weight
		}
	}
}

func (o *objective) isCrossEntropy() bool {
	return o.loss == CrossEntropy || o.loss == BinaryCrossEntropy
}

// checkTargets refuses targets for which the loss has no minimum.
func (o *objective) checkTargets(name string, y kernel.Matrix) error {
	if !o.isCrossEntropy() {
		return checkFinite(name, y)
	}
	for i := range y.Rows {
		for j, target := range y.Row(i) {
			if !(0 <= target && target <= 1) {
				return fmt.Errorf("nn: %s is %v at row %d, column %d, but a cross-entropy needs targets from 0 to 1; "+
					"use 0 and 1 for two classes and one-hot rows for more", name, target, i, j)
			}
		}
	}
	return nil
}
