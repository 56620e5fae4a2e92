package nn

import (
	"math"
	"math/rand/v2"

	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/portable"
)

// Each use of a seed has a stream of its own, so that turning on dropout, say,
// leaves the order of the examples as it was.
const (
	weightStream = iota + 1
	orderStream
	dropoutStream
)

func newRand(seed, stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(portable.Mix(seed), portable.Mix(stream)))
}

// An Init draws one starting weight for a layer of the given numbers of
// inputs and outputs.
type Init func(r *rand.Rand, in, out int) float64

// Glorot draws uniformly from ±√(6/(in + out)), which suits sigmoid and tanh.
func Glorot(r *rand.Rand, in, out int) float64 {
	limit := math.Sqrt(6 / float64(in+out))
	return between(-limit, limit, r.Float64())
}

// He draws from a normal distribution of variance 2/in, which suits ReLU.
func He(r *rand.Rand, in, _ int) float64 {
	return math.Sqrt(2/float64(in)) * normal(r)
}

// Uniform draws uniformly from [low, high).
func Uniform(low, high float64) Init {
	return func(r *rand.Rand, _, _ int) float64 { return between(low, high, r.Float64()) }
}

// Normal draws from a normal distribution with mean 0.
func Normal(deviation float64) Init {
	return func(r *rand.Rand, _, _ int) float64 { return deviation * normal(r) }
}

// between returns the number that lies a fraction of the way from low to high.
func between(low, high, fraction float64) float64 { return low + float64((high-low)*fraction) }

// normal is Marsaglia's polar method. rand.NormFloat64 calls math.Exp and
// math.Log, whose last bit depends on the processor.
func normal(r *rand.Rand) float64 {
	for {
		u, v := between(-1, 1, r.Float64()), between(-1, 1, r.Float64())
		if s := float64(u*u) + float64(v*v); 0 < s && s < 1 {
			return u * math.Sqrt(-2*kernel.LogOf(s)/s)
		}
	}
}

// An order deals out the row numbers of the examples, epoch after epoch.
type order struct {
	rows []int
	rand *rand.Rand // nil keeps the rows in order
}

func newOrder(examples int, shuffle bool, seed uint64) order {
	o := order{rows: make([]int, examples)}
	for i := range o.rows {
		o.rows[i] = i
	}
	if shuffle {
		o.rand = newRand(seed, orderStream)
	}
	return o
}

// next returns the order for a new epoch.
func (o *order) next() []int {
	if o.rand != nil {
		o.rand.Shuffle(len(o.rows), func(i, j int) { o.rows[i], o.rows[j] = o.rows[j], o.rows[i] })
	}
	return o.rows
}
