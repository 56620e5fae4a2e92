package nn

import (
	"slices"

	"example.com/lectern/nn/internal/engine"
	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

// forward sends the examples of p through the layers.
func (n *Network) forward(k *kernel.Worker, p *engine.Pass) {
	for i, l := range n.Layers {
		s := &p.Layers[i]
		l.forward(k, s)
		if s.DropsOut() {
			l.drop(s, portable.Mix(p.DropoutKey+uint64(i)), p.FirstExample)
		}
	}
}

// backward measures the outputs against y, and sends the deltas back through the layers.
func (n *Network) backward(k *kernel.Worker, p *engine.Pass, o *objective, y kernel.Matrix, weight float64) {
	o.start(p.Losses, p.Output(), y, weight)
	for i := len(n.Layers) - 2; i >= 0; i-- {
		n.Layers[i].backward(k, &p.Layers[i], n.Layers[i+1], p.Layers[i+1].Delta)
	}
}

// model hands the network to the engine. The objective is nil for prediction.
func (n *Network) model(o *objective) *engine.Model {
	m := &engine.Model{
		Layers:  make([]engine.Layer, len(n.Layers)),
		Forward: n.forward,
		Backward: func(k *kernel.Worker, p *engine.Pass, y kernel.Matrix, weight float64) {
			n.backward(k, p, o, y, weight)
		},
		// Code from outside the package is not asked to be safe on several goroutines.
		Shareable: (o == nil || o.loss == SquaredError || o.isCrossEntropy()) &&
			!slices.ContainsFunc(n.Layers, func(l *Layer) bool { return !builtIn(l.Activation) }),
	}
	n.showWeights(m)
	return m
}

// showWeights points m at the matrices that the layers have now.
func (n *Network) showWeights(m *engine.Model) {
	for i, l := range n.Layers {
		m.Layers[i] = engine.Layer{W: kernel.Of(l.W), B: l.B, DropsOut: l.Dropout > 0}
	}
}
