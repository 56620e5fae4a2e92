package table

import (
	"math"
	"math/bits"
	"strconv"
)

// powersOfFive are those that a uint64 holds.
var powersOfFive = func() (powers [28]uint64) {
	powers[0] = 1
	for k := 1; k < len(powers); k++ {
		powers[k] = 5 * powers[k-1]
	}
	return powers
}()

// scanNumber reads the number at the start of text, to the bits that
// strconv.ParseFloat gives, without first finding its end. Its length is 0 if there is
// none. A mark of 0 allows no decimals, as the text has no zero byte.
func scanNumber(text []byte, mark byte) (value float64, length int) {
	var start int
	if len(text) > 0 && text[0] == '-' {
		start = 1
	}
	mantissa, at := scanDigits(text, start, 0)
	digits, decimals := at-start, 0
	if at < len(text) && text[at] == mark {
		point := at
		mantissa, at = scanDigits(text, at+1, mantissa)
		decimals = at - point - 1
		digits += decimals
	}
	if digits == 0 {
		return 0, 0
	}
	fits := digits <= 19 // in a uint64
	if at < len(text) && (text[at] == 'e' || text[at] == 'E') {
		sign, from := 1, at+1
		if from < len(text) && (text[from] == '-' || text[from] == '+') {
			if text[from] == '-' {
				sign = -1
			}
			from++
		}
		var exponent uint64
		exponent, at = scanDigits(text, from, 0)
		decimals -= sign * int(exponent)
		fits = fits && at > from && at-from <= 3
	}
	if !fits || decimals < 0 || decimals >= len(powersOfFive) {
		value, err := strconv.ParseFloat(string(text[:at]), 64)
		if err != nil {
			return 0, 0
		}
		return value, at
	}
	if value = float64(mantissa); decimals > 0 && mantissa > 0 {
		value = divideByPowerOfTen(mantissa, decimals)
	}
	return math.Float64frombits(math.Float64bits(value) | uint64(start)<<63), at
}

func scanDigits(text []byte, at int, number uint64) (uint64, int) {
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		number = number*10 + uint64(text[at]-'0')
	}
	return number, at
}

// divideByPowerOfTen returns the float64 nearest to n / 10^k, for n > 0.
func divideByPowerOfTen(n uint64, k int) float64 {
	// n / 10^k is n / 5^k / 2^k. With both integers shifted to the top, the
	// quotient has 62 or 63 bits. Its last records whether anything remained,
	// so the conversion's one rounding is that of the exact value.
	nShift, fiveShift := bits.LeadingZeros64(n), bits.LeadingZeros64(powersOfFive[k])
	n <<= nShift
	quotient, remainder := bits.Div64(n>>2, n<<62, powersOfFive[k]<<fiveShift)
	if remainder != 0 {
		quotient |= 1
	}
	const bias = 1023
	powerOfTwo := math.Float64frombits(uint64(bias+fiveShift-nShift-62-k) << 52)
	return float64(int64(quotient)) * powerOfTwo
}
