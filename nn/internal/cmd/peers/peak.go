package main

import (
	"runtime"
	"sync"
	"time"
)

// peakFlops returns how many operations a second all cores reach in a loop of nothing
// but multiply-adds, or 0 where there is no such loop. It runs about as long as a workload.
func peakFlops() float64 {
	const rounds = 30_000_000
	if multiplyAdd == nil {
		return 0
	}
	cores := runtime.GOMAXPROCS(0)
	start := time.Now()
	var all sync.WaitGroup
	for range cores {
		all.Go(func() { multiplyAdd(rounds) })
	}
	all.Wait()
	return float64(cores) * rounds * flopsPerRound / time.Since(start).Seconds()
}

// multiplyAdd does so many rounds of multiply-adds. It is set on processors with AVX-512.
var multiplyAdd func(rounds int)

// A round has 12 vectors of 8 numbers, and multiplies and adds each number.
const flopsPerRound = 12 * 8 * 2
