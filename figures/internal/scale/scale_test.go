package scale

import (
	"flag"
	"math"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var plainNumber = strings.NewReplacer("−", "-", "×10", "e", "⁻", "-",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

func TestEveryRangeHasTrueAndDistinctTicks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			a := rapid.Float64().Draw(t, "a")
			b := rapid.OneOf(rapid.Float64(), rapid.Just(a*(1+math.Pow10(rapid.IntRange(-17, 1).Draw(t, "gap"))))).Draw(t, "b")
			r := Of(a, b).Range(rapid.Bool().Draw(t, "log")).Pad(0.05, 0.05)
			if !(r.Min < r.Max) || !Finite(r.Min) || !Finite(r.Max) || r.Fraction(r.Min) != 0 || math.Abs(r.Fraction(r.Max)-1) > 1e-9 {
				t.Fatalf("unusable range %v", r)
			}
			values := map[float64]bool{}
			for _, tick := range r.Ticks(rapid.IntRange(1, 10).Draw(t, "n"), false) {
				if tick.IsMinor() {
					continue
				}
				label := tick.Label
				if strings.ContainsAny(label, "⁰¹²³⁴⁵⁶⁷⁸⁹") && !strings.Contains(label, "×") {
					label = "1×" + label
				}
				read, err := strconv.ParseFloat(plainNumber.Replace(label), 64)
				if err != nil || read != tick.Value || values[read] || read < r.Min || read > r.Max {
					t.Fatalf("%v: bad tick %v", r, tick)
				}
				values[read] = true
			}
			if len(values) < 2 {
				t.Fatalf("%v has %d labels", r, len(values))
			}
		}
	})
}

// The properties see the same cases on every run, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }
