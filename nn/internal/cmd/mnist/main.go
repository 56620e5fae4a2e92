// Mnist trains a dense network on MNIST. It holds the last 10,000 training
// images out to choose between settings, and looks at the test images once,
// with the winner.
//
//	go run ./nn/internal/cmd/mnist FOLDER
//
// The folder holds the four files of MNIST under their published names.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"

	"example.com/lectern/nn"
	"example.com/lectern/nn/dataset"
	"gonum.org/v1/gonum/mat"
)

const (
	epochs  = 12
	heldOut = 10_000
)

var candidates = []struct {
	units         int
	dropout, rate float64
}{
	{128, 0.1, 0.003},
	{256, 0, 0.003},
	{256, 0.2, 0.003},
	{512, 0.3, 0.002},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: mnist FOLDER")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := run(ctx, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder string) error {
	train, test, err := dataset.LoadMNIST(folder)
	if err != nil {
		return err
	}
	if train.Len() <= heldOut {
		return fmt.Errorf("%s has %d training images, too few to hold out %d", folder, train.Len(), heldOut)
	}
	classes, split := train.Classes(), train.Len()-heldOut
	X, validationX := cut(train.X, split)
	Y, validationY := cut(classes.OneHot(train), split)

	var best *nn.Network
	bestAccuracy := -1.0
	for _, c := range candidates {
		start := time.Now()
		net := nn.New(nn.Config{Sizes: []int{len(train.Columns), c.units, classes.Len()}, Hidden: nn.ReLU, Output: nn.Softmax, Dropout: c.dropout})
		_, err := net.FitContext(ctx, X, Y, nn.Training{
			Loss: nn.CrossEntropy, Optimizer: nn.Adam{}, Rate: c.rate, Epochs: epochs, BatchSize: 128, Shuffle: true,
			Schedule: func(epoch int) float64 { return float64(epochs+1-epoch) / epochs },
		})
		if err != nil {
			return err
		}
		accuracy := net.Accuracy(validationX, validationY)
		fmt.Printf("%d units, dropout %.1f, rate %v: validation accuracy %.4f in %.1f s\n", c.units, c.dropout, c.rate, accuracy, time.Since(start).Seconds())
		if accuracy > bestAccuracy {
			best, bestAccuracy = net, accuracy
		}
	}
	fmt.Printf("%v: test accuracy %.4f\n", best, best.Accuracy(test.X, classes.OneHot(test)))
	return nil
}

// cut returns the rows of m before row at, and the rest.
func cut(m *mat.Dense, at int) (before, rest mat.Matrix) {
	rows, cols := m.Dims()
	return m.Slice(0, at, 0, cols), m.Slice(at, rows, 0, cols)
}
