package chapter

import (
	"crypto/sha256"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/secret"
	"fmt"
)

// Code is a cell, or the expression of a value in prose.
type Code struct {
	Index int  // in Chapter.Code
	Value bool // a value in prose

	// Text is the Go source below the option lines. It holds the solutions between
	// markers in every edition: it is for compiling, never for showing.
	Text string
	// Starts has the place in the file where each line of Text begins; it is never empty.
	Starts []diag.Pos
	// Pos is the opening fence of a cell, or the start of a value.
	Pos diag.Pos

	Options Options

	Exercise int // which [!EXERCISE] block of the chapter holds it, from 1; otherwise 0
	Solution int // which [!SOLUTION] block of the chapter holds it, from 1; otherwise 0
	Follows  int // which [!EXERCISE] block ends above it, with no cell or heading between; otherwise 0
	// Marked has the parts of Text from each BEGIN SOLUTION line through its END SOLUTION line.
	Marked []Region
	// Hidden has those from each BEGIN HIDDEN TESTS line through its END HIDDEN TESTS line.
	// The student's edition has nothing of them in Text, so its regions are empty.
	Hidden []Region
	// Released is true if students may see its solutions: under "solutions: show".
	Released bool
}

// A Region is a run of whole lines, as byte offsets.
type Region = secret.Region

// At returns the place in the file of a line and column of Text, both from 1.
// A zero column stays zero.
func (c *Code) At(line, column int) diag.Pos {
	pos := c.Starts[min(max(line, 1), len(c.Starts))-1]
	if column == 0 {
		pos.Column = 0
	} else {
		pos.Column += column - 1
	}
	return pos
}

// Options are a cell's "//| key: value" lines, with defaults filled in.
type Options struct {
	Eval, Echo, Output, Include bool
	Error                       bool
	CodeFold                    bool
	Label                       string
	FigCap, FigAlt, TblCap      string
	CodeSummary                 string
	Source                      string
}

// A Quote asks for a declaration's source, as in "example.com/lectern/nn.Perceptron.Fit".
type Quote struct {
	Ref string
	Pos diag.Pos
}

// CodeSum is equal for chapters that run alike. Prose, captions and the places of cells are no part of it.
func (c *Chapter) CodeSum() string {
	marked := c.HasTasks()
	hash := sha256.New()
	fmt.Fprintln(hash, c.Timeout, c.Memory, marked && c.Solved)
	previous := &Code{}
	for _, code := range c.Code {
		options := code.Options
		fmt.Fprintln(hash, len(code.Text), code.Text, code.Value, options.Error, marked && options.Echo && options.Include)
		fmt.Fprintln(hash, marked && options.Include, code.Hidden, code.Released)
		// Blocks are told apart without their numbers, which blocks without code also move.
		fmt.Fprintln(hash, code.Exercise != 0, code.Exercise != previous.Exercise)
		fmt.Fprintln(hash, len(code.Marked) > 0 && code.Follows != 0 && code.Follows != previous.Exercise)
		fmt.Fprintln(hash, code.Solution != 0, code.Solution != previous.Solution)
		previous = code
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
