package main

import (
	"strings"

	"example.com/lectern/nn/internal/portable"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Each formula here repeats the operations of its plain twin in package nn or
// portable one for one, which is what makes their bits equal.

// A cursor stands at one vector's worth of a routine's slices.
type cursor struct {
	*generator
	slices  map[string]operand.Mem
	numbers map[string]vec
	tail    tail
}

func (c cursor) get(slice string) vec    { return c.load(c.slices[slice], c.tail, c.vec()) }
func (c cursor) set(slice string, v vec) { c.store(v, c.tail, c.slices[slice]) }

// elementwise writes a routine that applies body along slices of equal length.
// Its parameters are the slices and then the numbers, each a list like "a, b".
func (g *generator) elementwise(field, slices, numbers string, body func(cursor)) {
	signature := slices + " []float64"
	if numbers != "" {
		signature += ", " + numbers + " float64"
	}
	g.routine(field, "("+signature+")")
	g.along(slices, numbers, body)
}

func (g *generator) along(slices, numbers string, body func(cursor)) {
	c := cursor{generator: g, slices: map[string]operand.Mem{}, numbers: map[string]vec{}}
	names := strings.Split(slices, ", ")
	index, left := g.GP64(), g.Load(g.Param(names[0]).Len(), g.GP64())
	for _, name := range names {
		c.slices[name] = operand.Mem{Base: g.Load(g.Param(name).Base(), g.GP64()), Index: index, Scale: 8}
	}
	for _, name := range strings.Fields(strings.ReplaceAll(numbers, ",", "")) {
		c.numbers[name] = g.broadcast(g.address(name))
	}
	g.XORQ(index, index)

	whole, toWhole := g.label("whole")
	rest, toRest := g.label("rest")
	done, toDone := g.label("done")
	g.Label(whole)
	g.CMPQ(left, operand.U8(g.lanes))
	g.JLT(toRest)
	body(c)
	g.ADDQ(operand.U8(g.lanes), index)
	g.SUBQ(operand.U8(g.lanes), left)
	g.JMP(toWhole)

	g.Label(rest)
	g.TESTQ(left, left)
	g.JZ(toDone)
	c.tail = g.tail(left)
	body(c)
	g.Label(done)
	g.finish()
}

func (g *generator) address(parameter string) operand.Mem {
	resolved, err := g.Param(parameter).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func (g *generator) reduce(x vec) (q, scale vec) {
	x = g.atMost(g.atLeast(x, portable.ExpMin), portable.ExpMax)
	t := g.fma(x, g.constant(portable.Log2E), g.constant(portable.Rounder))
	k := g.sub(t, g.constant(portable.Rounder))
	r := g.fma(k, g.constant(-portable.Ln2Low), g.fma(k, g.constant(-portable.Ln2High), x))
	q = g.constant(portable.Taylor[0])
	for _, c := range portable.Taylor[1:] {
		q = g.fma(q, r, g.constant(c))
	}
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
	curve("relu", func(z vec) vec {
		return g.add(g.atLeast(z, 0), g.constant(0)) // adding 0 turns −0 into 0, as Go's max does
	}, func(c cursor) vec {
		return g.ifLess(g.constant(0), c.get("z"), g.constant(1), false)
	})
	curve("swish", func(z vec) vec { return g.mul(z, g.sigmoid(z)) }, func(c cursor) vec {
		a := c.get("a")
		return g.add(a, g.mul(g.sigmoid(c.get("z")), g.oneMinus(a)))
	})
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
