package exercise

import (
	"fmt"
	"go/token"
	"slices"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/chapter"
)

// An Attempt is an answer in the place of an exercise's solution, between the lesson and the checks.
//
// The checks see only those of the answer's names that the solution declares too, so an answer cannot
// shadow anything. The answer sees none of the names of hidden code.
type Attempt struct {
	Code     []*chapter.Code     // the instructor's edition of the chapter
	Names    []map[string]string // of each cell in the chapter's own run, so that its kept values fit
	Exercise int                 // as in lower.Cell
	Answer   []AnswerCell
	Package  string // the import path that its program gets, which no other has

	WithHidden bool // otherwise nothing of the hidden checks is in the program
	Trusted    bool // it is the author's, and may do what a student's may not
}

// An AnswerCell is a cell of an answer.
type AnswerCell struct {
	Text string
	Task int // which of the exercise's marked cells it stands at, from 0
}

// A Fault is why an attempt cannot run.
type Fault struct {
	// Cell is that of the answer, from 1. It is 0 for a fault that the answer causes in the chapter's code.
	Cell, Line int
	// Message is empty if it would tell of hidden code.
	Message string
	// Refused is set if the answer is sound Go, and does what answers may not.
	Refused bool
}

// An assembly is the cells of an attempt.
type assembly struct {
	Attempt
	cells    []*cell
	solution []string // the names and methods that it declares
	given    []string // the packages that students see imported
	silent   bool     // see Program
	packages lower.Packages
	list     Lister
}

func (a *assembly) assemble() {
	chapterCells := assignRoles(a.Code)
	withholdChecks(chapterCells)
	a.cells, a.solution, a.given = nil, nil, importedInSight(a.Code)
	task := 0
	for origin, c := range relevant(chapterCells, a.Exercise) {
		c.origin = origin
		if c.role == lower.Task {
			a.addTask(c, task)
			task++
		} else {
			c.Names = a.Names[c.Code.Index]
			a.addOwn(c)
		}
	}
}

// addOwn adds a cell of the chapter's.
func (a *assembly) addOwn(c *cell) {
	if !a.WithHidden {
		c.Text = blanked(c.Text, c.Code.Hidden...)
		if c.withheld {
			c.Text = ""
		}
		a.silent = a.silent || c.role == lower.Check && isHidden(c.Code) && !c.withheld
	}
	asked := a.solution
	c.Ignores = func(index int, name string) bool {
		return a.cells[index].answer > 0 && !slices.Contains(asked, name)
	}
	a.cells = append(a.cells, c)
}

// addTask adds the answer's cells for a marked cell, with the imports and the checks that it has itself.
func (a *assembly) addTask(c *cell, task int) {
	solution, checks := splitTask(c.Code)
	imports := ""
	for _, i := range importsOf(solution) {
		imports += fmt.Sprintf("import %s %q\n", i.Name, i.Path)
	}
	a.addOwn(c.with(lower.Task, imports, nil))
	a.solution = append(a.solution, declared(solution)...)
	for number, written := range a.Answer {
		if written.Task == task {
			answer := c.with(lower.Task, plainCode(written.Text), nil)
			answer.answer = number + 1
			if !a.Trusted {
				answer.Ignores = a.hiddenFrom(c)
			}
			a.cells = append(a.cells, answer)
		}
	}
	if checks != "" {
		a.addOwn(c.with(lower.Check, checks, c.Code.Hidden))
	}
}

// with returns another cell in the place of a marked one.
func (c *cell) with(role lower.Role, text string, hidden []chapter.Region) *cell {
	code := *c.Code
	code.Text, code.Marked, code.Hidden, code.Options.Error = text, nil, hidden, false
	input := lower.Input{Code: &code, Text: text, Scope: c.Scope}
	return &cell{Input: input, role: role, exercise: c.exercise, origin: c.origin}
}

// hiddenFrom returns a test of the names that the answer to a task must not see: those that hidden code
// declares, unless the stub uses them.
func (a *assembly) hiddenFrom(task *cell) func(index int, name string) bool {
	inStub := map[string]bool{}
	lower.EachToken(GivenText(task.Code), func(_ token.Token, text string, _ int) { inStub[text] = true })
	secret := map[int][]string{}
	for i, c := range a.cells {
		if c.answer == 0 && (isHidden(c.Code) || c.Code.Hidden != nil) {
			shown := declared(GivenText(c.Code))
			secret[i] = slices.DeleteFunc(declared(c.Text), func(name string) bool {
				return slices.Contains(shown, name)
			})
		}
	}
	return func(index int, name string) bool { return slices.Contains(secret[index], name) && !inStub[name] }
}

// faults moves diagnostics from positions within cells to the answer.
func (a *assembly) faults(found diag.List, refused bool) (faults []Fault) {
	for _, d := range found {
		fault := Fault{Message: lower.RenameCells(d.Message, a.nameOf), Refused: refused}
		index, inCell := lower.CellIndex(d.File)
		switch {
		case !inCell || index >= len(a.cells):
		case a.cells[index].answer > 0:
			fault.Cell, fault.Line = a.cells[index].answer, d.Line
		case a.WithHidden || isHidden(a.cells[index].Code):
			fault.Message = ""
		}
		faults = append(faults, fault)
	}
	return faults
}

// nameOf says where a line of a cell is, within a message.
func (a *assembly) nameOf(index, line int) string {
	if index < len(a.cells) && a.cells[index].answer > 0 {
		return fmt.Sprint("line ", line)
	}
	return "a cell of the chapter"
}
