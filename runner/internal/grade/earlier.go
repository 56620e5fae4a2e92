package grade

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/lectern/runner/internal/guest/wire"
	"example.com/lectern/runner/internal/run/folder"
	"example.com/lectern/runner/internal/run/inputs"
	"example.com/lectern/runner/internal/run/runs"
	"example.com/lectern/runner/internal/source/answers"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/load"
)

// errUsesFiles says that a chapter has to be opened again, after the chapters before it.
var errUsesFiles = errors.New("it may read what earlier chapters write")

// usesFiles reports whether the chapters before a run's could have changed its outcome.
func usesFiles(run *runs.Run) bool {
	return run != nil && (run.Trace.Untracked != "" || slices.ContainsFunc(run.Trace.Inputs, inputs.Input.IsPath))
}

// earlier returns the chapters with code that come before the one to be marked, in the edition that has
// given it to students, or would.
//
// They are to run outside the sandbox, which no hand-in may. So a file that no list names is refused where it
// could be one: in a folder that is not known to be a course, or in a course that has hand-ins among its files.
func (o *opening) earlier(source *course.Course, marked *load.Chapter) ([]*load.Chapter, error) {
	edition := chapter.Student
	if marked.Outline.Draft {
		edition = chapter.Instructor
	}
	before := *source
	before.Entries = slices.DeleteFunc(source.Earlier(), o.isHandIn)
	chapters, _, unread := load.Chapters(&before, edition, o.cache, false)
	chapters = slices.DeleteFunc(chapters, func(ch *load.Chapter) bool { return !ch.Outline.HasCode })
	found := slices.IndexFunc(chapters, func(ch *load.Chapter) bool { return ch.Found })
	if found >= 0 && (source.Loose || slices.ContainsFunc(source.Entries, o.isHandIn)) {
		return nil, fmt.Errorf("%s uses files, which %s may write if it is an earlier chapter and no hand-in; "+
			`say which files are the chapters, under "chapters" in %s`,
			marked.File, chapters[found].File, course.ConfigFile)
	}
	if source.Loose {
		return nil, nil
	}
	return chapters, unread.Err()
}

// isHandIn reports whether a file that would be taken for a chapter is a student's.
func (o *opening) isHandIn(entry course.Entry) bool {
	holdsIt := func(handedIn string) bool {
		_, inside := folder.Inside(folder.RealPath(handedIn), folder.RealPath(entry.File))
		return inside
	}
	return entry.Found && (slices.ContainsFunc(o.handedIn, holdsIt) || isAnswersFile(entry.File))
}

func isAnswersFile(name string) bool {
	data, _ := os.ReadFile(name) // opening it as a chapter reports why not
	return answers.Parse(string(data)) != nil && !bytes.Contains(bytes.ToUpper(data), []byte("[!EXERCISE]"))
}

// missingFiles has a note for each file that a chapter's run looked for in vain, and did not write either.
func missingFiles(run *runs.Run) (notes []string) {
	if run == nil {
		return nil
	}
	written := map[string]bool{}
	for _, use := range run.Trace.Uses {
		written[use.Name] = written[use.Name] || use.Kind == wire.Create
	}
	for _, use := range run.Trace.Uses {
		if use.Kind == wire.Missing && !written[use.Name] {
			notes = append(notes, "the chapter reads "+inputs.Describe(use.Name)+", which is not there")
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}
