package dataset_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/lectern/nn/dataset"
)

func TestShapes(t *testing.T) {
	near := func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }
	for name, c := range map[string]struct {
		set   *dataset.Set
		holds func(x, y, label float64) bool
	}{
		"xor": {dataset.NoisyXOR(200, 0, 1), func(x, y, label float64) bool { return (x*y < 0) == (label == 1) }},
		"circle": {dataset.Circle(200, 0, 1), func(x, y, label float64) bool {
			r := math.Hypot(x, y)
			return label == 1 && r <= 0.5 || label == 0 && 0.7 <= r && r <= 1
		}},
		"moons": {dataset.Moons(200, 0, 1), func(x, y, label float64) bool {
			return near(math.Hypot(x-label, y-label/2), 1) && (y-label/2)*(1-2*label) > -1e-12
		}},
		"spiral": {dataset.Spiral(200, 0, 1), func(x, y, label float64) bool {
			r := math.Hypot(x, y)
			sin, cos := math.Sincos(math.Pi * (3*(r-0.1)/0.9 + label))
			return near(x, r*cos) && near(y, r*sin)
		}},
	} {
		if ones := floats.Sum(c.set.Y); ones != 100 {
			t.Errorf("%s: %v of 200 labels are 1", name, ones)
		}
		for i, label := range c.set.Y {
			if p := c.set.Row(i); !c.holds(p[0], p[1], label) {
				t.Errorf("%s: %v is not in class %v", name, p, label)
			}
		}
	}
}

func TestNoiseIsAStandardDeviation(t *testing.T) {
	noise := dataset.Moons(20_000, 0.3, 1).Column("X0")
	floats.Sub(noise, dataset.Moons(20_000, 0, 1).Column("X0"))
	if mean, std := stat.MeanStdDev(noise, nil); math.Abs(mean) > 0.01 || math.Abs(std-0.3) > 0.01 {
		t.Errorf("mean %v, standard deviation %v", mean, std)
	}
}

// The digest must hold on arm64 and with GOAMD64=v3, where the compiler fuses.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	digest := sha256.New()
	for _, generate := range []func(int, float64, uint64) *dataset.Set{dataset.NoisyXOR, dataset.Circle, dataset.Moons, dataset.Spiral} {
		train, test := generate(1001, 0.07, 42).Split(0.3, 7)
		scaler := dataset.FitScaler(train)
		fmt.Fprint(digest, train.X.RawMatrix().Data, train.Y, scaler.Apply(test).X.RawMatrix().Data)
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "bd7eeefd003ec3cf" {
		t.Errorf("digest %s", got)
	}
}
