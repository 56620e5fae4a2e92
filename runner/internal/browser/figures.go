package browser

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/guest/resume"
	"example.com/lectern/runner/internal/render"
	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/run/store"
)

// A FigureStep is a step that shows a hands-on figure.
type FigureStep struct {
	Index int
	Pos   diag.Pos
}

func figureSteps(doc *document.Document) (steps []FigureStep) {
	for _, i := range doc.HandsOnSteps() {
		steps = append(steps, FigureStep{i, doc.Steps[i].Pos})
	}
	return steps
}

// figures are a chapter's hands-on figures, with the one program that runs any of them.
type figures struct {
	Program *sheet.Packed  `json:"program,omitempty"` // nil if none can run
	Steps   map[int]figure `json:"steps"`
}

type figure struct {
	Needed   []int           `json:"needed"` // the steps that run before it
	Obstacle *sheet.Obstacle `json:"obstacle,omitempty"`
}

// A figurePlan is what the cache has of a chapter's figures.
type figurePlan struct {
	Steps   map[int]figure
	Program lower.Program // empty if none can run
}

// addFigures adds the program of a chapter's figures.
func (e *edition) addFigures(ctx context.Context, share Share, code *sheet.Sheet) (*figures, error) {
	builds, err := e.buildsOf(ctx, share.Imports)
	if err != nil {
		return nil, err
	}
	key := store.NewKey("figures", string(parcel.Of(code)), share.Figures, builds)
	plan := store.Get[figurePlan](e.cache, key)
	if plan == nil {
		plan, err = e.planFigures(ctx, share, code)
		if err != nil {
			return nil, err
		}
		e.cache.Put(key, plan)
	}
	for _, step := range share.Figures {
		if obstacle := plan.Steps[step.Index].Obstacle; obstacle != nil {
			const note = "readers get only the still of this figure, as it or a cell that it needs "
			e.note(step.Pos, note+explain(obstacle))
		}
	}
	if plan.Program.Source == "" {
		return &figures{Steps: plan.Steps}, nil
	}
	build := func() ([]byte, error) { return e.build(ctx, share.Dir, plan.Program) }
	packed, err := e.pack(quick, render.Loading(build), store.NewKey(plan.Program.Source, builds))
	return &figures{Program: &packed, Steps: plan.Steps}, err
}

// buildsOf stands for all that a program with some imports is linked with.
func (e *edition) buildsOf(ctx context.Context, imports []string) (string, error) {
	packages, err := e.wasm.Packages(ctx, slices.Concat(imports, []string{program.HarnessPath, program.PartialPath})...)
	builds := e.wasm.Version()
	for _, pkg := range packages {
		builds += pkg.BuildID
	}
	return builds, err
}

func (e *edition) planFigures(ctx context.Context, share Share, code *sheet.Sheet) (*figurePlan, error) {
	importer := e.wasm.Importer(ctx, share.Dir)
	chapter, faults := code.Lower(nil, importer)
	if importer.Err != nil {
		return nil, importer.Err
	} else if faults != nil {
		return nil, faults
	}
	plan := &figurePlan{Steps: map[int]figure{}}
	var targets []int
	for _, step := range share.Figures {
		needed := resume.Plan(chapter.Facts(), []int{step.Index})
		f := figure{Needed: needed[:len(needed)-1], Obstacle: obstacleOf(chapter, step.Index, needed)}
		if f.Obstacle == nil {
			targets = append(targets, step.Index)
		}
		plan.Steps[step.Index] = f
	}
	if targets != nil {
		plan.Program = chapter.Figures(targets, lower.Records{Folder: sheet.RecordsFolder})
	}
	return plan, nil
}

// obstacleOf returns what keeps a figure from running after the steps that it needs, or nil.
func obstacleOf(chapter *sheet.Chapter, step int, needed []int) *sheet.Obstacle {
	cause := chapter.Hindrance(step)
	if cause != nil && cause.Obstacle != nil {
		return cause.Obstacle
	} else if cause != nil { // it uses what only this system has
		return &sheet.Obstacle{Kind: sheet.Failure, Name: cause.Faults[0].Message}
	}
	standalone := chapter.Standalone()
	for _, i := range needed {
		if _, isProgram := standalone[i]; isProgram {
			return &sheet.Obstacle{Kind: sheet.Package, Name: "main"}
		}
	}
	return nil
}

// explain tells the author of an obstacle.
func explain(obstacle *sheet.Obstacle) string {
	switch obstacle.Kind {
	case sheet.File:
		return "reads " + obstacle.Name + ", which the site does not give out"
	case sheet.Package:
		return "uses package " + obstacle.Name + ", which cannot run in a browser"
	case sheet.Failure:
		return "does not compile for a browser: " + obstacle.Name
	}
	return "is hidden"
}

func (e *edition) build(ctx context.Context, dir string, source lower.Program) ([]byte, error) {
	scratch, err := e.cache.Scratch()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	built, err := e.wasm.Build(ctx, dir, source.Source, source.Imports, filepath.Join(scratch, "figures.wasm"))
	if err != nil {
		return nil, err
	}
	return os.ReadFile(built.File)
}
