package grade

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/source/words"
)

// An outcome is what came of an attempt. The cache keeps it.
type outcome struct {
	Answer   []exercise.AnswerCell // as it was compiled
	Checks   []Check               // parallel to the reference's
	Failures []Failure
	Printed  string
	Notes    []string // for the instructor
}

// A Check is the outcome of one check for one answer.
type Check struct {
	Reached, Passed bool
	Message         string // empty if it is hidden
}

// A Failure is something that went wrong, as the student is told of it.
type Failure struct {
	Kind       FailureKind
	Cell, Line int // in the answer, from 1; 0 if not known
	Message    string
}

// A FailureKind says what went wrong, and what a Failure's Message is.
type FailureKind int

// The kinds.
const (
	DoesNotCompile FailureKind = iota // the compiler's words
	Refused                           // why
	Panicked                          // with what
	TookTooLong                       // the limit in seconds
	TookTooMuch                       // the limit in MiB
	Exited
	ChangedLesson
	ChangedArgument
	ReadSecret
	InHidden   // one of the above, in a hidden check
	Unmarkable // why; a person has to mark it
)

// maxFailures is how many of one kind are told.
const maxFailures = 5

// Text says what went wrong.
func (f Failure) Text(in *words.Catalogue) string {
	w := in.Homework
	phrase := []string{
		DoesNotCompile: w.DoesNotCompile, Refused: w.Refused, Panicked: w.Panicked, TookTooLong: w.TookTooLong,
		TookTooMuch: w.TookTooMuch, Exited: w.Exited, ChangedLesson: w.ChangedLesson, ReadSecret: w.ReadSecret,
		ChangedArgument: w.ChangedArgument, InHidden: w.InHidden, Unmarkable: w.Unmarkable,
	}[f.Kind]
	text := words.Fill(phrase, "detail", f.Message)
	if f.Line > 0 {
		text = words.Fill(w.AtLine, "line", strconv.Itoa(f.Line), "text", text)
	}
	return text
}

// passed counts the checks that pass.
func (o *outcome) passed() (count int) {
	for _, check := range o.Checks {
		if check.Passed {
			count++
		}
	}
	return count
}

func (o *outcome) has(kind FailureKind) bool {
	return slices.ContainsFunc(o.Failures, func(f Failure) bool { return f.Kind == kind })
}

func (o *outcome) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(o.Notes, note) {
		o.Notes = append(o.Notes, note)
	}
}
