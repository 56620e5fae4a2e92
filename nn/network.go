package nn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
)

// A Network is a stack of layers, each feeding the next. Its fields may be
// read and changed freely between calls. Methods that do not train it are safe
// to call from several goroutines.
type Network struct {
	Layers []*Layer
}

// A Config describes a network with random weights.
type Config struct {
	Sizes    []int      // inputs, the units of each hidden layer, outputs: {2, 3, 1}
	Hidden   Activation // of the hidden layers; Sigmoid if nil
	Output   Activation // of the last layer; Sigmoid if nil
	NoBias   bool       // leave the biases out
	Dropout  float64    // of each hidden layer
	Init     Init       // draws the weights; if nil, He for ReLU and Swish layers and Glorot for others
	BiasInit Init       // draws the biases; they start at 0 if nil
	Seed     uint64     // chooses the weights
}

// New returns a network with random weights.
func New(c Config) *Network {
	if len(c.Sizes) < 2 || slices.Min(c.Sizes) < 1 {
		panic(fmt.Errorf("nn: Sizes is %v; it needs at least the numbers of inputs and outputs, all positive, as in []int{2, 3, 1}", c.Sizes))
	}
	r := newRand(c.Seed, weightStream)
	draw := func(init Init, values []float64, in, out int) {
		for i := range values {
			values[i] = init(r, in, out)
		}
	}
	n := &Network{}
	for i, out := range c.Sizes[1:] {
		in := c.Sizes[i]
		l := &Layer{W: mat.NewDense(in, out, nil), Activation: c.Hidden, Dropout: c.Dropout}
		if i == len(c.Sizes)-2 {
			l.Activation, l.Dropout = c.Output, 0
		}
		if l.Activation == nil {
			l.Activation = Sigmoid
		}
		draw(c.initFor(l.Activation), l.W.RawMatrix().Data, in, out)
		if !c.NoBias {
			l.B = make([]float64, out)
			if c.BiasInit != nil {
				draw(c.BiasInit, l.B, in, out)
			}
		}
		n.Layers = append(n.Layers, l)
	}
	must(n.check())
	return n
}

func (c Config) initFor(f Activation) Init {
	switch {
	case c.Init != nil:
		return c.Init
	case f == ReLU || f == Swish:
		return He
	}
	return Glorot
}

// FromLayers returns a network with given weights. It copies them, so training
// leaves the originals as they are.
func FromLayers(layers ...Layer) *Network {
	n := &Network{}
	for _, l := range layers {
		n.Layers = append(n.Layers, &l)
	}
	return n.Clone()
}

// Clone returns a copy that shares no weights with n.
func (n *Network) Clone() *Network {
	must(n.check())
	clone := &Network{}
	for _, l := range n.Layers {
		clone.Layers = append(clone.Layers, &Layer{mat.DenseCopyOf(l.W), slices.Clone(l.B), l.Activation, l.Dropout})
	}
	return clone
}

// Sizes returns the number of inputs, then each layer's number of units.
func (n *Network) Sizes() []int {
	must(n.check())
	sizes := []int{n.Layers[0].inputs()}
	for _, l := range n.Layers {
		sizes = append(sizes, l.outputs())
	}
	return sizes
}

// Parameters returns the number of weights and biases.
func (n *Network) Parameters() int {
	count := 0
	for _, l := range n.Layers {
		count += l.inputs()*l.outputs() + len(l.B)
	}
	return count
}

// String describes the network, as in "2 → 3 tanh → 1 sigmoid (13 parameters)".
func (n *Network) String() string {
	if err := n.check(); err != nil {
		return err.Error()
	}
	var b strings.Builder
	fmt.Fprint(&b, n.Layers[0].inputs())
	for _, l := range n.Layers {
		fmt.Fprintf(&b, " → %d %s", l.outputs(), cmp.Or(l.Activation.Name(), "unnamed"))
	}
	fmt.Fprintf(&b, " (%d parameters)", n.Parameters())
	return b.String()
}

func (n *Network) output() *Layer { return n.Layers[len(n.Layers)-1] }
func (l *Layer) inputs() int      { return l.W.RawMatrix().Rows }
func (l *Layer) outputs() int     { return l.W.RawMatrix().Cols }
