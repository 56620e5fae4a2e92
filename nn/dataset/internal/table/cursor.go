package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
)

// A cursor is a position in a table of text, at the start of a line.
type cursor struct {
	rest      []byte
	lines     int // before rest
	separator byte

	reader      *csv.Reader // nil if it has to start afresh at rest
	input       io.LimitedReader
	linesBefore int // before the reader's first
}

func (c *cursor) next() (Row, error) {
	if c.reader == nil {
		c.input.R, c.linesBefore = bytes.NewReader(c.rest), c.lines
		c.reader = csv.NewReader(&c.input)
		c.reader.Comma, c.reader.FieldsPerRecord, c.reader.ReuseRecord = rune(c.separator), -1, true
		c.reader.TrimLeadingSpace = c.separator != '\t'
	}
	// The reader would spend 40 bytes on each cell before they could be counted.
	if line, _, _ := bytes.Cut(c.rest, []byte("\n")); len(line) >= MaxColumns && c.separator != ' ' &&
		bytes.Count(line, []byte{c.separator}) >= MaxColumns {
		return Row{}, fmt.Errorf("row %d: %w", c.lines+1, ErrTooManyColumns)
	}
	c.input.N = maxRowBytes
	start := c.reader.InputOffset()
	cells, err := c.reader.Read()
	if c.input.N == 0 {
		return Row{}, fmt.Errorf("row %d: longer than the limit of %d MiB, or a quotation mark is never closed", c.lines+1, maxRowBytes>>20)
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return Row{}, fmt.Errorf("row %d, column %s: %w", c.linesBefore+bad.StartLine, Letter(len(cells)), bad.Err)
	}
	if err != nil {
		return Row{}, err
	}
	line, _ := c.reader.FieldPos(0)
	if len(cells) > MaxColumns {
		return Row{}, fmt.Errorf("row %d: %w", c.linesBefore+line, ErrTooManyColumns)
	}
	if c.separator == ' ' && cells[0] == "#" { // before numpy.savetxt's header
		cells = cells[1:]
	}
	read := c.reader.InputOffset() - start
	c.rest, c.lines = c.rest[read:], c.lines+countLines(c.rest[:read])
	return Row{c.linesBefore + line, cells}, nil
}

// skipLine moves past a line that was read without the CSV reader.
func (c *cursor) skipLine(length int) {
	c.rest, c.lines, c.reader = c.rest[length:], c.lines+1, nil
}
