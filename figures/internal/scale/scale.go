// Package scale turns any data, however awkward, into an axis that can be drawn:
// a finite range of visible width, and ticks with distinct labels.
package scale

import "math"

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return v-v == 0 }

// Extent is the range of the finite values that it has seen. The zero value has seen none.
type Extent struct {
	Min, Max float64
	Least    float64 // the smallest positive value, or 0
	Seen     bool
}

// Of returns the extent of the values.
func Of(values ...float64) Extent {
	var e Extent
	e.Add(values...)
	return e
}

// Add widens e to the finite ones among the values.
func (e *Extent) Add(values ...float64) {
	for _, v := range values {
		if !Finite(v) {
			continue
		}
		if !e.Seen || v < e.Min {
			e.Min = v
		}
		if !e.Seen || v > e.Max {
			e.Max = v
		}
		if v > 0 && (e.Least == 0 || v < e.Least) {
			e.Least = v
		}
		e.Seen = true
	}
}

// Join widens e to all that other has seen.
func (e *Extent) Join(other Extent) {
	if other.Seen {
		e.Add(other.Min, other.Max)
	}
	if other.Least > 0 {
		e.Add(other.Least)
	}
}

// Range is the span of an axis. After Usable, Min < Max, and both are positive if Log is set.
type Range struct {
	Min, Max float64
	Log      bool
}

// Range returns the usable range of the values that a linear or logarithmic axis can show.
func (e Extent) Range(log bool) Range {
	switch {
	case log && e.Least == 0:
		return Range{1, 10, true}
	case log:
		return Range{e.Least, e.Max, true}.Usable()
	case !e.Seen:
		return Range{Max: 1}
	}
	return Range{Min: e.Min, Max: e.Max}.Usable()
}

const (
	// Values that agree to this relative precision are drawn as constant: their
	// tick labels would be mostly digits that they share.
	resolution = 1e-11
	tiniest    = 1e-305
)

// Usable orders the ends and widens a range that is too narrow to label.
func (r Range) Usable() Range {
	r.Min, r.Max = min(r.Min, r.Max), max(r.Min, r.Max)
	if r.Log {
		r.Min, r.Max = max(r.Min, tiniest), max(r.Max, tiniest)
	}
	size := max(math.Abs(r.Min), math.Abs(r.Max))
	switch {
	case r.Max-r.Min > max(resolution*size, tiniest):
		return r
	case r.Log:
		r.Min, r.Max = r.Min/3, r.Max*3
	case size < 1e3*tiniest:
		r.Min, r.Max = -1, 1
	default:
		r.Min, r.Max = r.Min-size/10, r.Max+size/10
	}
	return r.finite()
}

func (r Range) finite() Range {
	r.Min, r.Max = max(r.Min, -math.MaxFloat64), min(r.Max, math.MaxFloat64)
	if r.Log {
		r.Min = max(r.Min, tiniest/10)
	}
	return r
}

// Pad extends each end by a fraction of the range's length on the axis.
func (r Range) Pad(below, above float64) Range {
	padded := r
	if below != 0 {
		padded.Min = r.At(-below)
	}
	if above != 0 {
		padded.Max = r.At(1 + above)
	}
	return padded.finite()
}

// Half returns half the range's length, which unlike the whole cannot overflow.
// On a logarithmic axis it is measured in decades.
func (r Range) Half() float64 {
	if r.Log {
		return (math.Log10(r.Max) - math.Log10(r.Min)) / 2
	}
	return r.Max/2 - r.Min/2
}

// At returns the value that lies the fraction t along the axis.
func (r Range) At(t float64) float64 {
	if r.Log {
		return math.Pow(10, math.Log10(r.Min)+2*t*r.Half())
	}
	if t == 1 {
		return r.Max
	}
	return 2 * (r.Min/2 + t*r.Half())
}

// Fraction is the inverse of At. It is NaN for a value that is not finite. What
// is not positive lies far below a logarithmic axis, so that lines dive off it.
func (r Range) Fraction(v float64) float64 {
	const far = 1e7
	var t float64
	switch {
	case !Finite(v):
		return math.NaN()
	case r.Log && v <= 0:
		return -far
	case r.Log:
		t = (math.Log10(v) - math.Log10(r.Min)) / 2 / r.Half()
	default:
		t = (v/2 - r.Min/2) / r.Half()
	}
	return max(-far, min(far, t))
}

// Shows reports whether v has a place on an axis of this kind.
func (r Range) Shows(v float64) bool { return Finite(v) && (v > 0 || !r.Log) }

// Samples returns n values spread evenly from one end to the other.
func (r Range) Samples(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = r.At(float64(i) / float64(n-1))
	}
	return values
}
