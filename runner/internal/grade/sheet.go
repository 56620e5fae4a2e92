package grade

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/compile/toolchain"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/grade/handin"
	"example.com/lectern/runner/internal/grade/sandbox"
	"example.com/lectern/runner/internal/render/notebook"
	"example.com/lectern/runner/internal/run/runs"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
)

// A sheet is a chapter as homework.
type sheet struct {
	solved *chapter.Chapter // the instructor's edition
	run    *runs.Run        // of that; nil if it has no code
	dir    string           // its folder, absolute
	root   string           // the course's, absolute

	asSet     *document.Document // as students got it
	questions []*question        // parallel to its exercises

	files       []sandbox.File
	onlySolving []string // the paths of those that only solutions name
	debug       []string // godebug settings
	hasTools    bool     // its packages have been compiled for WebAssembly
}

// A question is an exercise with what it takes to mark it.
type question struct {
	*document.Exercise
	exercise.Description
	sheet  *sheet
	number int       // as in a lower.Cell of the instructor's edition
	key    store.Key // of all that its marks depend on, besides an answer

	reference *reference // nil unless it has checks
}

// byHand reports whether a person has to mark it.
func (q *question) byHand() bool { return q.reference == nil || len(q.reference.Checks) == 0 }

// describe works out what students were given, and what the questions are.
// Before returns the file that has what a path held before the chapter ran.
func (s *sheet) describe(
	ctx context.Context, source *course.Course, entry course.Entry, o *opening, before func(name string) string,
) error {
	data, err := os.ReadFile(entry.File)
	if err != nil {
		return err
	}
	parsed, faults := chapter.ParseEntry(entry, source.Reading, data, chapter.AsSet)
	if faults != nil {
		return faults
	}
	var results document.Results
	if parsed.Code != nil {
		results.Lowered, err = o.lowerAsSet(ctx, s.dir, parsed)
		if err != nil {
			return err
		}
	}
	s.asSet, _ = o.edition.Resolve(parsed, results) // a dead link need not hold up marking
	for _, e := range s.asSet.Exercises {
		s.questions = append(s.questions, &question{Exercise: e, sheet: s})
	}
	if s.run == nil {
		return nil
	}
	s.debug = s.run.Result.Lowered.Debug
	err = s.findFiles(o.cache, before)
	if err != nil {
		return err
	}
	for _, q := range s.questions {
		if q.Written() {
			continue
		}
		isTask := func(c *chapter.Code) bool { return lower.Whole(c) == q.Tasks[0].Pos }
		task := slices.IndexFunc(s.solved.Code, isTask)
		if task < 0 {
			return fmt.Errorf("%s changed while it was being read; try again", entry.File)
		}
		q.number = s.run.Result.Lowered.Cells[task].Exercise
		q.Description = exercise.Describe(s.solved.Code, q.number)
		trace := s.run.Trace
		q.key = store.NewKey("question", q.Sources, q.Given, s.files, s.onlySolving, s.debug, s.solved.Timeout,
			trace.Go, trace.Packages)
	}
	return nil
}

func (o *opening) lowerAsSet(ctx context.Context, dir string, parsed *chapter.Chapter) (*lower.Chapter, error) {
	module, err := o.runner.Module(ctx, dir)
	if err != nil {
		return nil, err
	}
	importer := module.Importer(ctx, dir)
	list := func(paths ...string) ([]*toolchain.Package, error) { return module.Packages(ctx, paths...) }
	lowered, faults := exercise.Lower(parsed.Code, false, importer, list)
	if importer.Err != nil || faults != nil {
		return nil, errors.Join(importer.Err, lower.Locate(faults, parsed.Code).Err())
	}
	lowered.FindNeeds(importer) // the notebook goes by them
	return lowered, nil
}

// forHandIns returns what it takes to find the answers in what students hand in.
func (s *sheet) forHandIns() *handin.Sheet {
	given := &handin.Sheet{Name: path.Base(s.solved.Name)}
	given.Notebook = notebook.Render(s.asSet, notebook.Surroundings{}).Data
	for _, q := range s.questions {
		e := handin.Exercise{Label: q.Label, Renamed: map[string]string{}}
		for _, task := range q.Tasks {
			e.Tasks = append(e.Tasks, handin.Task{Stub: task.Text, Shown: task.Source})
		}
		if !q.Written() {
			e.Renamed = renamedAt(s.asSet.Steps[:q.Tasks[len(q.Tasks)-1].Index+1], q.Exercise)
		}
		given.Exercises = append(given.Exercises, e)
	}
	return given
}

// renamedAt returns the author's name for each that an exercise sees under another in the notebook.
func renamedAt(steps []*document.Step, e *document.Exercise) map[string]string {
	visible := map[string]string{}
	for _, step := range steps {
		if step.Role == lower.Plain || step.PartOf == e {
			maps.Copy(visible, step.Names)
		}
	}
	renamed := map[string]string{}
	for name, inNotebook := range visible {
		if inNotebook != name {
			renamed[inNotebook] = name
		}
	}
	return renamed
}
