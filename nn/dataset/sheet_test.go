package dataset_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/lectern/nn/dataset"
)

func encodePNG(t *testing.T, picture image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestDigitsAgreeWithNumPy(t *testing.T) {
	s := dataset.Must(dataset.LoadDigits(digitsPath))
	if s.String() != "5000 examples of 400 features" || s.Y[499] != 0 || s.Y[500] != 1 || s.Y[4999] != 9 {
		t.Fatalf("%v, with labels %v", s, s.Y)
	}
	var pixels []byte
	for i := range s.Len() {
		pixels = append(pixels, s.Image(i).Pix...)
	}
	// zlib.crc32(sheet.reshape(50, 20, 100, 20).swapaxes(1, 2).tobytes())
	if got := crc32.ChecksumIEEE(pixels); got != 0xbb559eea || mat.Max(s.X) != 1 {
		t.Errorf("checksum %#x, largest feature %v", got, mat.Max(s.X))
	}
}

func TestSheetInColour(t *testing.T) {
	sheet := image.NewRGBA(image.Rect(0, 0, 4, 2))
	for p, level := range []uint8{0, 51, 102, 153, 204, 255, 0, 0} {
		sheet.Set(p%4, p/4, color.Gray{level})
	}
	s := dataset.Must(dataset.LoadImageSheet(write(t, "sheet.png", encodePNG(t, sheet)), 2, 1, 2))
	wantSet(t, s, "[X0 X1] Y | [0 0.2] 0 | [0.4 0.6] 0 | [0.8 1] 1 | [0 0] 1")
}

func TestSheetErrors(t *testing.T) {
	good := encodePNG(t, image.NewGray(image.Rect(0, 0, 20, 200)))
	huge := bytes.Clone(good)
	binary.BigEndian.PutUint64(huge[16:], 100_000<<32|100_000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for want, file := range map[string][]byte{
		"100000 x 100000 pixels are more than the limit": huge,
		"the image is damaged or cut off":                good[:len(good)-20],
		"png: invalid format":                            []byte("GIF89a and so on"),
		"20 x 180 pixels do not divide":                  encodePNG(t, image.NewGray(image.Rect(0, 0, 20, 180))),
		"the image has transparent pixels":               encodePNG(t, image.NewNRGBA(image.Rect(0, 0, 20, 200))),
	} {
		_, err := dataset.LoadDigits(write(t, "sheet.png", file))
		wantError(t, err, "sheet.png: "+want)
	}
}
