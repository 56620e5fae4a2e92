package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestScanNumberAgreesWithStrconv(t *testing.T) {
	check := func(text string) {
		want, err := strconv.ParseFloat(text, 64)
		got, length := scanNumber([]byte(text+",1"), '.')
		if (err == nil) != (length == len(text)) || err == nil && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s: got %v from %d bytes, want %v, %v", text, got, length, want, err)
		}
	}
	for _, text := range strings.Fields(`0 -0 -0.0 .5 5. . - 1e 1e+ 1e999 1e-999 1e0000001 1e-27 1e-28
		9999999999999999999 18446744073709551616 9007199254740993 900719925474099.25 1e18446744073709551616`) {
		check(text)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		check(fmt.Sprintf("%de%d", r.Uint64()>>r.IntN(64), r.IntN(36)-30))
		check(strconv.FormatFloat(r.NormFloat64(), "efg"[r.IntN(3)], r.IntN(21)-1, 64))
		// Exactly between two floats, and just either side.
		halfway := 1<<52 + r.Uint64N(1<<52)
		check(fmt.Sprintf("%d.%d", halfway, 499+r.IntN(3)))
	}
}

// FuzzCSV checks that any text gives an error or a whole table of finite
// numbers, and the same one without the fast way through plain lines.
func FuzzCSV(f *testing.F) {
	for _, line := range []string{
		"1,2.5,a\n", "-1;2,5e-3;0\r\n", "1\t.5\t\"a b\"\n", "  1  2 3\n", "\"1,5\",2,1\n\n", "1.234;5;x\n",
	} {
		f.Add([]byte(line), []byte(line+line), false)
		f.Add([]byte(line), []byte("\"3\n"), true)
	}
	f.Fuzz(func(t *testing.T, line, rest []byte, noLabel bool) {
		// The fast way starts after the rows that settle the layout.
		for _, text := range []string{string(rest), strings.Repeat(string(line), 13) + string(rest)} {
			read := func(fast bool) string {
				source, err := openCSV([]byte(text))
				if err != nil {
					return err.Error()
				}
				if !fast {
					source.text = nil
				}
				table, err := Read(source, Options{NoLabel: noLabel})
				if err != nil {
					return err.Error()
				}
				if len(table.Values) != len(table.Rows)*len(table.Columns) || !noLabel && len(table.Labels) != len(table.Rows) {
					t.Fatalf("%q: ragged table %v", text, table)
				}
				for _, value := range append(table.Labels, table.Values...) {
					if math.IsNaN(value) || math.IsInf(value, 0) {
						t.Fatalf("%q: read %v", text, value)
					}
				}
				return fmt.Sprint(*table)
			}
			if fast, general := read(true), read(false); fast != general {
				t.Fatalf("%q:\nfast    %s\ngeneral %s", text, fast, general)
			}
		}
	})
}
