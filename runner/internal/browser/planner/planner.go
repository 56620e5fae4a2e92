// Package planner is the part of Lectern that runs in the reader's browser, beside Go's compiler and linker.
// It lowers the reader's cells, says what to compile, and makes sense of what the program says.
// Its requests and answers are JSON, for render/live/scripts/page/engine.js.
package planner

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/guest/resume"
)

// A Planner serves the chapters of one kit.
type Planner struct {
	packages *packages

	sheet    sheet.Sheet    // of the last request
	original *sheet.Chapter // the same, lowered without edits

	// A request for the stamps is often followed by one to run the same edits.
	edits  []sheet.Edit
	edited *sheet.Chapter
}

// A Request asks what to do to run some cells. Without targets it asks only for the stamps.
type Request struct {
	Sheet   sheet.Sheet  `json:"sheet"`
	Edits   []sheet.Edit `json:"edits"`
	Targets []string     `json:"targets"` // the IDs of cells
}

// A Plan answers a Request.
type Plan struct {
	// Missing are packages whose archives have to be loaded before the request is made again.
	Missing []string          `json:"missing"`
	Stamps  map[string]string `json:"stamps"`
	Faults  []Fault           `json:"faults"` // with any, nothing is to be compiled

	Programs []Program `json:"programs"` // the chapter's first
	Running  []int     `json:"running"`  // the steps that are sure to run
	Needed   []int     `json:"needed"`   // the others, which the build's kept values may stand in for
	Debug    []string  `json:"debug"`    // the reader's //go:debug settings
	Cells    *Cells    `json:"cells"`    // for Read

	// OnChangedLesson has the IDs of the targets that need the reader's changes to the lesson.
	OnChangedLesson []string `json:"onChangedLesson"`
}

// A Program is to be compiled and linked.
type Program struct {
	Cell     int               `json:"cell"` // that starts with "package main", or -1
	Files    map[string]string `json:"files"`
	Packages []string          `json:"packages"` // all that it is linked with
}

// Plan answers a request.
func (p *Planner) Plan(request Request) (Plan, error) {
	p.packages.missing = nil
	chapter, err := p.lower(request)
	if p.packages.missing != nil {
		p.original, p.edited = nil, nil
		return Plan{Missing: slices.Sorted(maps.Keys(p.packages.missing))}, nil
	} else if err != nil {
		return Plan{}, err
	}
	plan := Plan{Stamps: chapter.Stamps(p.original), Cells: describe(chapter)}
	var targets []int
	for _, id := range request.Targets {
		target := slices.IndexFunc(chapter.Cells, func(cell *sheet.Cell) bool { return cell.ID == id })
		if target < 0 {
			return Plan{}, fmt.Errorf("there is no cell %q", id)
		}
		targets = append(targets, target)
		if chapter.NeedsChangedLesson(target) {
			plan.OnChangedLesson = append(plan.OnChangedLesson, id)
		}
		if cause := chapter.Hindrance(target); cause != nil && cause.Obstacle != nil {
			indirect := cause.ID != id || cause.Indirect
			plan.Faults = append(plan.Faults, Fault{ID: id, Obstacle: cause.Obstacle, Indirect: indirect})
		} else if cause != nil {
			plan.Faults = append(plan.Faults, plan.Cells.locate(cause.Faults, target)...)
		}
	}
	plan.Faults = slices.Compact(plan.Faults)
	if plan.Faults == nil && targets != nil {
		p.addPrograms(&plan, chapter, targets)
	}
	return plan, nil
}

// lower returns the sheet with the reader's edits, and makes sure of the original.
func (p *Planner) lower(request Request) (*sheet.Chapter, error) {
	var faults diag.List
	if p.original == nil || !reflect.DeepEqual(p.sheet, request.Sheet) {
		p.sheet, p.edited = request.Sheet, nil
		p.original, faults = p.sheet.Lower(nil, p.packages)
	}
	if faults != nil || len(request.Edits) == 0 || p.packages.missing != nil {
		return p.original, faults.Err()
	}
	if p.edited == nil || !reflect.DeepEqual(p.edits, request.Edits) {
		p.edits = request.Edits
		p.edited, faults = p.sheet.Lower(request.Edits, p.packages)
	}
	return p.edited, faults.Err()
}

func (p *Planner) addPrograms(plan *Plan, chapter *sheet.Chapter, targets []int) {
	plan.Cells.Targets = targets
	main := chapter.Only(targets).Partial(targets, lower.Records{Folder: sheet.RecordsFolder})
	plan.Programs = []Program{p.program(-1, main)}
	standalone := chapter.Standalone()
	for _, i := range resume.Plan(chapter.Facts(), targets) {
		cell := chapter.Cells[i]
		if source, isProgram := standalone[i]; isProgram {
			plan.Programs = append(plan.Programs, p.program(i, source))
		}
		if !slices.Contains(targets, i) && plan.Stamps[cell.ID] == "" {
			plan.Needed = append(plan.Needed, cell.Index)
		} else {
			plan.Running = append(plan.Running, cell.Index)
		}
	}
	for i, cell := range chapter.Cells {
		if cell.Edited && cell.Role == lower.Plain && chapter.Chapter.Cells[i].Program == "" {
			plan.Debug = append(plan.Debug, lower.DebugSettings(cell.Text)...)
		}
	}
}

func (p *Planner) program(cell int, source lower.Program) Program {
	linked, hasForeign := p.packages.closure(source.Imports)
	support := slices.DeleteFunc(program.Support(source.Source, linked, hasForeign), func(path string) bool {
		return p.packages.kit.Packages[path] == nil
	})
	linked, _ = p.packages.closure(slices.Concat(source.Imports, support, []string{"runtime"}))
	return Program{
		Cell:     cell,
		Files:    map[string]string{program.MainFile: source.Source, program.SupportFile: program.Importing(support)},
		Packages: slices.Sorted(maps.Keys(linked)),
	}
}
