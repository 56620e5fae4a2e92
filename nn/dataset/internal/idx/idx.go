// Package idx decodes the IDX format: two zero bytes, a byte for the type of
// the values, a byte for the number of dimensions, a 32-bit size for each
// dimension, and then the values in row-major order. All of it is big-endian.
package idx

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/lectern/nn/dataset/internal/table"
)

// maxInflation is the most that deflate can expand: 258 bytes from 2 bits.
const maxInflation = 1032

const unsignedByte = 0x08

var types = map[byte]struct {
	size   int
	decode func([]byte) float64
}{
	unsignedByte: {size: 1},
	0x09:         {1, func(b []byte) float64 { return float64(int8(b[0])) }},
	0x0B:         {2, func(b []byte) float64 { return float64(int16(binary.BigEndian.Uint16(b))) }},
	0x0C:         {4, func(b []byte) float64 { return float64(int32(binary.BigEndian.Uint32(b))) }},
	0x0D:         {4, func(b []byte) float64 { return float64(math.Float32frombits(binary.BigEndian.Uint32(b))) }},
	0x0E:         {8, func(b []byte) float64 { return math.Float64frombits(binary.BigEndian.Uint64(b)) }},
}

// An Array is a file whose header has been read and checked.
type Array struct {
	Shape []int

	kind  byte
	count int
	body  io.Reader
}

// RowSize returns the number of values for each index of the first dimension.
func (a *Array) RowSize() int { return a.count / a.Shape[0] }

// Open reads the header of a plain or gzipped file.
func Open(file []byte) (*Array, error) {
	a := &Array{count: 1, body: bytes.NewReader(file)}
	room := int64(len(file))
	if bytes.HasPrefix(file, []byte{0x1f, 0x8b}) {
		unzipped, err := gzip.NewReader(a.body)
		if err != nil {
			return nil, damaged(err)
		}
		a.body, room = unzipped, room*maxInflation
	}
	var magic [4]byte
	if _, err := io.ReadFull(a.body, magic[:]); err != nil {
		return nil, damaged(err)
	}
	a.kind = magic[2]
	if _, known := types[a.kind]; !known || magic[0] != 0 || magic[1] != 0 || magic[3] == 0 {
		return nil, fmt.Errorf("not an IDX file: it starts with %q", magic[:])
	}
	sizes := make([]uint32, magic[3])
	if err := binary.Read(a.body, binary.BigEndian, sizes); err != nil {
		return nil, damaged(err)
	}
	for _, size := range sizes {
		if size == 0 {
			return nil, fmt.Errorf("the shape %v holds no values", sizes)
		}
		if size > table.MaxValues || !table.Fits(a.count, int(size)) {
			return nil, fmt.Errorf("the shape %v is %w", sizes, table.ErrTooManyValues)
		}
		a.Shape, a.count = append(a.Shape, int(size)), a.count*int(size)
	}
	if a.RowSize() > table.MaxColumns {
		return nil, fmt.Errorf("the shape %v is %w", sizes, table.ErrTooManyColumns)
	}
	if int64(a.count)*int64(types[a.kind].size) > room {
		return nil, fmt.Errorf("the file is cut off: %d bytes cannot hold the shape %v", len(file), sizes)
	}
	return a, nil
}

// Values reads the rest of the file. Unsigned bytes are divided by byteDivisor.
func (a *Array) Values(byteDivisor float64) ([]float64, error) {
	kind := types[a.kind]
	// Reading all the bytes first means that a header that lies never costs
	// the eight bytes a value that the result takes.
	raw := make([]byte, a.count*kind.size)
	if _, err := io.ReadFull(a.body, raw); err != nil {
		return nil, damaged(err)
	}
	// Reading on to the end also makes gzip verify its checksum.
	if _, err := io.ReadFull(a.body, make([]byte, 1)); err == nil {
		return nil, fmt.Errorf("the file holds more values than its shape %v allows", a.Shape)
	} else if !errors.Is(err, io.EOF) {
		return nil, damaged(err)
	}
	values := make([]float64, a.count)
	if a.kind == unsignedByte {
		var levels [256]float64
		for level := range levels {
			levels[level] = float64(level) / byteDivisor
		}
		for i, level := range raw {
			values[i] = levels[level]
		}
		return values, nil
	}
	for i := range values {
		values[i] = kind.decode(raw[i*kind.size:])
		if math.IsNaN(values[i]) || math.IsInf(values[i], 0) {
			return nil, fmt.Errorf("row %d, column %d: %v is not a finite number", i/a.RowSize()+1, i%a.RowSize()+1, values[i])
		}
	}
	return values, nil
}

func damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut off")
	}
	return fmt.Errorf("the file is damaged: %w", err)
}
