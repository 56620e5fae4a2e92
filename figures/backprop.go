package figures

import (
	"fmt"
	"slices"
	"strings"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
)

// Backprop steps through one example: each neuron's activation, then with Deltas
// each neuron's delta from the output back, then with Gradients and Updated each
// layer's. The captions do the arithmetic. The still has every activation and delta.
func Backprop(n Net) *Sequence {
	v, err := n.values()
	if err == nil && v.activations == nil {
		err = fmt.Errorf("there are no Activations")
	} else if err == nil && slices.Max(v.sizes) > mostUnits {
		err = fmt.Errorf("a layer has %d units, but at most %d can be shown one by one", slices.Max(v.sizes), mostUnits)
	}
	if err != nil {
		return &Sequence{err: fmt.Errorf("figures.Backprop: %w", err)}
	}
	s := new(Sequence)
	add := func(at *stage, caption string) { s.Add(&Figure{body: &network{v, at}}, caption) }
	last := len(v.sizes) - 1
	add(&stage{forward, unit{0, wholeColumn}}, "The example enters: "+numbers(v.activations[0])+".")
	for column := 1; column <= last; column++ {
		for i := range v.sizes[column] {
			add(&stage{forward, unit{column, i}}, v.forwardCaption(unit{column, i}))
		}
	}
	for column := last; column >= 1 && v.deltas != nil; column-- {
		for i := range v.sizes[column] {
			add(&stage{backward, unit{column, i}}, v.backwardCaption(unit{column, i}))
		}
	}
	for column := 1; column <= last && v.gradients != nil; column++ {
		add(&stage{gradient, unit{column, wholeColumn}}, fmt.Sprintf(
			"Gradients of layer %d: each is the output on its left times the δ on its right.", column))
	}
	s.Still(s.Len())
	add(&stage{summary, unit{0, wholeColumn}}, "The whole pass, with the weights that it used.")
	for column := 1; column <= last && v.updated != nil; column++ {
		add(&stage{update, unit{column, wholeColumn}}, fmt.Sprintf(
			"Update of layer %d: each weight takes a small step against its gradient.", column))
	}
	return s
}

func numbers(values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = scale.Number(v, 3)
	}
	return strings.Join(texts, ", ")
}

// weightedSum writes out the sum of the products and of any further terms, with its value.
func weightedSum(as, bs []float64, more ...float64) string {
	term := func(v float64) string {
		if v < 0 {
			return "(" + scale.Number(v, 3) + ")"
		}
		return scale.Number(v, 3)
	}
	var terms []string
	sum := 0.0
	for i, a := range as {
		terms, sum = append(terms, term(a)+" × "+term(bs[i])), sum+a*bs[i]
	}
	for _, v := range more {
		terms, sum = append(terms, term(v)), sum+v
	}
	return strings.Join(terms, " + ") + " = " + scale.Number(sum, 3)
}

func (v *netValues) forwardCaption(u unit) string {
	var bias []float64
	if l := u.column - 1; v.biases != nil && len(v.biases[l]) > 0 {
		bias = v.biases[l][u.index : u.index+1]
	}
	return fmt.Sprintf("Forward, layer %d, neuron %d: the sum is %s, and its output is %s.", u.column, u.index+1,
		weightedSum(v.activations[u.column-1], v.weights[u.column-1].column(u.index), bias...), scale.Number(v.activations[u.column][u.index], 3))
}

func (v *netValues) backwardCaption(u unit) string {
	delta := scale.Number(v.deltas[u.column-1][u.index], 3)
	if u.column == len(v.sizes)-1 {
		return fmt.Sprintf("Backward, layer %d, neuron %d: the loss's slope times the activation's gives δ = %s.", u.column, u.index+1, delta)
	}
	return fmt.Sprintf("Backward, layer %d, neuron %d: the weights bring back %s; times the activation's slope, δ = %s.",
		u.column, u.index+1, weightedSum(v.weights[u.column].row(u.index), v.deltas[u.column]), delta)
}

// stage is a moment of backpropagation. A nil stage shows everything.
type stage struct {
	pass  pass
	focus unit
}

type pass int

const (
	forward pass = iota
	backward
	gradient
	summary
	update
)

const wholeColumn = mostUnits

func (s *stage) onOneUnit() bool { return s != nil && s.focus.index != wholeColumn }

func (s *stage) hasActivation(u unit) bool {
	return s == nil || s.pass > forward || u.column < s.focus.column || u.column == s.focus.column && u.index <= s.focus.index
}

func (s *stage) hasDelta(u unit) bool {
	return s == nil || s.pass == gradient || s.pass == summary ||
		s.pass == backward && (u.column > s.focus.column || u.column == s.focus.column && u.index <= s.focus.index)
}

func (s *stage) hasGradients(v *netValues) bool {
	return v.gradients != nil && (s == nil || s.pass == gradient)
}

func (s *stage) focusHue(u unit) (paint.Color, bool) {
	if s != nil && s.pass == backward {
		return backwardHue, u == s.focus
	}
	return paint.Ink, s != nil && s.pass == forward && (u == s.focus || s.focus == unit{u.column, wholeColumn})
}

func (s *stage) involves(c connection) bool {
	switch {
	case s == nil || s.pass == summary:
		return true
	case s.pass == forward:
		return c.to == s.focus
	case s.pass == backward:
		return c.from == s.focus
	}
	return c.to.column == s.focus.column
}

// weightsOf returns the weights in force on a connection.
func (s *stage) weightsOf(v *netValues, c connection) []table {
	if s != nil && s.pass == update && c.to.column <= s.focus.column {
		return v.updated
	}
	return v.weights
}
