package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/run/folder"
	"example.com/lectern/runner/internal/run/order"
	"example.com/lectern/runner/internal/run/runs"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/load"
)

// An opening turns chapters into sheets.
type opening struct {
	cache    *store.Store
	progress diag.Progress
	force    bool
	handedIn []string

	runner  *runs.Runner
	edition *document.Course
	// unset has the faults that a draft, or a chapter with "solutions: show", would have as homework.
	unset diag.List
	// inOrder has the chapter to be marked run after those before it.
	inOrder bool
}

// open runs the instructor's edition as a build would, or takes it from the cache. That proves that
// the solutions work, and gives the values that the lesson leaves and the files that it reads.
//
// It returns the sheet of the entry, if it is given one, and otherwise of every chapter that has tasks.
func (o *opening) open(ctx context.Context, source *course.Course, only *course.Entry) ([]*sheet, error) {
	sheets, err := o.try(ctx, source, only)
	if errors.Is(err, errUsesFiles) {
		o.inOrder = true
		sheets, err = o.try(ctx, source, only)
	}
	if errors.Is(err, store.ErrDamaged) && !o.force {
		o.force = true
		return o.open(ctx, source, only)
	}
	return sheets, err
}

func (o *opening) try(ctx context.Context, source *course.Course, only *course.Entry) (sheets []*sheet, err error) {
	files, err := folder.Open(ctx, source, o.cache)
	if err != nil {
		return nil, err
	}
	defer func() {
		_, closeError := files.Close()
		err = cmp.Or(err, closeError)
	}()
	o.runner = runs.New(o.cache, files, o.progress.Toolchain)
	defer o.runner.Close()

	chapters, outlines, unread := load.Chapters(source, chapter.Instructor, o.cache, false)
	o.edition, _ = document.NewCourse(source, chapter.Student, outlines) // its faults are a build's to report
	if only != nil {
		chapters = slices.DeleteFunc(chapters, func(ch *load.Chapter) bool { return ch.File != only.File })
		unread = slices.DeleteFunc(unread, func(d diag.Diagnostic) bool { return d.File != only.File })
	}
	if len(unread) > 0 {
		return nil, unread
	}
	for _, ch := range chapters {
		ch.ForMarking = ch.Parsed().HasTasks()
	}
	// That a chapter uses files is kept, so that a run by itself does not displace the right one from the cache.
	var usedFiles store.Key
	if only != nil {
		usedFiles = store.NewKey("uses files", chapters[0].Dir, chapters[0].CodeSum)
		o.inOrder = o.inOrder || store.Get[bool](o.cache, usedFiles) != nil
	}
	if o.inOrder {
		earlier, err := o.earlier(source, chapters[0])
		if err != nil {
			return nil, err
		}
		chapters = append(earlier, chapters...)
	}
	outcomes, faults, _, err := order.Run(ctx, chapters, order.Options{
		Runner: o.runner, Folder: files, Cache: o.cache, Force: o.force, Progress: o.progress,
	})
	if err == nil && only != nil && !o.inOrder && usesFiles(outcomes[0].Run) && len(source.Earlier()) > 0 {
		o.cache.Put(usedFiles, true)
		return nil, errUsesFiles
	}
	err = cmp.Or(err, o.runner.OtherGo(), load.InOrder(chapters, faults).Err())
	if err != nil {
		return nil, err
	}
	for i, ch := range chapters {
		if only == nil && !ch.ForMarking || only != nil && ch.File != only.File {
			continue
		}
		s := &sheet{solved: ch.Parsed(), run: outcomes[i].Run, dir: folder.RealPath(ch.Dir), root: files.Dir}
		if s.run != nil {
			s.run.Result, err = o.runner.Result(s.run)
		}
		if err == nil {
			err = s.describe(ctx, source, ch.Entry, o, func(name string) string { return files.Before(i, name) })
		}
		if faults, isAuthors := errors.AsType[diag.List](err); isAuthors && only == nil {
			o.unset, err = append(o.unset, faults...), nil
			continue
		}
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}
