package main

import (
	"math"

	"example.com/lectern/nn/internal/portable"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Each formula here repeats the operations of its plain twin in package nn or
// portable one for one, which is what makes their bits equal.

func (g *generator) series(coefficients []float64, x vec) vec {
	square, even, odd := g.mul(x, x), g.constant(coefficients[0]), g.constant(coefficients[1])
	for i := 2; i < len(coefficients)-1; i += 2 {
		even, odd = g.fma(even, square, g.constant(coefficients[i])), g.fma(odd, square, g.constant(coefficients[i+1]))
	}
	return g.fma(g.fma(even, x, odd), x, g.constant(coefficients[len(coefficients)-1]))
}

// log is for positive, finite numbers that are not subnormal.
func (g *generator) log(x vec) vec {
	const bias = 1023 << 52
	bits := func(word uint64) vec { return g.broadcast(g.data(word)) }
	// AVX2 has no signed shift or conversion for 64 bits, so work with k + 1023.
	biased, shifted := g.binary(g.VPADDQ, x, bits(bias-portable.SqrtHalfBits)), g.vec()
	g.VPSRLQ(operand.U8(52), biased, biased)
	g.VPSLLQ(operand.U8(52), biased, shifted)
	m := g.binary(g.VPSUBQ, g.binary(g.VPADDQ, x, bits(bias)), shifted)
	k := g.sub(g.binary(g.VORPD, biased, g.constant(0x1p52)), g.constant(0x1p52+1023))
	s := g.div(g.sub(m, g.constant(1)), g.onePlus(m))
	return g.fma(k, g.constant(math.Ln2), g.mul(s, g.series(portable.Atanh[:], g.mul(s, s))))
}

func (g *generator) reduce(x vec) (q, scale vec) {
	x = g.atMost(g.atLeast(x, portable.ExpMin), portable.ExpMax)
	t := g.fma(x, g.constant(portable.Log2E), g.constant(portable.Rounder))
	k := g.sub(t, g.constant(portable.Rounder))
	r := g.fma(k, g.constant(-portable.Ln2Low), g.fma(k, g.constant(-portable.Ln2High), x))
	q = g.series(portable.Taylor[:], r)
	g.VPSLLQ(operand.U8(52), t, t)
	return g.mul(q, r), t
}

func (g *generator) onePlus(x vec) vec  { return g.add(g.constant(1), x) }
func (g *generator) oneMinus(x vec) vec { return g.sub(g.constant(1), x) }

func (g *generator) exp(x vec) vec {
	q, scale := g.reduce(x)
	return g.mul(g.onePlus(q), scale)
}

func (g *generator) sigmoid(z vec) vec { return g.div(g.constant(1), g.onePlus(g.exp(g.neg(z)))) }

// relu adds 0 to turn −0 into 0, as Go's max does.
func (g *generator) relu(z vec) vec { return g.add(g.atLeast(z, 0), g.constant(0)) }

func (g *generator) tanh(z vec) vec {
	q, scale := g.reduce(g.atMost(g.add(z, z), 40))
	e := g.fma(q, scale, g.sub(scale, g.constant(1)))
	return g.div(e, g.add(e, g.constant(2)))
}

func (g *generator) curves() {
	curve := func(name string, f func(z vec) vec, slope func(c cursor) vec) {
		g.elementwise(name, "a, z", "", func(c cursor) { c.set("a", f(c.get("z"))) })
		if slope != nil {
			g.elementwise(name+"Backward", "delta, z, a", "", func(c cursor) { c.set("delta", g.mul(c.get("delta"), slope(c))) })
		}
	}
	curve("exp", g.exp, nil)
	curve("sigmoid", g.sigmoid, func(c cursor) vec {
		a := c.get("a")
		return g.mul(a, g.oneMinus(a))
	})
	curve("tanh", g.tanh, func(c cursor) vec {
		a := c.get("a")
		return g.oneMinus(g.mul(a, a))
	})
	curve("relu", g.relu, func(c cursor) vec {
		return g.ifLess(g.constant(0), c.get("z"), g.constant(1), false)
	})
	curve("swish", func(z vec) vec { return g.mul(z, g.sigmoid(z)) }, func(c cursor) vec {
		a := c.get("a")
		return g.add(a, g.mul(g.sigmoid(c.get("z")), g.oneMinus(a)))
	})
	g.elementwise("sigmoidCrossEntropy", "terms, z, a, y", "", func(c cursor) {
		z, a := c.get("z"), c.get("a")
		linear := g.sub(g.relu(z), g.mul(z, c.get("y")))
		c.set("terms", g.sub(linear, g.log(g.binary(g.VMAXPD, a, g.oneMinus(a)))))
	})
	g.elementwise("difference", "d, a, y", "weight", func(c cursor) { c.set("d", g.mul(c.numbers["weight"], g.sub(c.get("a"), c.get("y")))) })
	g.elementwise("move", "to, from", "", func(c cursor) { c.set("to", c.get("from")) })
	g.elementwise("multiply", "c, a, b", "", func(c cursor) { c.set("c", g.mul(c.get("a"), c.get("b"))) })
	g.elementwise("scale", "v", "by", func(c cursor) { c.set("v", g.mul(c.get("v"), c.numbers["by"])) })
}

func (g *generator) optimizers() {
	settle := func(x vec) vec { return g.ifLess(g.constant(portable.Negligible), g.abs(x), x, true) }
	move := func(c cursor, direction vec) {
		w := c.get("w")
		g.VFNMADD231PD(direction, c.numbers["rate"], w)
		c.set("w", w)
	}
	g.elementwise("descend", "w, grad", "rate", func(c cursor) { move(c, c.get("grad")) })
	g.elementwise("momentum", "w, grad, v", "rate, beta", func(c cursor) {
		v := settle(g.fma(c.numbers["beta"], c.get("v"), c.get("grad")))
		c.set("v", v)
		move(c, v)
	})
	g.elementwise("adam", "w, grad, m, v", "rate, beta1, beta2, epsilon", func(c cursor) {
		grad, beta1, beta2, root := c.get("grad"), c.numbers["beta1"], c.numbers["beta2"], g.vec()
		m := settle(g.fma(beta1, c.get("m"), g.mul(g.oneMinus(beta1), grad)))
		v := settle(g.fma(beta2, c.get("v"), g.mul(g.mul(g.oneMinus(beta2), grad), grad)))
		c.set("m", m)
		c.set("v", v)
		g.VSQRTPD(v, root)
		move(c, g.div(m, g.add(root, c.numbers["epsilon"])))
	})
}

func (g *generator) dropoutMask() {
	g.routine("dropoutMask", "(mask []float64, limit, kept float64, counter, salt uint32)")
	splat := func(from operand.Mem) vec {
		v := g.halfVec()
		g.VBROADCASTSS(from, v)
		return v
	}
	word := func(value uint32) vec { return splat(g.data(uint64(value))) }
	counters, salt, weyl := g.halfVec(), splat(g.address("salt")), uint32(portable.Weyl)
	g.VPMULLD(g.data(1<<32, 3<<32|2, 5<<32|4, 7<<32|6), word(weyl), counters)
	g.VPADDD(splat(g.address("counter")), counters, counters)
	scramble := func(h reg.Register, shift, factor uint32) vec {
		result := g.halfVec()
		g.VPSRLD(operand.U8(shift), h, result)
		g.VPXOR(h, result, result)
		g.VPMULLD(word(factor), result, result)
		return result
	}
	g.along("mask", "limit, kept", func(c cursor) {
		h, draw := scramble(counters, 16, portable.Scramble1), g.vec()
		g.VPXOR(salt, h, h)
		h = scramble(h, 13, portable.Scramble2)
		g.VCVTDQ2PD(h, draw)
		c.set("mask", g.ifLess(c.numbers["limit"], draw, c.numbers["kept"], false))
		g.VPADDD(word(weyl*uint32(g.lanes)), counters, counters)
	})
}
