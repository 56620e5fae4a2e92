package exercise

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/guest/marking"
	"example.com/lectern/runner/internal/guest/resume"
	"example.com/lectern/runner/internal/guest/wire"
)

const (
	// MarkingPath is the package that runs the cells of a Program.
	MarkingPath = wire.Module + "/runner/internal/guest/marking"
	// KeptFolder is where a Program looks for the values that the lesson's cells left.
	KeptFolder = "/kept"
	// Entry is the function that runs a Program. Its package has nothing that runs before that.
	Entry = "LecternMain"
)

// A Program runs an attempt, after the cells of the lesson that it needs.
type Program struct {
	lower.Program
	Cells []ProgramCell
	// Of the lesson's variables that are watched, the checks use some, and the answer names some.
	Used, Named []string
	// Silent is set if hidden checks run in it though they do not count, so that what it says may tell of them.
	Silent bool

	// Locate turns the compiler's diagnostics into faults.
	Locate func(diag.List) []Fault
}

// A ProgramCell describes a cell of a Program.
type ProgramCell struct {
	Role marking.Role
	// Origin is its place among the cells of the lesson and the exercise, whatever the answer and the other exercises.
	Origin int
	Answer int  // as in Fault.Cell
	Hidden bool // students do not see its code
}

// Lower returns the attempt's program, or else why it has none.
func (t Attempt) Lower(packages lower.Packages, list Lister) (*Program, []Fault) {
	a := &assembly{Attempt: t, packages: packages, list: list}
	a.assemble()
	if refusals := a.vetText(); refusals != nil && !a.Trusted {
		return nil, a.faults(refusals, true)
	}
	analysis, faults := analyse(a.cells, packages)
	if faults != nil {
		return nil, a.faults(faults, false)
	}
	if answer, dropped := a.withoutTellingMethods(analysis); dropped != nil {
		a.Answer = answer
		a.assemble()
		analysis, faults = analyse(a.cells, packages)
		if faults != nil {
			return nil, []Fault{{Cell: 1, Refused: true, Message: "an answer may not add the method " + dropped[0]}}
		}
	}
	lowered, faults := analysis.Emit()
	if faults != nil {
		return nil, a.faults(faults, false)
	}
	if refusals := a.vet(analysis, lowered); len(refusals) > 0 && !a.Trusted {
		return nil, a.faults(refusals, true)
	}
	return a.program(analysis, lowered), nil
}

func (a *assembly) program(analysis *lower.Analysis, lowered *lower.Chapter) *Program {
	p := &Program{Silent: a.silent, Locate: func(found diag.List) []Fault { return a.faults(found, false) }}
	var targets, origins []int
	roles := ""
	for i, c := range a.cells {
		lowered.Cells[i].Role, lowered.Cells[i].Exercise = c.role, c.exercise
		cell := ProgramCell{Role: a.roleOf(c), Origin: c.origin, Answer: c.answer, Hidden: isHidden(c.Code)}
		p.Cells, origins, roles = append(p.Cells, cell), append(origins, cell.Origin), roles+string(cell.Role)
		if c.role != lower.Plain {
			targets = append(targets, i)
		}
	}
	lowered.FindNeeds(a.packages)
	p.Used, p.Named = a.watched(analysis, lowered)
	watched := slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Used, p.Named))))
	leaveOutNeedless(lowered, targets)
	lowered.Debug = nil // a package cannot have such settings, so the host gives them
	p.Program = lowered.Partial(targets, lower.Records{Folder: KeptFolder})

	// No cell has this name: see lower.Chapter.StepPrefix.
	name := lowered.StepPrefix + "04"
	p.Source = a.withHooks(p.Source, name, lowered)
	pointers := ""
	for _, variable := range watched {
		pointers += fmt.Sprintf("%q: &%[1]s,\n", variable)
	}
	p.Source = strings.Replace(p.Source, "\n", fmt.Sprintf("\nimport %s %q\n", name, MarkingPath), 1)
	harness := strconv.Quote(lower.HarnessPath)
	p.Source = strings.Replace(p.Source, harness, strconv.Quote(MarkingPath), harnessImports(p))
	fields := fmt.Sprintf("Package: %q, Roles: %q, Origins: %#v, Watched: map[string]any{\n%s}",
		a.Package, roles, origins, pointers)
	p.Source += fmt.Sprintf("func %s() {\n%s.Start(%[2]s.Program{%s})\nmain()\n}\n", Entry, name, fields)
	p.Imports = append(p.Imports, MarkingPath)
	return p
}

// harnessImports counts the lines that import package harness, which come before all code.
func harnessImports(p *Program) (count int) {
	for line := range strings.Lines(strings.TrimPrefix(p.Source, "package main\n")) {
		if !strings.HasPrefix(line, "import ") {
			break
		}
		count += strings.Count(line, strconv.Quote(lower.HarnessPath))
	}
	return count
}

func (a *assembly) roleOf(c *cell) marking.Role {
	switch {
	case c.role == lower.Plain:
		return marking.Lesson
	case c.answer > 0:
		return marking.Answer
	case c.role == lower.Task || isHidden(c.Code) && !a.WithHidden:
		return marking.Helper
	}
	return marking.Checks
}

// leaveOutNeedless keeps from the compiler the cells that the targets have no use for. Those stay that
// declare a variable which a needed cell may change, as kept values are given its address.
func leaveOutNeedless(lowered *lower.Chapter, targets []int) {
	homes := map[string]int{}
	for i, cell := range lowered.Cells {
		lowered.Cells[i].Runs = false
		for _, name := range cell.Names {
			homes[name] = i
		}
	}
	queue := slices.Clone(targets)
	for _, i := range resume.Plan(lowered.Facts(), targets) {
		facts := lowered.Facts()[i]
		for _, variable := range slices.Concat(facts.Changes, facts.Shares) {
			queue = append(queue, homes[variable])
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if cell := &lowered.Cells[queue[0]]; !cell.Runs {
			cell.Runs = true
			queue = append(queue, cell.Needs...)
		}
	}
}
