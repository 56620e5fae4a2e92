package worker

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/compile/toolchain"
	"example.com/lectern/runner/internal/run/store"
)

// A Source is an attempt to be compiled.
type Source struct {
	exercise.Attempt
	Dir     string // the chapter's
	Tools   toolchain.Tools
	Archive string // the file to write
}

// Compiled is what came of a Source. With faults it has nothing else.
type Compiled struct {
	Faults []exercise.Fault

	Cells       []exercise.ProgramCell
	Used, Named []string // as in exercise.Program
	Silent      bool
	Imports     []string
	// Apart has those of its imports whose being linked could change what another program does.
	Apart []string
}

// A compiler keeps what it has learnt of packages from one answer to the next.
type compiler struct {
	modules   map[string]*toolchain.Module   // by their root folders
	importers map[string]*toolchain.Importer // by the chapter's folder
}

func (c *compiler) open(ctx context.Context, dir string, progress func(string)) (*toolchain.Module, error) {
	if c.modules == nil {
		c.modules, c.importers = map[string]*toolchain.Module{}, map[string]*toolchain.Importer{}
	}
	root := toolchain.Root(dir)
	if c.modules[root] == nil {
		cache, err := store.Open()
		if err != nil {
			return nil, err
		}
		native, err := toolchain.Open(ctx, dir, cache.WithScratchIn(os.Getenv(variable)), progress)
		if err != nil {
			return nil, err
		}
		c.modules[root] = native.Wasm(nil)
	}
	if c.importers[dir] == nil {
		c.importers[dir] = c.modules[root].Importer(ctx, dir)
	}
	return c.modules[root], nil
}

// compile calls progress with an activity when it starts to wait for the go command, and with "" when the
// time is the answer's again.
func (c *compiler) compile(ctx context.Context, source Source, progress func(string)) (*Compiled, error) {
	module, err := c.open(ctx, source.Dir, progress)
	if err != nil {
		return nil, err
	}
	progress("")
	importer := c.importers[source.Dir]
	list := func(paths ...string) ([]*toolchain.Package, error) { return module.Packages(ctx, paths...) }
	p, faults := source.Lower(importer, list)
	if importer.Err != nil || faults != nil {
		return &Compiled{Faults: faults}, importer.Err
	}
	progress("compiling")
	config, err := module.ImportConfig(ctx, p.Imports...)
	if err != nil {
		return nil, err
	}
	said, err := callCompiler(ctx, source, p.Source, config)
	if errors.Is(err, errSystem) {
		return nil, err
	}
	if err != nil {
		faults = p.Locate(program.Faults(said))
		if faults == nil { // it was stopped, or ran out of memory
			faults = []exercise.Fault{{Cell: 1, Refused: true, Message: TooMuch}}
		}
		return &Compiled{Faults: faults}, nil
	}
	compiled := &Compiled{Cells: p.Cells, Used: p.Used, Named: p.Named, Silent: p.Silent}
	packages, err := list(p.Imports...)
	compiled.addImports(p, packages)
	return compiled, err
}

// TooMuch is the message for an answer that passes a limit of compiling.
const TooMuch = "it takes too much time or memory to compile"

// maxArchiveBytes is far more than code compiles to. Only huge literals reach it.
const maxArchiveBytes = 32 << 20

// callCompiler gives the compiler one file, and no way to embed another.
func callCompiler(ctx context.Context, source Source, code, config string) (said string, _ error) {
	dir := source.Archive + ".d"
	defer os.RemoveAll(dir)
	err := errors.Join(os.Mkdir(dir, 0o700),
		os.WriteFile(filepath.Join(dir, program.MainFile), []byte(code), 0o600),
		os.WriteFile(filepath.Join(dir, "importcfg"), []byte(config), 0o600))
	if err != nil {
		return "", fmt.Errorf("%w: %w", errSystem, err)
	}
	ctx, cancel := context.WithTimeout(ctx, MaxCompilingTime)
	defer cancel()
	cmd := source.Tools.Command(ctx, dir, source.Tools.Compile, "-p", source.Package, "-o", source.Archive,
		"-importcfg", "importcfg", "-trimpath", dir, "-complete", "-pack", "-dwarf=false", program.MainFile)
	output, err := cmd.CombinedOutput()
	isDiskFull := bytes.Contains(output, []byte(syscall.ENOSPC.Error())) && program.Faults(string(output)) == nil
	if cmd.Process == nil || isDiskFull {
		return "", fmt.Errorf("%w: %w %s", errSystem, err, output)
	}
	if info, missing := os.Stat(source.Archive); missing == nil && info.Size() > maxArchiveBytes {
		err = errors.Join(errors.New(TooMuch), os.Remove(source.Archive))
	}
	return string(output), err
}

var errSystem = errors.New("cannot call the compiler")

// registering start the paths of the standard packages that tell others of themselves when they are linked,
// as an image decoder does, or that take long to start.
var registering = []string{"crypto", "database/", "expvar", "image/", "net", "testing", "time/tzdata"}

func (c *Compiled) addImports(p *exercise.Program, packages []*toolchain.Package) {
	linked := map[string]bool{}
	hasForeign := false
	for _, pkg := range packages {
		linked[pkg.Path], hasForeign = true, hasForeign || pkg.Foreign
		begins := func(start string) bool { return strings.HasPrefix(pkg.Path, start) }
		registers := slices.ContainsFunc(registering, begins)
		if slices.Contains(p.Imports, pkg.Path) && (pkg.Foreign || registers && pkg.Path != "image/color") {
			c.Apart = append(c.Apart, pkg.Path)
		}
	}
	c.Imports = slices.Concat(p.Imports, program.Support(p.Source, linked, hasForeign))
	c.Imports = slices.DeleteFunc(c.Imports, func(path string) bool { return path == program.HarnessPath })
}
