package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithPackageMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	check := func(name string, x, got, want float64) {
		if !(math.Abs(got-want) <= 4*0x1p-52*math.Abs(want)) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 200_000 {
		x := (2*r.Float64() - 1) * 708 * math.Pow(10, -float64(r.IntN(12)))
		check("Exp", x, Exp(x), math.Exp(x))
		check("Expm1", x, Expm1(x), math.Expm1(x))
		check("Log", math.Exp(x), Log(math.Exp(x)), math.Log(math.Exp(x)))
	}
	check("Log", 0x1p-1070, Log(0x1p-1070), -1070*math.Ln2)
}

func TestLimits(t *testing.T) {
	inf := math.Inf(1)
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(-709), 0}, {Exp(-inf), 0}, {Exp(710), inf}, {Exp(inf), inf},
		{Expm1(-inf), -1}, {Log(1), 0}, {Log(0), -inf}, {Log(inf), inf},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d is %v, want %v", i, c[0], c[1])
		}
	}
	for i, v := range []float64{Exp(math.NaN()), Log(math.NaN()), Log(-1), Settle(math.NaN())} {
		if !math.IsNaN(v) {
			t.Errorf("case %d is %v, want NaN", i, v)
		}
	}
}
