package table

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// The limits that all the loaders share.
const (
	MaxFileBytes = 1 << 30
	MaxValues    = 1 << 27 // 1 GiB of float64; MNIST's training set is a third of it
	MaxColumns   = 1 << 18
)

// Errors for input beyond the limits.
var (
	ErrTooLarge       = fmt.Errorf("larger than the limit of %d GiB", MaxFileBytes>>30)
	ErrTooManyValues  = fmt.Errorf("over the limit of %d values", MaxValues)
	ErrTooManyColumns = fmt.Errorf("over the limit of %d columns", MaxColumns)
)

// Fits reports whether a matrix of that shape is within MaxValues.
func Fits(rows, columns int) bool { return columns == 0 || rows <= MaxValues/columns }

// ReadFile is os.ReadFile for files up to MaxFileBytes.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, not a file", path)
	}
	data, err := ReadAll(file, info.Size())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// ReadAll is io.ReadAll up to MaxFileBytes. The expected size may be 0.
func ReadAll(r io.Reader, expected int64) ([]byte, error) {
	if expected > MaxFileBytes {
		return nil, ErrTooLarge
	}
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(r, MaxFileBytes+1))
	if n > MaxFileBytes {
		return nil, ErrTooLarge
	}
	return data.Bytes(), err
}
