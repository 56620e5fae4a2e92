package dataset_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"example.com/lectern/nn/dataset"
	"example.com/lectern/nn/dataset/internal/peer"
)

func BenchmarkLoad(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	class := func() float64 { return float64(r.IntN(10)) }
	for _, c := range []struct {
		name           string
		rows, features int
		format         string
		value, label   func() float64
	}{
		{"csv-small", 150, 4, "%.1f,", r.ExpFloat64, class},
		{"csv-decimals", 200_000, 10, "%.4f,", r.NormFloat64, class},
		{"csv-17-digits", 20_000, 50, "%v,", r.NormFloat64, class},
		{"csv-savetxt", 20_000, 50, "%.18e,", r.NormFloat64, class},
		{"csv-pixels", 10_000, 784, "%v,", func() float64 { return float64(max(r.IntN(1280)-1024, 0)) }, class},
		{"csv-measured-labels", 200_000, 10, "%.4f,", r.NormFloat64, r.NormFloat64},
	} {
		b.Run(c.name, func(b *testing.B) {
			var text bytes.Buffer
			for j := range c.features {
				fmt.Fprintf(&text, "x%d,", j)
			}
			text.WriteString("label\n")
			for range c.rows {
				for range c.features {
					fmt.Fprintf(&text, c.format, c.value())
				}
				fmt.Fprintln(&text, c.label())
			}
			path := write(b, "data.csv", text.Bytes())
			peer.Compare(b, "csv", path, func() error { _, err := dataset.LoadCSV(path); return err })
		})
	}
	b.Run("digits", func(b *testing.B) {
		peer.Compare(b, "digits", digitsPath, func() error { _, err := dataset.LoadDigits(digitsPath); return err })
	})
	b.Run("mnist", func(b *testing.B) {
		dir := os.Getenv("MNIST")
		if dir == "" {
			b.Skip("set MNIST to the folder with the four gzipped files")
		}
		peer.Compare(b, "mnist", dir, func() error { _, _, err := dataset.LoadMNIST(dir); return err })
	})
}
