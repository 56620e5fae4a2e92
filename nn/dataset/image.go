package dataset

import (
	"image"
	"math"

	"example.com/lectern/nn/dataset/internal/table"
)

// AsImages declares each example to be an image of the given size, for pixels
// that came from a table.
func (s *Set) AsImages(width, height int) *Set {
	out := s.Clone()
	out.Width, out.Height = width, height
	out.checkImages()
	return out
}

// Image draws example i, with 0 and below as black and 1 and above as white.
func (s *Set) Image(i int) *image.Gray {
	s.checkImages()
	picture := image.NewGray(image.Rect(0, 0, s.Width, s.Height))
	for p, x := range s.Row(i) {
		picture.Pix[p] = uint8(math.Round(255 * min(max(x, 0), 1)))
	}
	return picture
}

// TransposeImages swaps the axes of every image. It puts right images that were
// stored column by column, as MATLAB and Octave do.
func (s *Set) TransposeImages() *Set {
	s.checkImages()
	out := s.Clone()
	out.Width, out.Height = s.Height, s.Width
	for row := range s.Len() {
		to := out.X.RawRowView(row)
		for p, x := range s.X.RawRowView(row) {
			to[p%s.Width*s.Height+p/s.Width] = x
		}
	}
	return out
}

// Shift moves every image dx pixels right and dy pixels down; negative numbers
// go left and up. Uncovered pixels become 0, so shift before standardising.
func (s *Set) Shift(dx, dy int) *Set { return s.shifted(image.Pt(dx, dy)) }

// WithShifts returns five times as many examples: the images as they are, then
// copies of them all moved left, right, up and down by the given distance. Use
// it after splitting, or copies of test images end up in the training set.
func (s *Set) WithShifts(pixels int) *Set {
	return s.shifted(image.Pt(0, 0), image.Pt(-pixels, 0), image.Pt(pixels, 0), image.Pt(0, -pixels), image.Pt(0, pixels))
}

// shifted returns a copy of all the examples for each move.
func (s *Set) shifted(moves ...image.Point) *Set {
	s.checkImages()
	out := s.blank(len(moves) * s.Len())
	frame := image.Rect(0, 0, s.Width, s.Height)
	for m, move := range moves {
		covered := frame.Intersect(frame.Add(move))
		if covered.Empty() {
			misuse("a shift of %v leaves nothing of an image of %d x %d pixels", move, s.Width, s.Height)
		}
		if s.Y != nil {
			copy(out.Y[m*s.Len():], s.Y)
		}
		for row := range s.Len() {
			from, to := s.X.RawRowView(row), out.X.RawRowView(m*s.Len()+row)
			for y := covered.Min.Y; y < covered.Max.Y; y++ {
				copy(to[y*s.Width+covered.Min.X:][:covered.Dx()], from[(y-move.Y)*s.Width+covered.Min.X-move.X:])
			}
		}
	}
	return out
}

// intensity maps a byte of an image file to a feature between 0 and 1.
var intensity = func() (levels [256]float64) {
	for i := range levels {
		levels[i] = float64(i) / 255
	}
	return levels
}()

// unnamed returns a set that takes over the given values and labels.
func unnamed(values, labels []float64, features int) *Set {
	return &Set{
		X: dense(len(values)/features, features, values), Y: labels,
		Columns: table.FeatureNames(features), Label: table.LabelName,
	}
}
