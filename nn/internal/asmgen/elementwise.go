package main

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
)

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
