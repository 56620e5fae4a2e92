// Package browser makes the files by which a page runs Go: the compiler and the packages for editing, the
// programs of hands-on figures, and the data and kept values that both read.
//
// All of it is made from what the edition gives out. The cells come from the document, and the author's
// packages are compiled as package ship has stripped them.
package browser

import (
	"context"
	"maps"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/compile/toolchain"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/render"
	"example.com/lectern/runner/internal/render/live"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/ship"
)

// A Share is one chapter's part in the work.
type Share struct {
	*Chapter
	Dir      string            // its folder
	Module   *toolchain.Module // for this system
	Needs    ship.Needs
	Readable map[string]ship.Readable
}

// Files returns what a site needs for the code of some chapters to run in a browser, and notes on
// the figures that cannot.
func Files(ctx context.Context, shipper *ship.Shipper, shares []Share) ([]render.File, diag.List, error) {
	if len(shares) == 0 {
		return nil, nil, nil
	}
	p := newPacker(shipper.Cache)
	p.addScript(live.Folder+"/live.js", live.Script())
	p.addScript(live.Folder+"/live.css", live.Style())
	byModule := map[*toolchain.Module][]Share{}
	for _, share := range shares {
		byModule[share.Module] = append(byModule[share.Module], share)
	}
	for _, ofModule := range byModule {
		err := addModule(ctx, p, shipper, ofModule)
		if err != nil {
			return nil, nil, err
		}
	}
	shipper.Cache.Put(lastKey(shipper), p.files)
	return siteFiles(shipper.Cache, p.files), p.notes, nil
}

// LastFiles returns what Files last did, for a preview that cannot wait. They may be out of date.
func LastFiles(shipper *ship.Shipper) []render.File {
	last := store.Get[map[string]store.Blob](shipper.Cache, lastKey(shipper))
	if last == nil {
		return nil
	}
	maps.DeleteFunc(*last, func(_ string, blob store.Blob) bool { return !shipper.Cache.Has(blob) })
	return siteFiles(shipper.Cache, *last)
}

func lastKey(shipper *ship.Shipper) store.Key {
	return store.NewKey("browser", shipper.Folder.Dir, string(shipper.Edition))
}

func siteFiles(cache *store.Store, blobs map[string]store.Blob) (files []render.File) {
	for _, name := range slices.Sorted(maps.Keys(blobs)) {
		load := func() ([]byte, error) { return cache.Bytes(blobs[name]) }
		files = append(files, render.File{Path: name, Sum: blobs[name].Sum, Write: render.Loading(load)})
	}
	return files
}

// An edition is the packages of one Go module as a site gives them out, compiled for the browser.
type edition struct {
	*packer
	wasm   *toolchain.Module
	usable map[string]*toolchain.Package // by path
	// embedsStripped is set if a file that a package embeds has lost lines, which kept values may hold.
	embedsStripped bool
}

// alwaysLinked are the packages that run and show cells.
var alwaysLinked = []string{program.HarnessPath, program.PartialPath, program.ShowPath}

// addModule adds the files of the chapters that share a Go module.
func addModule(ctx context.Context, p *packer, shipper *ship.Shipper, shares []Share) error {
	paths := slices.Clone(alwaysLinked)
	var modules []ship.Module
	var editable []Share
	for _, share := range shares {
		paths = append(paths, share.Imports...)
		modules = append(modules, share.Needs.Modules...)
		if share.Editable {
			editable = append(editable, share)
		}
	}
	if editable != nil {
		paths = append(paths, usualPackages()...)
	}
	e := &edition{packer: p, wasm: shares[0].Module.Wasm(nil)}
	defer func() { e.wasm.Close() }()
	err := e.compile(ctx, shipper, paths, modules)
	if err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1)
	kit := ""
	if editable != nil {
		kit, err = e.addKit(ctx, editable)
		if err != nil {
			return err
		}
	}
	for _, share := range shares {
		group.Go(func() error { return e.addChapter(ctx, share, kit) })
	}
	return group.Wait()
}

// compile compiles packages, as the edition has them.
func (e *edition) compile(ctx context.Context, shipper *ship.Shipper, paths []string, modules []ship.Module) error {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	packages, err := e.wasm.Packages(ctx, paths...)
	if err != nil {
		return err
	}
	replaced := shipper.Replacements(packages, modules)
	if len(replaced) > 0 {
		e.wasm.Close()
		e.wasm = e.wasm.Wasm(replaced)
	}
	for file := range replaced {
		e.embedsStripped = e.embedsStripped || path.Ext(file) != ".go"
	}
	packages, err = e.wasm.Packages(ctx, paths...)
	e.usable = map[string]*toolchain.Package{}
	for _, pkg := range packages {
		if pkg.Error == "" {
			e.usable[pkg.Path] = pkg
		}
	}
	return err
}
