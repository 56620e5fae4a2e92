package figures

import (
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// Unit describes one neuron. What has no values is drawn with symbols, so the
// zero Unit is the general neuron with inputs x₁, x₂, x₃.
type Unit struct {
	Inputs, Weights []float64
	Bias            float64
	NoBias          bool
	Activation      func(float64) float64 // drawn as a small graph

	Name       string   // of the activation, such as "sign"
	InputNames []string // x₁, x₂, … by default; without values, they set the number of inputs
	OutputName string   // a by default
}

// Neuron draws the flow from inputs through weights, their sum z and the
// activation to the output, working out the values that it can.
func Neuron(u Unit) *Figure {
	count := max(len(u.Inputs), len(u.Weights), len(u.InputNames))
	if count == 0 {
		count = 3
	}
	for _, n := range []int{len(u.Inputs), len(u.Weights), len(u.InputNames)} {
		if n != 0 && n != count {
			return failed("Neuron: %d Inputs, %d Weights and %d InputNames; those given must be as many", len(u.Inputs), len(u.Weights), len(u.InputNames))
		}
	}
	if count > mostUnits {
		return failed("Neuron: %d inputs, but at most %d can be shown", count, mostUnits)
	}
	n := &neuron{function: u.Name, sumText: "z", output: neuronPort{name: u.OutputName}, sum: math.NaN()}
	if n.output.name == "" {
		n.output.name = "a"
	}
	sum := 0.0
	for i := range count {
		number := scale.Subscript(i + 1)
		port := neuronPort{name: "x" + number, weightText: "w" + number}
		if len(u.InputNames) > 0 {
			port.name = u.InputNames[i]
		}
		if len(u.Inputs) > 0 {
			port.value = scale.Number(u.Inputs[i], 3)
		}
		if len(u.Weights) > 0 {
			port.weigh(u.Weights[i])
		}
		if len(u.Inputs) > 0 && len(u.Weights) > 0 {
			sum += u.Inputs[i] * u.Weights[i]
		}
		n.inputs = append(n.inputs, port)
	}
	if !u.NoBias {
		port := neuronPort{value: "1", weightText: "b"}
		if len(u.Weights) > 0 {
			port.weigh(u.Bias)
		}
		n.inputs, sum = append(n.inputs, port), sum+u.Bias
	}
	if len(u.Inputs) > 0 && len(u.Weights) > 0 {
		n.sum, n.sumText = sum, "z = "+scale.Number(sum, 3)
	}
	if u.Activation != nil {
		reach := scale.Of(4, 1.4*math.Abs(n.sum)).Max
		n.graph = newCurve(u.Activation, scale.Range{Min: -reach, Max: reach}, paint.Pen(hues[0], 2.2))
		if n.sumText != "z" {
			n.activation = u.Activation(sum)
			n.output.value = scale.Number(n.activation, 3)
		}
	}
	return &Figure{body: n}
}

type neuron struct {
	inputs          []neuronPort
	output          neuronPort
	sum, activation float64 // the sum is NaN if unknown
	sumText         string
	function        string
	graph           *curve
}

// neuronPort is an input with its weight, or the output.
type neuronPort struct {
	name, value, weightText string
	weight                  float64
}

func (p *neuronPort) weigh(weight float64) {
	p.weight, p.weightText = weight, p.weightText+" = "+scale.Number(weight, 3)
}

const portRadius, portPitch = 22, 66

// room returns what the port's name takes beside it; a short name goes inside if no value does.
func (p neuronPort) room() vg.Length {
	if p.name == "" || p.value == "" && unitText.Width(p.name) < 2*portRadius-8 {
		return 2
	}
	return min(120, unitText.Width(p.name)) + 10
}

func (n *neuron) size() (size vg.Point, left vg.Length) {
	for _, p := range n.inputs {
		left = max(left, p.room()+portRadius)
	}
	return paint.Pt(left+470+portRadius+n.output.room(), max(150, portPitch*vg.Length(len(n.inputs))-14)), left
}

func (n *neuron) clone() body      { return n }
func (n *neuron) width() vg.Length { size, _ := n.size(); return size.X }

func (n *neuron) height(width vg.Length) vg.Length {
	size, _ := n.size()
	return size.Y * min(1, width/size.X)
}

func (n *neuron) draw(c paint.Canvas, r vg.Rectangle) {
	size, left := n.size()
	c.Scaled(r, size, func() {
		const sumRadius = 28
		sum, output := paint.Pt(left+200, size.Y/2), paint.Pt(left+470, size.Y/2)
		box := paint.Box(paint.Pt(left+364, size.Y/2), 84, 72)
		largest := 0.0
		for _, p := range n.inputs {
			largest = scale.Of(largest, math.Abs(p.weight)).Max
		}
		for i, p := range n.inputs {
			at := paint.Pt(left, size.Y/2+portPitch*(vg.Length(len(n.inputs)-1)/2-vg.Length(i)))
			along, _ := paint.Direction(at, sum)
			pen := paint.Pen(paint.Muted, 1.6)
			if p.weight != 0 && scale.Finite(p.weight) {
				pen = paint.Pen(signHue(p.weight), 1.2+2.4*vg.Length(math.Abs(p.weight)/largest))
			}
			c.Arrow(pen, at, sum.Sub(along.Scale(sumRadius+2)))
			p.draw(c, at, -1)
			middle := at.Add(sum.Sub(at).Scale(0.43))
			c.Shape(paint.Paper, paint.Pen(pen.Color, 0.8), paint.Rounded(paint.Box(middle, valueText.Width(p.weightText)+12, 21), 6))
			c.Write(valueText, middle, p.weightText)
		}
		wire, outline, caption := paint.Pen(paint.Muted, 1.8), paint.Pen(paint.Muted, 1.4), paint.Sans(14, paint.Muted)
		c.Arrow(wire, sum, paint.Pt(box.Min.X-2, sum.Y))
		c.Arrow(wire, paint.Center(box), output.Sub(paint.Pt(portRadius+2, 0)))
		c.Shape(paint.Wash, outline, paint.Circle(sum, sumRadius))
		c.Write(paint.Sans(26, paint.Ink), sum, "Σ")
		c.Write(valueText.Shrink(n.sumText, 86, 9), paint.Pt((sum.X+sumRadius+box.Min.X)/2-2, sum.Y+15), n.sumText)
		c.Shape(paint.Wash, outline, paint.Rounded(box, 10))
		n.drawGraph(c, paint.Inset(box, 10))
		n.output.draw(c, output, 1)
		c.Write(caption, paint.Pt(sum.X, box.Min.Y-14), "sum")
		name := n.function
		if name == "" {
			name = "activation"
		}
		c.Write(caption, paint.Pt(paint.Center(box).X, box.Min.Y-14), caption.Cut(name, 170))
	})
}

// draw draws the port, with its name on the left if side is -1 and on the right if 1.
func (p neuronPort) draw(c paint.Canvas, at vg.Point, side vg.Length) {
	c.Shape(paint.Wash, paint.Pen(paint.Muted, 1.4), paint.Circle(at, portRadius))
	inside := p.value
	if room := p.room(); room > 2 {
		c.Write(unitText, at.Add(paint.Pt(side*(portRadius+3+room/2), 0)), unitText.Cut(p.name, 120))
	} else if inside == "" {
		inside = p.name
	}
	c.Write(unitText.Shrink(inside, 2*portRadius-6, 8), at, inside)
}

func (n *neuron) drawGraph(c paint.Canvas, r vg.Rectangle) {
	if n.graph == nil {
		c.Write(paint.Sans(22, paint.Ink), paint.Center(r), "f")
		return
	}
	plain := newChart().plot
	v := &view{
		Canvas: c, x: newAxis(&plain.X, n.graph.domain, false),
		y: newAxis(&plain.Y, scale.Of(slices.Concat(n.graph.ys, []float64{0})...).Range(false).Pad(0.05, 0.05), false),
	}
	v.setFrame(r)
	n.graph.draw(v)
	if p := v.at(n.sum, n.activation); paint.Contains(r, p) {
		c.Shape(hues[1], paint.Pen(paint.Paper, 1), paint.Circle(p, 4.5))
	}
}
