package figures

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Sequence is a series of figures that the reader steps through or plays. They
// are drawn at one size, and their plots with the same ranges. The zero value is empty.
type Sequence struct {
	frames   []*Figure
	captions []string
	still    *int
	err      error
}

// Frames returns a sequence of n frames, each made by frame with its caption.
func Frames(n int, frame func(i int) (f *Figure, caption string)) *Sequence {
	s := new(Sequence)
	for i := range n {
		s.Add(frame(i))
	}
	return s
}

// Add appends a figure, as it is now, with its caption.
func (s *Sequence) Add(f *Figure, caption string) *Sequence {
	s.frames, s.captions = append(s.frames, f.Clone()), append(s.captions, caption)
	return s
}

// Still chooses the frame, counted from 0, that stands for the sequence in print
// and without JavaScript. It is otherwise the last.
func (s *Sequence) Still(frame int) *Sequence {
	s.still = &frame
	return s
}

// Size sets the size of the frames so far, as [Figure.Size] does.
func (s *Sequence) Size(width, height int) *Sequence {
	for _, f := range s.frames {
		f.Size(width, height)
	}
	return s
}

// Len returns the number of frames.
func (s *Sequence) Len() int { return len(s.frames) }

// Frame returns a copy of a frame, counted from 0, to show or save alone.
func (s *Sequence) Frame(i int) *Figure {
	if s.err != nil {
		return &Figure{body: newChart(), err: s.err}
	}
	if i < 0 || i >= len(s.frames) {
		return failed("Sequence.Frame: frame %d of %d, which count from 0", i, len(s.frames))
	}
	return s.frames[i].Clone()
}

// SVGFrames returns each frame as an SVG file, the captions, and the index of the still.
func (s *Sequence) SVGFrames() (frames [][]byte, captions []string, still int, err error) {
	const most = 1000
	if s != nil && s.err != nil {
		return nil, nil, 0, s.err
	}
	if s == nil || len(s.frames) == 0 {
		return nil, nil, 0, fmt.Errorf("figures: the sequence has no frames")
	}
	if len(s.frames) > most {
		return nil, nil, 0, fmt.Errorf("figures: the sequence has %d frames, more than %d; keep one in every few", len(s.frames), most)
	}
	if still = len(s.frames) - 1; s.still != nil {
		still = *s.still
	}
	if still < 0 || still >= len(s.frames) {
		return nil, nil, 0, fmt.Errorf("figures.Sequence.Still: frame %d of %d, which count from 0", still, len(s.frames))
	}
	aligned, err := s.aligned()
	if err != nil {
		return nil, nil, 0, err
	}
	for i, f := range aligned {
		svg, err := f.SVG()
		if err != nil {
			return nil, nil, 0, fmt.Errorf("frame %d: %w", i, err)
		}
		frames = append(frames, svg)
	}
	return frames, slices.Clone(s.captions), still, nil
}

// aligned returns copies of the frames in which nothing moves but the data.
func (s *Sequence) aligned() (frames []*Figure, err error) {
	defer recoverInto(&err)
	var byPanel [][]*chart
	var width, height, title vg.Length
	for _, f := range s.frames {
		f = f.Clone()
		frames = append(frames, f)
		for i, c := range f.charts() {
			if i == len(byPanel) {
				byPanel = append(byPanel, nil)
			}
			byPanel[i] = append(byPanel[i], c)
		}
		w, _ := f.size()
		width = max(width, w)
	}
	for _, charts := range byPanel {
		shareRanges(charts)
	}
	if len(byPanel) == 1 {
		alignLegends(byPanel[0], width-2*margin)
	}
	for _, f := range frames {
		_, _, room := f.heading(width - 2*margin)
		title = max(title, room)
	}
	for _, f := range frames {
		f.width, f.titleRoom = width, title
		_, h := f.size()
		height = max(height, h)
	}
	for _, f := range frames {
		f.height = height
	}
	return frames, nil
}
