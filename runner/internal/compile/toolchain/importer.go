package toolchain

import (
	"context"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/library"
	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/run/store"
)

// An Importer gives one chapter's type checker the packages of a Module.
type Importer struct {
	ctx    context.Context
	module *Module
	dir    string
	types  types.Importer
	loaded map[string]*types.Package

	// Asked has the path of every package that was imported, or that failed to be.
	Asked []string
	// Err is set if the go command itself failed, which is no fault of the chapter's.
	Err error
}

// Importer returns an importer for a chapter in dir. With no dir it imports internal packages too.
// It is not safe for concurrent use.
func (m *Module) Importer(ctx context.Context, dir string) *Importer {
	i := &Importer{ctx: ctx, module: m, dir: dir, loaded: map[string]*types.Package{}}
	i.types = importer.ForCompiler(token.NewFileSet(), "gc", i.open)
	return i
}

// Prepare compiles packages in one go, with those that every chapter's program needs.
func (i *Importer) Prepare(paths ...string) {
	i.module.preparing.Go(func() { _, _ = i.module.workspace() }) // whatever needs it reports its error
	paths = append(paths, program.HarnessPath, program.ShowPath)
	draws := func(path string) bool {
		return strings.HasPrefix(path, program.PlotPath) || path == library.Module+"/figures"
	}
	if slices.ContainsFunc(paths, draws) {
		paths = append(paths, program.PlotsPath)
	}
	_, i.Err = i.module.compiled(i.ctx, paths...)
}

// Import returns a package's types.
func (i *Importer) Import(path string) (*types.Package, error) {
	if pkg := i.loaded[path]; pkg != nil {
		return pkg, nil
	}
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if i.Err != nil {
		return nil, i.Err
	}
	i.Asked = append(i.Asked, path)
	packages, err := i.module.compiled(i.ctx, path)
	if err != nil {
		i.Err = err
		return nil, err
	}
	p, err := usable(packages, path)
	if err != nil {
		return nil, err
	}
	if i.dir != "" && p.IsPrivate(i.dir) {
		return nil, fmt.Errorf("use of internal package %s not allowed", path)
	}
	i.loaded[path], err = i.types.Import(path)
	return i.loaded[path], err
}

// open returns the file with a package's types.
func (i *Importer) open(path string) (io.ReadCloser, error) {
	packages, err := i.module.compiled(i.ctx, path)
	if err != nil {
		return nil, err
	}
	p, err := usable(packages, path)
	if err != nil {
		return nil, err
	}
	return os.Open(p.Export)
}

// IsPrivate reports whether the package is internal, and a chapter in dir may not import it.
func (p *Package) IsPrivate(dir string) bool {
	return slices.Contains(strings.Split(p.Path, "/"), "internal") && !p.ownedBy(dir)
}

// ownedBy reports whether an internal package is in the module that holds dir, and may be imported from there.
func (p *Package) ownedBy(dir string) bool {
	owner := p.Dir
	for owner != filepath.Dir(owner) && filepath.Base(owner) != "internal" {
		owner = filepath.Dir(owner)
	}
	fromOwner, err := filepath.Rel(filepath.Dir(owner), dir)
	return p.Origin.Dir != "" && p.Origin.Dir == Root(dir) && err == nil && filepath.IsLocal(fromOwner)
}

// usable picks a package from a closure, or returns the fault at the root of its trouble.
func usable(closure []*Package, path string) (*Package, error) {
	var found *Package
	fault := ""
	for _, p := range closure {
		if p.Path == path {
			found = p
		}
		if p.Error != "" && (fault == "" || fault == followOnError) {
			fault = p.Error
		}
	}
	switch {
	case fault != "":
		return nil, errors.New(fault)
	case found == nil:
		return nil, fmt.Errorf("there is no package %s", path)
	}
	return found, nil
}

// Named returns the packages of that name that need no import, best first.
func (i *Importer) Named(name string) []string { return i.module.standard()[name] }

// knownNames is findNames through the cache.
func (m *Module) knownNames() map[string][]string {
	key := store.NewKey("names", m.env["GOROOT"], m.env["GOVERSION"])
	if cached := store.Get[map[string][]string](m.store, key); cached != nil {
		return *cached
	}
	names := m.findNames()
	m.store.Put(key, names)
	return names
}

// findNames lists the standard library from its folders, which is far quicker than "go list std".
func (m *Module) findNames() map[string][]string {
	names := map[string][]string{}
	source := os.DirFS(filepath.Join(m.env["GOROOT"], "src"))
	_ = fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
		dir, name := path.Dir(file), path.Base(path.Dir(file))
		switch {
		case err != nil:
		case entry.IsDir() && (slices.Contains([]string{"cmd", "internal", "vendor", "testdata"}, entry.Name()) || entry.Name()[0] == '_'):
			return fs.SkipDir
		case path.Ext(file) == ".go" && dir != "." && !slices.Contains(names[name], dir):
			names[name] = append(names[name], dir)
		}
		return nil
	})
	delete(names, "builtin")
	delete(names, "v2")
	names["rand"] = []string{"math/rand/v2"}
	names["template"] = []string{"text/template", "html/template"}
	names["scanner"] = []string{"text/scanner", "go/scanner"}
	names["pprof"] = []string{"runtime/pprof"}
	for _, own := range offered() {
		names[path.Base(own)] = []string{own}
	}
	return names
}

// offered returns the packages outside the standard library that need no import.
func offered() []string {
	const gonum = "gonum.org/v1/gonum/"
	return append(library.Packages(), gonum+"mat", gonum+"floats", gonum+"stat",
		program.PlotPath, program.PlotPath+"/plotter", program.PlotPath+"/vg")
}

// Names returns all the packages that need no import, by their name and best first.
func (m *Module) Names() map[string][]string { return m.standard() }
