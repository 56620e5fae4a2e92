package scale

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// Ticks returns about n ticks at round values of a usable range, at whole
// numbers only if whole is set.
func (r Range) Ticks(n int, whole bool) []plot.Tick {
	if r.Log && r.Max/r.Min >= 8 {
		return r.logTicks(n)
	}
	for n = max(n, 1); ; n++ {
		// Two ticks give the scale; with whole numbers there may not be two.
		if ticks := r.linearTicks(n, whole); len(ticks) >= 2 || n > 8 {
			return ticks
		}
	}
}

// Step returns the round step, digit × 10^exponent, that cuts the range into about n parts.
func (r Range) Step(n int) (digit int64, exponent int) {
	rough := math.Log10((r.Max/2-r.Min/2)/float64(n)) + math.Log10(2)
	exponent = int(math.Floor(rough))
	switch mantissa := math.Pow(10, rough-float64(exponent)); {
	case mantissa < 1.42:
		return 1, exponent
	case mantissa < 3.17:
		return 2, exponent
	case mantissa < 7.08:
		return 5, exponent
	}
	return 1, exponent + 1
}

// Decimal returns the float nearest to digits × 10^exponent, which multiplying may miss.
func Decimal(digits int64, exponent int) float64 {
	v, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64) // out of range is ±Inf
	return v
}

func (r Range) linearTicks(n int, whole bool) []plot.Tick {
	digit, exponent := r.Step(n)
	if whole && exponent < 0 {
		digit, exponent = 1, 0
	}
	step := Decimal(digit, exponent)
	size := max(math.Abs(r.Min), math.Abs(r.Max))
	var ticks []plot.Tick
	for k := int64(math.Floor(r.Min / step)); k <= int64(math.Ceil(r.Max/step)); k++ {
		v := Decimal(k*digit, exponent)
		if v < r.Min || v > r.Max {
			continue
		}
		label := strconv.FormatFloat(v, 'f', max(0, -exponent), 64)
		if v == 0 {
			label = "0"
		} else if size < 1e-4 || size >= 2e6 && exponent > 2 {
			label = strconv.FormatFloat(v, 'e', -1, 64)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: typeset(label)})
	}
	return ticks
}

func (r Range) logTicks(n int) []plot.Tick {
	first, last := int(math.Floor(math.Log10(r.Min))), int(math.Ceil(math.Log10(r.Max)))
	decades := 2 * r.Half()
	every := 1
	if decades > float64(n+2) {
		digit, exponent := Range{Max: decades}.Step(max(n, 4)) // fewer parts could leave one label
		every = max(1, int(Decimal(digit, exponent)))
	}
	plain := r.Min > 2e-5 && r.Max < 9e4
	var ticks []plot.Tick
	for exponent := first; exponent <= last; exponent++ {
		for digit := int64(1); digit <= 9 && (digit == 1 || decades <= 7); digit++ {
			tick := plot.Tick{Value: Decimal(digit, exponent)}
			if tick.Value < r.Min || tick.Value > r.Max || exponent%every != 0 {
				continue
			}
			switch labelled := digit == 1 || decades < 2.1 && (digit == 2 || digit == 5); {
			case labelled && plain:
				tick.Label = strconv.FormatFloat(tick.Value, 'f', -1, 64)
			case digit == 1:
				tick.Label = "10" + superscript(exponent)
			case labelled:
				tick.Label = fmt.Sprintf("%d×10%s", digit, superscript(exponent))
			}
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

func superscript(n int) string { return respell(n, []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")) }

// Subscript returns a count in lowered digits.
func Subscript(n int) string { return respell(n, []rune("₀₁₂₃₄₅₆₇₈₉₋")) }

func respell(n int, alphabet []rune) string {
	return strings.Map(func(r rune) rune { return alphabet[strings.IndexRune("0123456789-", r)] }, strconv.Itoa(n))
}

var typography = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−", "+Inf", "∞", "Inf", "∞")

func typeset(number string) string { return typography.Replace(number) }

// Number formats v for a label, to the given significant digits. Numbers below
// a million keep all their whole digits.
func Number(v float64, digits int) string {
	switch size := math.Abs(v); {
	case v == 0:
		return "0"
	case size >= math.Pow10(digits)-0.5 && size < 1e6:
		return typeset(strconv.FormatFloat(v, 'f', 0, 64))
	}
	return typeset(strconv.FormatFloat(v, 'g', digits, 64))
}
