package idx

import (
	"bytes"
	"compress/gzip"
	"math"
	"testing"
)

// FuzzIDX checks that any bytes give an error or as many finite values as the
// shape says, and that a plain file is accepted only at its exact length.
func FuzzIDX(f *testing.F) {
	for kind, t := range types {
		plain := append([]byte{0, 0, kind, 2, 0, 0, 0, 2, 0, 0, 0, 3}, bytes.Repeat([]byte{0x41}, 6*t.size)...)
		var zipped bytes.Buffer
		w := gzip.NewWriter(&zipped)
		_, _ = w.Write(plain)
		w.Close()
		f.Add(plain)
		f.Add(zipped.Bytes())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		array, err := Open(file)
		if err != nil {
			return
		}
		values, err := array.Values(255)
		if err != nil {
			return
		}
		count := 1
		for _, size := range array.Shape {
			count *= size
		}
		if len(values) != count || file[0] == 0 && len(file) != 4+4*len(array.Shape)+count*types[file[2]].size {
			t.Fatalf("%d values of shape %v from %d bytes", len(values), array.Shape, len(file))
		}
		for _, value := range values {
			if math.IsNaN(value) || math.IsInf(value, 0) {
				t.Fatalf("read %v", value)
			}
		}
	})
}
