package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// separators are in order of preference. A space stands for any run of them.
const separators = "\t;,| "

// ReadCSV reads a table of text.
func ReadCSV(file []byte, options Options) (*Table, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(text, []byte("PK\x03\x04")) {
		return nil, errors.New("this is a workbook or a zip archive, not text; read workbooks with package xlsx")
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New(`this is not text in UTF-8, or in UTF-16 with a byte order mark; save it as "CSV UTF-8"`)
	}
	if bytes.IndexByte(text, '\n') < 0 { // Excel's "Macintosh" format
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	text, separator := declaredSeparator(text)
	if separator == 0 {
		separator = likeliestSeparator(text)
	}
	source := Source{Next: csvRows(text, separator)}
	source.Room.Rows, source.Room.Values = bytes.Count(text, []byte("\n"))+1, len(text)/2
	if separator == ';' { // the separator of countries that write 1.234 for 1234
		source.Notation = NoDefault
	}
	return Read(source, options)
}

// declaredSeparator removes Excel's "sep=;" from the first line, if it is there.
func declaredSeparator(text []byte) (rest []byte, separator byte) {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	declared, ok := bytes.CutPrefix(bytes.Trim(line, "\"\r"), []byte("sep="))
	if !ok || len(declared) == 0 {
		return text, 0
	}
	return text[len(line):], declared[0]
}

// likeliestSeparator returns the separator that cuts the start of the text into
// the largest share of numbers.
func likeliestSeparator(text []byte) byte {
	best, bestShare := byte(','), -1.0
	for _, separator := range []byte(separators) {
		// The chosen separator meets any error again, and reports it.
		sample, _ := Sample(csvRows(text, separator))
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

func csvRows(text []byte, separator byte) func() (Row, error) {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = rune(separator), -1, true
	r.TrimLeadingSpace = separator != '\t'
	return func() (Row, error) {
		cells, err := r.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return Row{}, fmt.Errorf("row %d, column %s: %w", bad.StartLine, Letter(len(cells)), bad.Err)
		}
		if err != nil {
			return Row{}, err
		}
		line, _ := r.FieldPos(0)
		return Row{line, cells}, nil
	}
}
