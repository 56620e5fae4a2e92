package nn

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A Perceptron sorts examples into the classes +1 and −1 by the sign of
// w·x + b. The zero value starts from zero weights.
type Perceptron struct {
	W []float64
	B float64
}

// Score returns w·x + b.
func (p *Perceptron) Score(x []float64) float64 {
	if len(x) != len(p.W) {
		panic(fmt.Errorf("nn: the example has %d inputs but the perceptron has %d weights", len(x), len(p.W)))
	}
	sum := 0.0
	for j, w := range p.W {
		sum += float64(w * x[j])
	}
	return sum + p.B
}

// Sign returns −1 for a negative z and +1 otherwise, zero included.
func Sign(z float64) float64 {
	if z < 0 {
		return -1
	}
	return 1
}

// Predict returns the class, +1 or −1, of each row of X.
func (p *Perceptron) Predict(X mat.Matrix) []float64 {
	x := mustView("X", X)
	must(checkFinite("X", x))
	classes := make([]float64, x.Rows)
	for i := range classes {
		classes[i] = Sign(p.Score(x.Row(i)))
	}
	return classes
}

// Fit learns from the rows of X and their labels y, each +1 or −1. It visits
// one example at a time and moves the boundary after every mistake.
func (p *Perceptron) Fit(X mat.Matrix, y []float64, t PerceptronTraining) (PerceptronHistory, error) {
	x, err := p.prepare(X, y, t)
	if err != nil {
		return nil, err
	}
	var history PerceptronHistory
	order := newOrder(len(y), t.Shuffle, t.Seed)
	for range t.Epochs {
		loss, mistakes := 0.0, 0
		for _, i := range order.next() {
			if margin := float64(y[i] * p.Score(x.Row(i))); margin <= 0 {
				loss -= margin
				mistakes++
				p.update(x.Row(i), y[i], t.Rate)
			}
		}
		history = append(history, PerceptronEpoch{slices.Clone(p.W), p.B, loss, mistakes})
	}
	return history, history.checkFinite()
}

// update learns from one mistake: w += rate·y·x and b += rate·y.
func (p *Perceptron) update(x []float64, y, rate float64) {
	for j := range p.W {
		p.W[j] += float64(rate * y * x[j])
	}
	p.B += float64(rate * y)
}

// FitBatches is like Fit, but finds the mistakes in batchSize examples before
// it makes their updates, which add up. A batchSize of 1 is Fit, and one of
// 0 or len(y) is full-batch descent.
func (p *Perceptron) FitBatches(X mat.Matrix, y []float64, batchSize int, t PerceptronTraining) (PerceptronHistory, error) {
	size, err := examplesPerBatch(batchSize, len(y))
	if err != nil {
		return nil, err
	}
	x, err := p.prepare(X, y, t)
	if err != nil {
		return nil, err
	}
	var history PerceptronHistory
	order := newOrder(len(y), t.Shuffle, t.Seed)
	wrong := make([]int, 0, size)
	for range t.Epochs {
		loss, mistakes := 0.0, 0
		for batch := range slices.Chunk(order.next(), size) {
			wrong = wrong[:0]
			for _, i := range batch {
				if margin := float64(y[i] * p.Score(x.Row(i))); margin <= 0 {
					loss -= margin
					wrong = append(wrong, i)
				}
			}
			mistakes += len(wrong)
			for _, i := range wrong {
				p.update(x.Row(i), y[i], t.Rate)
			}
		}
		history = append(history, PerceptronEpoch{slices.Clone(p.W), p.B, loss, mistakes})
	}
	return history, history.checkFinite()
}
