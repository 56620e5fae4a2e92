package kernel

import (
	"math"
	"unsafe"
)

// plain is the portable kernel, in Go. Its tiles are one row of one panel.
var plain = routines{name: "portable", lanes: maxPanel, tiles: [][]func(*tile){{(*tile).plain}}}

// number returns the float64 at an address. Reading the address as a pointer
// from memory keeps the race detector from taking it for pointer arithmetic.
func number(address uintptr) *float64 { return *(**float64)(unsafe.Pointer(&address)) }

func (t *tile) row(address uintptr) []float64 { return unsafe.Slice(number(address), t.lastLanes) }

func (t *tile) plain() {
	var room [maxPanel]float64
	for ; t.count > 0; t.count-- {
		c := t.row(t.c)
		sums := c
		if t.descends {
			sums = room[:len(c)]
		}
		copy(sums, t.row(t.start))
		t.accumulate(sums)
		if t.descends {
			for j, sum := range sums {
				c[j] = math.FMA(-t.rate, sum, t.keep*c[j])
			}
		}
		t.a, t.c, t.start = t.a+t.aStride, t.c+t.cStride, t.start+t.startStride
	}
}

// accumulate takes several ks in each sweep, to load and store the sums less often.
func (t *tile) accumulate(sums []float64) {
	a, b, step, stride, left := t.a, t.b, t.aStep, t.bStride, t.depth
	for ; left >= 5; left, a, b = left-5, a+5*step, b+5*stride {
		a0, a1, a2, a3, a4 := *number(a), *number(a + step), *number(a + 2*step), *number(a + 3*step), *number(a + 4*step)
		for j, sum := range sums {
			b := b + bytes(j)
			sum = math.FMA(a0, *number(b), sum)
			sum = math.FMA(a1, *number(b + stride), sum)
			sum = math.FMA(a2, *number(b + 2*stride), sum)
			sum = math.FMA(a3, *number(b + 3*stride), sum)
			sums[j] = math.FMA(a4, *number(b + 4*stride), sum)
		}
	}
	for ; left > 0; left, a, b = left-1, a+step, b+stride {
		a0 := *number(a)
		for j, b0 := range t.row(b) {
			sums[j] = math.FMA(a0, b0, sums[j])
		}
	}
}
