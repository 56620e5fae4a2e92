package dataset_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"testing"

	"example.com/lectern/nn/dataset"
)

func idxFile(kind byte, values any, shape ...uint32) []byte {
	file, _ := binary.Append([]byte{0, 0, kind, byte(len(shape))}, binary.BigEndian, shape)
	file, _ = binary.Append(file, binary.BigEndian, values)
	return file
}

func gzipped(data []byte) []byte {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write(data)
	w.Close()
	return file.Bytes()
}

var (
	twoImages = idxFile(8, []byte{0, 51, 255, 102, 0, 0}, 2, 1, 3)
	twoLabels = idxFile(8, []byte{7, 255}, 2)
)

func TestIDXTypes(t *testing.T) {
	labels := write(t, "labels", twoLabels)
	for want, file := range map[string][]byte{
		"[200] 7 | [1] 255":    idxFile(0x08, []byte{200, 1}, 2, 1),
		"[-2] 7 | [1] 255":     idxFile(0x09, []int8{-2, 1}, 2, 1),
		"[-300] 7 | [1] 255":   idxFile(0x0B, []int16{-300, 1}, 2, 1),
		"[-70000] 7 | [1] 255": idxFile(0x0C, []int32{-70000, 1}, 2, 1),
		"[0.5] 7 | [1] 255":    idxFile(0x0D, []float32{0.5, 1}, 2, 1),
		"[0.1] 7 | [1] 255":    idxFile(0x0E, []float64{0.1, 1}, 2, 1),
	} {
		wantSet(t, dataset.Must(dataset.LoadIDX(write(t, "x", file), labels)), "[X0] Y | "+want)
	}
}

func TestMNISTPlainAndGzipped(t *testing.T) {
	dir := t.TempDir()
	for name, file := range map[string][]byte{
		"train-images-idx3-ubyte": twoImages, "train-labels-idx1-ubyte": twoLabels,
		"t10k-images-idx3-ubyte.gz": gzipped(twoImages), "t10k-labels-idx1-ubyte.gz": gzipped(twoLabels),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	train, test, err := dataset.LoadMNIST(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []*dataset.Set{train, test} {
		wantSet(t, s, "[X0 X1 X2] Y | [0 0.2 1] 7 | [0.4 0 0] 255")
		if s.Width != 3 || s.Height != 1 {
			t.Errorf("images are %d x %d, want 3 x 1", s.Width, s.Height)
		}
	}
}

func TestIDXErrors(t *testing.T) {
	badChecksum := gzipped(twoImages)
	badChecksum[len(badChecksum)-8]++
	labels := write(t, "labels", twoLabels)
	for _, c := range []struct {
		file []byte
		want string
	}{
		{nil, "cut off"},
		{[]byte("<html>"), "not an IDX file"},
		{twoImages[:len(twoImages)-1], "cut off"},
		{gzipped(twoImages)[:30], "cut off"},
		{badChecksum, "invalid checksum"},
		{idxFile(8, []byte{}, 2, 0), "holds no values"},
		{idxFile(8, []byte{}, math.MaxUint32, math.MaxUint32, math.MaxUint32), "over the limit"},
		{gzipped(idxFile(8, []byte{}, 60000, 28, 28)), "bytes cannot hold the shape [60000 28 28]"},
		{gzipped(idxFile(8, make([]byte, 1<<20), 2, 1)), "more values than its shape [2 1] allows"},
		{idxFile(8, []byte{1, 2, 3}, 3, 1), "has 3 examples but"},
		{idxFile(0x0E, []float64{1, 2, math.NaN(), 4}, 2, 2), "row 2, column 1: NaN"},
	} {
		_, err := dataset.LoadIDX(write(t, "images", c.file), labels)
		wantError(t, err, c.want)
	}
	_, err := dataset.LoadIDX(labels, write(t, "images", twoImages))
	wantError(t, err, "give the examples first")
}
