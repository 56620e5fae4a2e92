package figures

import (
	"cmp"
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// axis is a gonum axis made safe to draw and laid out along a length.
type axis struct {
	*plot.Axis
	span     scale.Range
	whole    bool
	from, to vg.Length // where the ends of the span are drawn
	ticks    []plot.Tick
	text     paint.Text
}

func newAxis(a *plot.Axis, span scale.Range, whole bool) *axis {
	return &axis{Axis: a, span: span, whole: whole, text: typeset(a.Tick.Label)}
}

// fraction is the axis's scale, without the panics and overflows of gonum's.
func fraction(s plot.Normalizer, r scale.Range, v float64) float64 {
	switch s := s.(type) {
	case nil, plot.LinearScale, plot.LogScale, *plot.LogScale:
		return r.Fraction(v)
	case plot.InvertedScale:
		return 1 - fraction(s.Normalizer, r, v)
	}
	return s.Normalize(r.Min, r.Max, v)
}

// Normalize makes the axis a plot.Normalizer for gonum's plotters.
func (a *axis) Normalize(_, _, v float64) float64 { return fraction(a.Scale, a.span, v) }

// Ticks makes the axis a plot.Ticker for gonum's grid.
func (a *axis) Ticks(_, _ float64) []plot.Tick { return a.ticks }

func (a *axis) at(v float64) vg.Length {
	return a.from + vg.Length(fraction(a.Scale, a.span, v))*(a.to-a.from)
}

// candidates returns the axis's ticks; about n where the choice is free.
func (a *axis) candidates(n int) []plot.Tick {
	round := plot.TickerFunc(func(_, _ float64) []plot.Tick { return a.span.Ticks(n, a.whole) })
	ticker := a.Tick.Marker
	if isAutomatic(ticker) {
		ticker = round
	} else if times, ok := ticker.(plot.TimeTicks); ok && isAutomatic(times.Ticker) {
		times.Ticker = round
		ticker = times
	}
	ticks := slices.DeleteFunc(slices.Clone(ticker.Ticks(a.span.Min, a.span.Max)), func(t plot.Tick) bool {
		return !(t.Value >= a.span.Min && t.Value <= a.span.Max)
	})
	slices.SortStableFunc(ticks, func(s, t plot.Tick) int { return cmp.Compare(s.Value, t.Value) })
	return ticks
}

// nominalTicks names the whole numbers from 0.
func nominalTicks(names []string) plot.ConstantTicks {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: name}
	}
	return ticks
}

func isAutomatic(t plot.Ticker) bool {
	switch t.(type) {
	case nil, plot.DefaultTicks, plot.LogTicks:
		return true
	}
	return false
}

// chooseTicks picks ticks, about spacing apart, whose labels do not touch.
// Names too long to stand side by side are slanted; room limits a label's length.
func (a *axis) chooseTicks(horizontal bool, spacing, room vg.Length) {
	extent := func(label string) vg.Length {
		if horizontal && a.text.Rotation == 0 {
			return a.text.Width(label) + 4
		}
		return a.text.Height(label)
	}
	// crowded reports whether the labels touch when only every so many is kept.
	crowded := func(every int) bool {
		var previous *plot.Tick
		for i, t := range a.labelled() {
			if i%every != 0 {
				continue
			}
			if previous != nil && abs(a.at(t.Value)-a.at(previous.Value)) < (extent(t.Label)+extent(previous.Label))/2 {
				return true
			}
			previous = t
		}
		return false
	}
	for n := max(3, int(abs(a.to-a.from)/spacing)); ; n-- {
		if a.ticks = a.candidates(n); n <= 1 || !crowded(1) {
			break
		}
	}
	_, named := a.Tick.Marker.(plot.ConstantTicks)
	if named && horizontal && a.text.Rotation == 0 && crowded(1) && a.widestLabel() > 30 {
		a.text.Rotation, a.text.XAlign, a.text.YAlign = math.Pi/4, text.XRight, text.YCenter
	}
	every := 1
	for crowded(every) {
		every += 1 + every/8
	}
	previous := ""
	for i, t := range a.labelled() {
		if i%every != 0 || !named && t.Label == previous {
			t.Label = ""
			continue
		}
		previous = t.Label
		if named && (!horizontal || a.text.Rotation != 0) {
			t.Label = a.text.Cut(t.Label, room)
		}
	}
	if len(a.ticks) > int(abs(a.to-a.from)/3) {
		a.ticks = slices.DeleteFunc(a.ticks, plot.Tick.IsMinor)
	}
}

func (a *axis) labelled() []*plot.Tick {
	var ticks []*plot.Tick
	for i := range a.ticks {
		if !a.ticks[i].IsMinor() {
			ticks = append(ticks, &a.ticks[i])
		}
	}
	return ticks
}

func (a *axis) widestLabel() (width vg.Length) {
	for _, t := range a.labelled() {
		width = max(width, a.text.Width(t.Label))
	}
	return width
}

// tickLength returns how far a tick sticks out.
func (a *axis) tickLength(t plot.Tick) vg.Length {
	if t.IsMinor() {
		return a.Tick.Length / 2
	}
	return a.Tick.Length
}

func abs(l vg.Length) vg.Length { return max(l, -l) }
