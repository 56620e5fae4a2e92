// Package build takes a course through the stages, in their order, and writes the site if every
// chapter went well.
package build

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/browser"
	"example.com/lectern/runner/internal/compile/toolchain"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/render"
	"example.com/lectern/runner/internal/run/folder"
	"example.com/lectern/runner/internal/run/inputs"
	"example.com/lectern/runner/internal/run/order"
	"example.com/lectern/runner/internal/run/runs"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/ship"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/load"
)

// Options say what to build.
type Options struct {
	Course   string // a folder or one file
	Output   string // empty to write nothing
	Edition  chapter.Edition
	Force    bool // run and render everything, whatever the cache holds
	Progress diag.Progress
	// Check, unless empty, names a check. Each chapter is then rendered afresh, and run afresh and
	// twice, unless that check has run the same code for another edition.
	Check string
	// KeepDocuments has every chapter resolved afresh, and its Page keep the document.
	KeepDocuments bool
	// Preview, unless nil, lets the build be quick, and write the site although some chapters fail.
	// Those keep their last good pages.
	Preview *order.Preview
}

// A Report says what a build did. A failed build has one too.
type Report struct {
	Pages []*Page // of the edition's chapters
	Ran   int
	// Provisional is set if a quick build has left some chapter to be run whole.
	Provisional bool
	Unlisted    []string // for a preview, the Markdown files that course.yaml leaves out
	Home        string   // the page to open first
	Notes       diag.List
	ship.Summary
	// Watched are the files and folders, besides the chapters, whose change calls for another build.
	Watched []inputs.Input
	// Changed are the author's files and folders that the build itself changed, if only for a while.
	Changed []string
}

// Build builds a course. The error is a diag.List, unless it is that of ctx or a *toolchain.OtherGo.
func Build(ctx context.Context, options Options) (Report, error) {
	cache, err := store.Open()
	if err != nil {
		return Report{}, diag.From(err)
	}
	defer cache.Trim()
	report, err := inFolder(ctx, options, cache)
	if errors.Is(err, store.ErrDamaged) {
		options.Force = true
		report, err = inFolder(ctx, options, cache)
	}
	if ctx.Err() != nil {
		return report, ctx.Err()
	}
	if NeedsOtherGo(err) {
		return report, err
	}
	return report, diag.From(err).Err()
}

// NeedsOtherGo reports whether a build's error is one that only another build of Lectern can get past.
func NeedsOtherGo(err error) bool {
	_, is := errors.AsType[*toolchain.OtherGo](err)
	return is
}

// inFolder holds the course's folder while the stages run.
func inFolder(ctx context.Context, options Options, cache *store.Store) (report Report, err error) {
	source, faults := course.Open(options.Course)
	if faults != nil {
		return report, faults
	}
	files, err := folder.Open(ctx, source, cache)
	if err != nil {
		return report, err
	}
	if files.HidesAny() { // a cell may have written Markdown
		source, faults = course.Open(options.Course)
	}
	runner := runs.New(cache, files, options.Progress.Toolchain)
	defer runner.Close()
	runner.Check = options.Check
	err = faults.Err()
	if err == nil {
		shipper := &ship.Shipper{Course: source, Edition: options.Edition, Folder: files, Cache: cache}
		report, err = stages(ctx, options, runner, shipper)
	}
	notes, closeError := files.Close()
	report.Notes = append(notes, report.Notes...)
	report.Watched = files.Watchable(append(report.Watched, runner.PackageSources()...))
	report.Changed = files.Changed()
	if closeError != nil {
		return report, append(diag.From(err), diag.From(closeError)...)
	}
	return report, err
}

// stages reads, runs, resolves, renders and ships. A chapter that fails one stage goes on through
// the next ones as far as it can, so that one build finds all faults.
func stages(ctx context.Context, options Options, runner *runs.Runner, shipper *ship.Shipper) (report Report, _ error) {
	source, cache := shipper.Course, shipper.Cache
	fresh := options.Force || options.Check != ""
	err := ship.CheckOutput(source, options.Output)
	if err != nil {
		return report, err
	}

	report.Watched = inputs.Statuses(source.BibliographyPaths())
	err = source.ReadBibliography().Err()
	if err != nil {
		return report, err
	}

	if options.Preview != nil {
		report.Unlisted = source.Unlisted()
		report.Watched = append(report.Watched, inputs.Statuses(source.LeftOut())...)
	}
	chapters, outlines, unread := load.Chapters(source, options.Edition, cache, fresh)
	if len(chapters) == 0 && unread == nil {
		return report, errors.New(options.Course + ": every chapter is a draft, so the student's edition would be empty")
	}

	for _, ch := range chapters { // a check goes on to mark the solutions, and then finds these runs in the cache
		ch.ForMarking = options.Check != "" && options.Edition == chapter.Instructor && !ch.Broken && ch.Parsed().HasTasks()
	}
	outcomes, unrun, notes, err := order.Run(ctx, chapters, order.Options{
		Runner: runner, Folder: shipper.Folder, Cache: cache,
		Force: options.Force, Progress: options.Progress, Preview: options.Preview,
	})
	for _, outcome := range outcomes {
		if outcome.Ran {
			report.Ran++
		}
		report.Provisional = report.Provisional || outcome.Provisional
		if outcome.Run != nil { // after a failure too, which mending a data file may end
			report.Watched = append(report.Watched, outcome.Run.Trace.Given()...)
		}
	}
	if err != nil {
		return report, err
	}

	edition, unresolved := document.NewCourse(source, options.Edition, outlines)
	pages := newPager(edition, runner, shipper, fresh)
	pages.keepsLastGood = options.Preview != nil
	pages.keepsDocuments = options.KeepDocuments || options.Check != ""
	var unrendered diag.List
	report.Pages, unrendered, err = pages.render(ctx, chapters, outcomes)
	if err != nil {
		return report, err
	}
	for _, page := range report.Pages {
		notes = append(notes, page.Notes...)
	}
	report.Notes = load.InOrder(chapters, notes)

	shared, own, err := pages.files(report.Pages)
	if err != nil {
		return report, err
	}
	site, unshipped := shipper.Gather(shared, edition.Look.Files, own)
	unshipped = append(unshipped, diag.From(site.AddReadmePages(own, pages.renderer.Readme))...)
	report.Watched = append(report.Watched, site.Watched...)
	faults := load.InOrder(chapters, slices.Concat(unread, unrun.Of(diag.InCode), unresolved, unrendered, unshipped))
	if faults != nil && options.Preview == nil || options.Output == "" || ctx.Err() != nil || runner.OtherGo() != nil {
		return report, cmp.Or(runner.OtherGo(), faults.Err())
	}
	shares, err := pages.shares(ctx, chapters, report.Pages, site)
	var forBrowser []render.File
	if shares != nil && options.Preview != nil && options.Preview.Quick {
		forBrowser, report.Provisional = browser.LastFiles(shipper), true
	} else if err == nil {
		forBrowser, notes, err = browser.Files(ctx, shipper, shares)
		report.Notes = append(report.Notes, load.InOrder(chapters, notes)...)
	}
	if err != nil {
		return report, err
	}
	site.Files = append(site.Files, forBrowser...)

	report.Home = filepath.Join(options.Output, source.Home()+".html")
	report.Summary, err = shipper.Write(options.Output, site, fresh)
	if err != nil {
		return report, err
	}
	return report, faults.Err()
}
