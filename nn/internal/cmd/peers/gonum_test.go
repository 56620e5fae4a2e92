package main

import (
	"testing"

	"example.com/lectern/nn/internal/workload"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The two share no arithmetic, so this checks nn as well as that the race is fair.
func TestGonumLearnsTheSameWeights(t *testing.T) {
	for _, hidden := range []string{"sigmoid", "tanh", "relu"} {
		for _, examples := range []int{37, 2100} {
			w := workload.Workload{Examples: examples, Sizes: []int{70, 33, 9, 4}, Hidden: hidden, Epochs: 5}
			X, Y := w.Data()
			net, err := w.Run(X, Y)
			if err != nil {
				t.Fatal(err)
			}
			for i, l := range runGonum(w, X, Y).Layers {
				if !mat.EqualApprox(l.W, net.Layers[i].W, 1e-13) || !floats.EqualApprox(l.B, net.Layers[i].B, 1e-13) {
					t.Errorf("%s on %d examples: layer %d differs", hidden, examples, i)
				}
			}
		}
	}
}
