package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/lectern/nn/dataset/internal/idx"
	"example.com/lectern/nn/dataset/internal/table"
)

// LoadIDX reads examples and their labels from two files in the IDX format of
// MNIST, each plain or gzipped. A file of three dimensions holds images; if they
// are unsigned bytes, they are divided by 255. Other values are kept as they are.
func LoadIDX(examplesPath, labelsPath string) (*Set, error) {
	labels, err := openIDX(labelsPath)
	if err != nil {
		return nil, err
	}
	examples, err := openIDX(examplesPath)
	if err != nil {
		return nil, err
	}
	switch {
	case labels.RowSize() != 1:
		return nil, fmt.Errorf("%s: has the shape %v, not one label for each example; give the examples first and the labels second",
			labelsPath, labels.Shape)
	case labels.Shape[0] != examples.Shape[0]:
		return nil, fmt.Errorf("%s has %s but %s has %s", examplesPath, table.Count(examples.Shape[0], "example"),
			labelsPath, table.Count(labels.Shape[0], "label"))
	}
	y, err := labels.Values(1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", labelsPath, err)
	}
	areImages, byteDivisor := len(examples.Shape) == 3, 1.0
	if areImages {
		byteDivisor = 255
	}
	x, err := examples.Values(byteDivisor)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", examplesPath, err)
	}
	s := unnamed(x, y, examples.RowSize())
	if areImages {
		s.Height, s.Width = examples.Shape[1], examples.Shape[2]
	}
	return s, nil
}

func openIDX(path string) (*idx.Array, error) {
	data, err := table.ReadFile(path)
	if err != nil {
		return nil, err
	}
	array, err := idx.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return array, nil
}

// LoadMNIST reads the four files of MNIST or Fashion-MNIST from a folder, where
// they have their published names, with or without ".gz".
func LoadMNIST(dir string) (train, test *Set, err error) {
	find := func(name string) string {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return path + ".gz"
		}
		return path
	}
	load := func(prefix string) (*Set, error) {
		return LoadIDX(find(prefix+"-images-idx3-ubyte"), find(prefix+"-labels-idx1-ubyte"))
	}
	if train, err = load("train"); err != nil {
		return nil, nil, err
	}
	if test, err = load("t10k"); err != nil {
		return nil, nil, err
	}
	return train, test, nil
}
