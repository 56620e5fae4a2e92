package portable

// Mix scrambles x, as the generator SplitMix64 does its state.
func Mix(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// The constants of Draw: 2³² over the golden ratio, and MurmurHash3's multipliers.
const (
	Weyl      = 0x9E3779B1
	Scramble1 = 0x85EBCA6B
	Scramble2 = 0xC2B2AE35
)

// Draw returns a random number for a counter that goes up in steps of Weyl.
// It has no state, so any goroutine can compute any part of a sequence.
func Draw(counter, salt uint32) int32 {
	h := (counter^counter>>16)*Scramble1 ^ salt
	return int32((h ^ h>>13) * Scramble2)
}
