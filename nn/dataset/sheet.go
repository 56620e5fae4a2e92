package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"

	"example.com/lectern/nn/dataset/internal/table"
)

// maxSheetPixels is the area of the largest sheet of images, 8,192 pixels square.
const maxSheetPixels = 1 << 26

// LoadDigits reads a sheet of handwritten digits of 20 x 20 pixels, such as the
// course's digits.png. It is [LoadImageSheet] with ten classes.
func LoadDigits(path string) (*Set, error) { return LoadImageSheet(path, 20, 20, 10) }

// LoadImageSheet reads a PNG file tiled with images of the given size, left to
// right and then top to bottom. Its rows of tiles form equal bands, one for each
// class, labelled from 0 at the top. Features run from 0 for black to 1 for white.
func LoadImageSheet(path string, width, height, classes int) (*Set, error) {
	if width < 1 || height < 1 || classes < 1 {
		return nil, fmt.Errorf("%s: cannot cut images of %d x %d pixels in %d classes", path, width, height, classes)
	}
	data, err := table.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sheet, err := decodeGrey(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	size := sheet.Rect.Size()
	across, down := size.X/width, size.Y/height
	if size.X%width != 0 || size.Y%height != 0 || down%classes != 0 {
		return nil, fmt.Errorf("%s: %d x %d pixels do not divide into %d equal bands of %d x %d images",
			path, size.X, size.Y, classes, width, height)
	}
	if width*height > table.MaxColumns {
		return nil, fmt.Errorf("%s: images of %d x %d pixels are %w", path, width, height, table.ErrTooManyColumns)
	}

	values, labels := make([]float64, 0, size.X*size.Y), make([]float64, across*down)
	for tile := range labels {
		left, top := tile%across*width, tile/across*height
		for y := range height {
			for _, level := range sheet.Pix[sheet.PixOffset(left, top+y):][:width] {
				values = append(values, intensity[level])
			}
		}
		labels[tile] = float64(tile / (len(labels) / classes))
	}
	s := unnamed(values, labels, width*height)
	s.Width, s.Height = width, height
	return s, nil
}

func decodeGrey(data []byte) (*image.Gray, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if int64(config.Width)*int64(config.Height) > maxSheetPixels {
		return nil, fmt.Errorf("%d x %d pixels are more than the limit of %d", config.Width, config.Height, maxSheetPixels)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged or cut off: %w", err)
	}
	if grey, ok := picture.(*image.Gray); ok {
		return grey, nil
	}
	if p, ok := picture.(interface{ Opaque() bool }); ok && !p.Opaque() {
		return nil, errors.New("the image has transparent pixels, which have no grey level; save it with a background")
	}
	grey := image.NewGray(picture.Bounds())
	draw.Draw(grey, grey.Rect, picture, picture.Bounds().Min, draw.Src)
	return grey, nil
}
