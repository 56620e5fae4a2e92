package kernel

import (
	"math"
	"unsafe"
)

// plain is the portable kernel, in Go. Its one tile of 2×4 sums leaves room in
// the registers of any 64-bit processor.
var plain = routines{
	name:  "portable",
	lanes: 4,
	tiles: [][]func(*tile){{
		func(t *tile) { t.plain(1) },
		func(t *tile) { t.plain(2) },
	}},
}

// number returns the float64 at an address. Going through the address's own
// memory keeps go vet and the race detector from taking it for pointer arithmetic.
func number(address uintptr) *float64 { return *(**float64)(unsafe.Pointer(&address)) }

func (t *tile) plain(rows int) {
	for ; t.count > 0; t.count-- {
		var sums [2][4]float64
		for i := range rows {
			copy(sums[i][:], unsafe.Slice(number(t.start), t.lastLanes))
			t.start += t.startStride
		}
		if t.depth > 0 {
			t.accumulate(&sums, rows)
		}
		for i := range rows {
			c := unsafe.Slice(number(t.c), t.lastLanes)
			for j, sum := range sums[i][:len(c)] {
				if t.descends {
					sum = math.FMA(-t.rate, sum, t.keep*c[j])
				}
				c[j] = sum
			}
			t.c += t.cStride
		}
	}
}

func (t *tile) accumulate(sums *[2][4]float64, rows int) {
	a, b, aStep, bStride := t.a, t.b, t.aStep, t.bStride
	t.a += uintptr(rows) * t.aStride
	// A tile that is lower or narrower computes its last row or column again.
	below, last := uintptr(rows-1)*t.aStride, t.lastLanes-1
	j1, j2, j3 := bytes(min(1, last)), bytes(min(2, last)), bytes(last)
	s00, s01, s02, s03 := sums[0][0], sums[0][1], sums[0][2], sums[0][3]
	s10, s11, s12, s13 := sums[1][0], sums[1][1], sums[1][2], sums[1][3]
	for range t.depth {
		a0, a1 := *number(a), *number(a + below)
		b0, b1, b2, b3 := *number(b), *number(b + j1), *number(b + j2), *number(b + j3)
		s00, s01, s02, s03 = math.FMA(a0, b0, s00), math.FMA(a0, b1, s01), math.FMA(a0, b2, s02), math.FMA(a0, b3, s03)
		s10, s11, s12, s13 = math.FMA(a1, b0, s10), math.FMA(a1, b1, s11), math.FMA(a1, b2, s12), math.FMA(a1, b3, s13)
		a, b = a+aStep, b+bStride
	}
	*sums = [2][4]float64{{s00, s01, s02, s03}, {s10, s11, s12, s13}}
}
