package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/lectern/nn"
	"example.com/lectern/nn/internal/workload"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// plainNetwork is plain descent as one would write it on gonum, reusing its
// matrices. It takes only its starting weights from package nn.
type plainNetwork struct {
	layers       []*nn.Layer
	a, delta, dW []mat.Dense
}

func runGonum(w workload.Workload, X, Y *mat.Dense) *nn.Network {
	net, _ := w.Network()
	count := len(net.Layers)
	p := plainNetwork{net.Layers, make([]mat.Dense, count), make([]mat.Dense, count), make([]mat.Dense, count)}
	switch {
	case w.Predicts() && w.Batch == 1:
		for i := range w.Examples {
			p.forward(X.Slice(i, i+1, 0, w.Sizes[0]))
		}
	case w.Predicts():
		p.forward(X)
	}
	var x, y mat.Dense
	for range w.Epochs {
		if w.Batch == 0 {
			p.step(X, Y, w.Rate())
			continue
		}
		for rows := range slices.Chunk(rand.Perm(w.Examples), w.Batch) {
			p.step(pick(&x, X, rows), pick(&y, Y, rows), w.Rate())
		}
	}
	return net
}

func pick(to, from *mat.Dense, rows []int) *mat.Dense {
	to.Reset()
	to.ReuseAs(len(rows), from.RawMatrix().Cols)
	for i, row := range rows {
		to.SetRow(i, from.RawRowView(row))
	}
	return to
}

func (p *plainNetwork) forward(x mat.Matrix) {
	for i, l := range p.layers {
		a := &p.a[i]
		a.Reset()
		a.Mul(x, l.W)
		for row := range a.RawMatrix().Rows {
			floats.Add(a.RawRowView(row), l.B)
			activate(l.Activation, a.RawRowView(row))
		}
		x = a
	}
}

func activate(f nn.Activation, z []float64) {
	shift := 0.0
	if f == nn.Softmax {
		shift = floats.LogSumExp(z)
	}
	name := f.Name()
	for j, v := range z {
		switch name {
		case "relu":
			z[j] = max(v, 0)
		case "tanh":
			z[j] = math.Tanh(v)
		case "sigmoid":
			z[j] = 1 / (1 + math.Exp(-v))
		default:
			z[j] = math.Exp(v - shift)
		}
	}
}

func multiplyBySlope(name string, delta, a []float64) {
	for j, a := range a {
		switch {
		case name == "tanh":
			delta[j] *= 1 - a*a
		case name == "sigmoid":
			delta[j] *= a * (1 - a)
		case a <= 0:
			delta[j] = 0
		}
	}
}

func (p *plainNetwork) step(x, y *mat.Dense, rate float64) {
	p.forward(x)
	last, rows := len(p.layers)-1, x.RawMatrix().Rows
	p.delta[last].Reset()
	p.delta[last].Sub(&p.a[last], y)
	for i := last; i >= 0; i-- {
		l, input := p.layers[i], x
		if i > 0 {
			input = &p.a[i-1]
			p.delta[i-1].Reset()
			p.delta[i-1].Mul(&p.delta[i], l.W.T())
			multiplyBySlope(p.layers[i-1].Activation.Name(), p.delta[i-1].RawMatrix().Data, input.RawMatrix().Data)
		}
		p.dW[i].Mul(input.T(), &p.delta[i])
		floats.AddScaled(l.W.RawMatrix().Data, -rate/float64(rows), p.dW[i].RawMatrix().Data)
		for row := range rows {
			floats.AddScaled(l.B, -rate/float64(rows), p.delta[i].RawRowView(row))
		}
	}
}
