package nn_test

import (
	"testing"

	"example.com/lectern/nn/internal/workload"
)

// One operation is a whole workload, from drawing the weights to the last step.
func BenchmarkTrain(b *testing.B) { benchmark(b, false) }

func BenchmarkPredict(b *testing.B) { benchmark(b, true) }

func benchmark(b *testing.B, predicts bool) {
	for _, w := range workload.All {
		if w.Predicts() != predicts {
			continue
		}
		b.Run(w.Name, func(b *testing.B) {
			X, Y := w.Data()
			b.ReportAllocs()
			for b.Loop() {
				_, err := w.Run(X, Y)
				noError(b, err)
			}
			b.ReportMetric(w.Flops()*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOP/s")
		})
	}
}
