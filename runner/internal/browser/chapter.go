package browser

import (
	"context"
	"os"
	"path"
	"slices"

	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/render"
	"example.com/lectern/runner/internal/render/live"
	"example.com/lectern/runner/internal/render/parcel"
)

// Where a program in the browser finds the course's files, and the database of time zones.
const (
	courseFolder  = "/course"
	timeZonesFile = "/zoneinfo.zip"
)

// A description tells a page how a chapter's code runs: see render/live/scripts/page/chapter.js.
type description struct {
	Version string                  `json:"version"`
	Folders []string                `json:"folders"`
	Env     map[string]string       `json:"env"`
	Files   map[string]sheet.Packed `json:"files"` // all that it can read, by path
	Reads   map[int][]string        `json:"reads"` // those that each step read in the build
	Kept    map[int]string          `json:"kept"`  // the file with the values that each step left

	Figures *figures `json:"figures,omitempty"`

	// These are for editing.
	Kit     string       `json:"kit,omitempty"` // the script that has it
	Sheet   *sheet.Sheet `json:"sheet,omitempty"`
	Imports []string     `json:"imports,omitempty"` // the packages to load for a first run
}

// addChapter adds a chapter's description, and the files that it names.
func (e *edition) addChapter(ctx context.Context, share Share, kit string) error {
	dir := path.Join(courseFolder, path.Dir(share.Name))
	d := &description{
		Folders: []string{dir}, Env: map[string]string{"PWD": dir, "GODEBUG": share.Debug, "ZONEINFO": timeZonesFile},
		Version: share.Version, Files: map[string]sheet.Packed{}, Reads: map[int][]string{}, Kept: map[int]string{},
	}
	for _, folder := range share.Folders {
		d.Folders = append(d.Folders, path.Join(courseFolder, folder))
	}
	code := e.withObstacles(share)
	if share.Editable {
		d.Kit, d.Sheet, d.Imports = kit, code, slices.Concat(share.Imports, alwaysLinked)
	}
	err := e.addReadable(d, share)
	if err == nil {
		err = e.addKept(d, share, code)
	}
	if err == nil && share.Figures != nil {
		d.Figures, err = e.addFigures(ctx, share, code)
	}
	e.addScript(live.Folder+"/chapters/"+share.Name+".js", parcel.Of(d))
	return err
}

// withObstacles returns the chapter's sheet with what else keeps steps from running, now that its files and
// packages are known.
func (e *edition) withObstacles(share Share) *sheet.Sheet {
	code := &sheet.Sheet{File: share.Sheet.File, Steps: slices.Clone(share.Sheet.Steps)}
	for i := range code.Steps {
		step := &code.Steps[i]
		if step.Obstacle != nil {
			continue
		}
		if name := share.Needs.Lacking[i]; name != "" {
			step.Obstacle = &sheet.Obstacle{Kind: sheet.File, Name: name}
		}
		for _, name := range share.Needs.Reads[i] {
			if _, isReadable := share.Readable[name]; name != "" && !isReadable {
				step.Obstacle = &sheet.Obstacle{Kind: sheet.File, Name: path.Base(name)}
			}
		}
		for _, imported := range share.StepImports[i] {
			if e.usable[imported] == nil || imported == "os/exec" { // which compiles, and then finds no program
				step.Obstacle = &sheet.Obstacle{Kind: sheet.Package, Name: imported}
			}
		}
	}
	return code
}

func (e *edition) addReadable(d *description, share Share) (err error) {
	for name, file := range share.Readable {
		d.Files[path.Join(courseFolder, name)], err = e.pack(quick, file.Write, file.Sum)
		if err != nil {
			return err
		}
	}
	for step, names := range share.Needs.Reads {
		for _, name := range names {
			if _, isReadable := share.Readable[name]; isReadable {
				d.Reads[step] = append(d.Reads[step], path.Join(courseFolder, name))
			}
		}
		slices.Sort(d.Reads[step])
	}
	zones := e.wasm.TimeZones()
	if _, err := os.Stat(zones); err != nil {
		return nil // some builds of Go leave it out
	}
	load := func() ([]byte, error) { return os.ReadFile(zones) }
	d.Files[timeZonesFile], err = e.pack(quick, render.Loading(load), e.wasm.ToolsID(), timeZonesFile)
	return err
}

// addKept adds the values that steps left, if they were made only from what the site gives out.
func (e *edition) addKept(d *description, share Share, code *sheet.Sheet) (err error) {
	isWithheld := func(name string) bool {
		file, isReadable := share.Readable[name]
		return !isReadable || file.Stripped
	}
	if e.embedsStripped || slices.ContainsFunc(share.Needs.Reads[-1], isWithheld) {
		return nil
	}
	tainted := make([]bool, len(code.Steps))
	for i, step := range code.Steps {
		tainted[i] = step.Obstacle != nil || slices.ContainsFunc(share.Needs.Reads[i], isWithheld) ||
			slices.ContainsFunc(step.Needs, func(needed int) bool { return tainted[needed] })
		kept, isKept := share.Kept[i]
		if tainted[i] || !isKept {
			continue
		}
		d.Kept[i] = path.Join(sheet.RecordsFolder, kept.Name)
		load := func() ([]byte, error) { return e.cache.Bytes(kept.Blob) }
		d.Files[d.Kept[i]], err = e.pack(quick, render.Loading(load), kept.Blob.Sum)
		if err != nil {
			return err
		}
	}
	return nil
}
