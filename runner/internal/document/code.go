package document

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/guest/display"
	"example.com/lectern/runner/internal/run/output"
	"example.com/lectern/runner/internal/run/terminal"
	"example.com/lectern/runner/internal/source/chapter"
)

// Visibility says what a page has of some code.
type Visibility int

// The visibilities.
const (
	Open       Visibility = iota
	Folded                // the code is behind a button
	OutputOnly            // "echo: false"
	Absent                // "include: false", or a value in prose
)

func visibility(options chapter.Options) Visibility {
	switch {
	case !options.Include:
		return Absent
	case !options.Echo:
		return OutputOnly
	case options.CodeFold:
		return Folded
	}
	return Open
}

// ShowsCode reports whether a reader can see the code.
func (v Visibility) ShowsCode() bool { return v == Open || v == Folded }

// A Step is a cell or a value in prose, as part of the chapter's program.
type Step struct {
	lower.Cell
	Index      int // in Document.Steps
	Pos        diag.Pos
	Start      diag.Pos // of its text
	Visibility Visibility
	PartOf     *Exercise // nil in the lesson
	// Given is set if readers get the code to run, and with it the files and packages that it uses.
	Given bool
	// Source is the code as the author wrote it, if that is shown, and Pinned its closing Output comment.
	Source, Pinned string
	// Starter is the text from which a reader starts editing, if it is shown: its Source, or an exercise's stub.
	Starter string
	// Section is the heading above it, and Alt the alternative text of its pictures.
	Section, Alt string
	// Quiet is set if the page has nothing of what it prints.
	Quiet bool
	// Output is what the page shows of its output; for a value in prose, its text.
	Output output.Cell

	label, sum string // by which a later check knows it
}

func (r *resolver) steps() []*Step {
	steps := make([]*Step, len(r.source.Code))
	for i, code := range r.source.Code {
		step := &Step{
			Index: i, Pos: lower.Whole(code), Start: code.Starts[0], Visibility: visibility(code.Options),
			Quiet: !code.Options.Output || !code.Options.Include,
			label: code.Options.Label, sum: fmt.Sprintf("%.6x", sha256.Sum256([]byte(code.Text))),
		}
		if r.results.Lowered != nil {
			step.Cell = r.results.Lowered.Cells[i]
		}
		if code.Value {
			step.Value, step.Visibility = true, Absent // lowering does not see one in a released solution
		} else if step.Visibility == Absent && step.Role == lower.Check && r.doc.Course.ForInstructor {
			step.Visibility = Open // it is hidden only from students
		}
		unsolved := (len(code.Marked) > 0 || step.Role == lower.Check) && !r.source.Solved
		if r.results.Outputs != nil && !step.Quiet && !unsolved {
			step.Output = r.results.Outputs[i]
		}
		steps[i] = step
	}
	r.give(steps)
	return steps
}

// value returns the text of a value in prose, on one line and without terminal codes.
func (r *resolver) value(code *chapter.Code) string {
	lines := terminal.Lines(r.doc.Steps[code.Index].Output.Text())
	return strings.ReplaceAll(strings.TrimSuffix(terminal.Plain(lines), "\n"), "\n", " ")
}

// items returns what a cell shows. Its code is nil if it does not run.
func (r *resolver) items(code *chapter.Code) []display.Item {
	if code == nil {
		return nil
	}
	return r.doc.Steps[code.Index].Output.Items
}
