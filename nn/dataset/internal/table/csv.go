package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// separators are in order of preference. A space stands for any run of them.
const separators = "\t;,| "

const maxRowBytes = 8 << 20

// ReadCSV reads a table of text.
func ReadCSV(file []byte, options Options) (*Table, error) {
	source, err := openCSV(file)
	if err != nil {
		return nil, err
	}
	return Read(source, options)
}

func openCSV(text []byte) (source Source, err error) {
	if len(text) > 0 && text[0] >= 0xEF { // spares the copy if no byte order mark can be there
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return source, err
		}
	}
	if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return source, errors.New("this is a workbook or a zip archive, not text; read workbooks with package xlsx")
	}
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return source, fmt.Errorf(`row %d: a zero byte shows that this is binary, or UTF-16 without a byte order mark; save it as "CSV UTF-8"`,
			countLines(text[:at])+1)
	}
	if bytes.IndexByte(text, '\n') < 0 { // Excel's "Macintosh" format
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	text, separator := declaredSeparator(text)
	if separator == 0 {
		separator = likeliestSeparator(text)
	}
	c := &cursor{rest: text, separator: separator}
	// Semicolons are the separator of the countries that write 1.234 for 1234.
	return Source{Next: c.next, PointInDoubt: separator == ';', text: c}, nil
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// declaredSeparator removes Excel's "sep=;" from the first line, if it is there.
func declaredSeparator(text []byte) (rest []byte, separator byte) {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	declared, ok := bytes.CutPrefix(bytes.Trim(line, "\"\r"), []byte("sep="))
	if !ok || len(declared) == 0 || bytes.IndexByte([]byte(separators+":"), declared[0]) < 0 {
		return text, 0
	}
	return text[len(line):], declared[0]
}

// likeliestSeparator returns the separator that cuts the start of the text into
// the largest share of numbers.
func likeliestSeparator(text []byte) byte {
	text = text[:min(len(text), maxRowBytes)]
	candidates := slices.DeleteFunc([]byte(separators), func(c byte) bool { return bytes.IndexByte(text, c) < 0 })
	if len(candidates) == 1 && candidates[0] != ' ' {
		return candidates[0]
	}
	best, bestShare := byte(','), -1.0
	for _, separator := range candidates {
		// The chosen separator meets any error again, and reports it.
		sample, _ := Sample((&cursor{rest: text, separator: separator}).next)
		values, cells := 0, 0
		for _, row := range sample {
			filled := row.filled()
			cells += len(filled)
			for _, column := range filled {
				if isValue(row.cell(column)) {
					values++
				}
			}
		}
		splits := slices.ContainsFunc(sample, func(row Row) bool { return len(row.Cells) > 1 && hasValue(row) })
		if share := float64(values) / float64(cells); splits && share > bestShare {
			best, bestShare = separator, share
		}
	}
	return best
}
