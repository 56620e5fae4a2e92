package figures

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Net holds the values of a network on one example. All but Weights are optional.
// Layer l has Weights[l], Biases[l], Deltas[l], Gradients[l] and Updated[l], takes
// Activations[l] and gives Activations[l+1].
type Net struct {
	Weights     []mat.Matrix // inputs by outputs
	Biases      [][]float64  // nil for a layer without
	Activations [][]float64  // the input first, then each layer's output
	Deltas      [][]float64  // the loss's derivative by each neuron's weighted sum
	Gradients   []mat.Matrix // the loss's derivative by each weight
	Updated     []mat.Matrix // the weights after a step of descent, for Backprop

	Inputs, Outputs []string // names of the units; x₁, x₂, … and ŷ by default
	Layers          []string // headings, the input's first; "input", "hidden", "output" by default
}

// netValues is a checked copy of a Net.
type netValues struct {
	sizes                       []int
	weights, gradients, updated []table
	biases, activations, deltas [][]float64
	inputs, outputs, headings   []string
}

func (n Net) values() (*netValues, error) {
	if len(n.Weights) == 0 {
		return nil, fmt.Errorf("there are no Weights; for a network without values use Layers")
	}
	v := &netValues{inputs: slices.Clone(n.Inputs), outputs: slices.Clone(n.Outputs), headings: slices.Clone(n.Layers)}
	for l, m := range n.Weights {
		w := copyMatrix(m)
		if len(w.values) == 0 {
			return nil, fmt.Errorf("the matrix Weights[%d] is empty", l)
		}
		if l == 0 {
			v.sizes = []int{w.rows}
		} else if w.rows != v.sizes[l] {
			return nil, fmt.Errorf("the matrix Weights[%d] is %d×%d but Weights[%d] is %d×%d; each must be inputs by outputs",
				l-1, v.sizes[l-1], v.sizes[l], l, w.rows, w.columns)
		}
		v.weights, v.sizes = append(v.weights, w), append(v.sizes, w.columns)
	}
	var c netChecker
	v.biases = c.vectors("Biases", n.Biases, v.sizes[1:], true)
	v.activations = c.vectors("Activations", n.Activations, v.sizes, false)
	v.deltas = c.vectors("Deltas", n.Deltas, v.sizes[1:], false)
	v.gradients = c.matrices("Gradients", n.Gradients, v.weights)
	v.updated = c.matrices("Updated", n.Updated, v.weights)
	c.optional("Inputs", len(n.Inputs), v.sizes[0])
	c.optional("Outputs", len(n.Outputs), v.sizes[len(v.sizes)-1])
	c.optional("Layers", len(n.Layers), len(v.sizes))
	return v, c.err
}

// netChecker copies the fields of a Net and keeps the first mismatch.
type netChecker struct{ err error }

func (c *netChecker) length(name string, have, want int) bool {
	if have != want && c.err == nil {
		c.err = fmt.Errorf("%s has length %d, but the weights call for %d", name, have, want)
	}
	return have == want
}

// optional reports whether a field is given, with the right length.
func (c *netChecker) optional(name string, have, want int) bool {
	return have > 0 && c.length(name, have, want)
}

func (c *netChecker) vectors(name string, vectors [][]float64, sizes []int, mayBeEmpty bool) (copies [][]float64) {
	if !c.optional(name, len(vectors), len(sizes)) {
		return nil
	}
	for l, vector := range vectors {
		if len(vector) > 0 || !mayBeEmpty {
			c.length(fmt.Sprintf("%s[%d]", name, l), len(vector), sizes[l])
		}
		copies = append(copies, slices.Clone(vector))
	}
	return copies
}

func (c *netChecker) matrices(name string, matrices []mat.Matrix, like []table) (copies []table) {
	if !c.optional(name, len(matrices), len(like)) {
		return nil
	}
	for l, m := range matrices {
		t := copyMatrix(m)
		if (t.rows != like[l].rows || t.columns != like[l].columns) && c.err == nil {
			c.err = fmt.Errorf("%s[%d] is %d×%d but Weights[%[2]d] is %[5]d×%d", name, l, t.rows, t.columns, like[l].rows, like[l].columns)
		}
		copies = append(copies, t)
	}
	return copies
}

// Layers draws a fully connected network with so many inputs, units in each
// hidden layer, and outputs. A large layer is shortened.
func Layers(sizes ...int) *Figure {
	if len(sizes) < 2 || slices.Min(sizes) < 1 {
		return failed("Layers: sizes %v, but there must be two or more, each at least 1", sizes)
	}
	return &Figure{body: &network{netValues: &netValues{sizes: slices.Clone(sizes)}}}
}

// Network draws a network with its values: activations in the units, weights as
// the colour and width of the connections, and where there is room, the weights,
// gradients, biases and deltas as numbers.
func Network(n Net) *Figure {
	values, err := n.values()
	if err != nil {
		return failed("Network: %w", err)
	}
	return &Figure{body: &network{netValues: values}}
}

// nameOutputs replaces the body, which clones and frames share.
func (f *Figure) nameOutputs(n *network, names []string) *Figure {
	if outputs := n.sizes[len(n.sizes)-1]; len(names) != outputs {
		return f.fail("Names: %d names for %d outputs", len(names), outputs)
	}
	values := *n.netValues
	values.outputs = slices.Clone(names)
	f.body = &network{netValues: &values, stage: n.stage}
	return f
}
