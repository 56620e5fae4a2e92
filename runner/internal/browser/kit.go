package browser

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/lectern/runner/internal/browser/jumps"
	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/compile/library"
	"example.com/lectern/runner/internal/compile/program"
	"example.com/lectern/runner/internal/render"
	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/run/store"
)

// usualPackages are those that a reader can import although the course does not.
func usualPackages() []string {
	const standard = `bufio bytes cmp compress/gzip container/heap container/list container/ring context
		crypto/rand crypto/sha256 embed encoding/base64 encoding/binary encoding/csv encoding/gob encoding/hex
		encoding/json encoding/xml errors flag fmt hash/crc32 hash/fnv hash/maphash html html/template image
		image/color image/color/palette image/draw image/gif image/jpeg image/png io io/fs iter log log/slog maps
		math math/big math/bits math/cmplx math/rand math/rand/v2 net/url os path path/filepath reflect regexp
		runtime runtime/debug slices sort strconv strings sync sync/atomic testing text/scanner text/tabwriter
		text/template time unicode unicode/utf16 unicode/utf8 unique`
	const gonum = "gonum.org/v1/gonum/"
	return append(strings.Fields(standard), library.Module+"/figures", program.PlotsPath,
		gonum+"floats", gonum+"mat", gonum+"stat", program.PlotPath+"/plotter")
}

// plannerFolder is that of the planner's main package, in Lectern's module.
const plannerFolder = "runner/internal/browser/planner/wasm"

// jumpsID stands for the source of package jumps. No other change to Lectern changes Go's tools.
func jumpsID() store.Key {
	var sources []any
	for _, file := range library.Sources() {
		if strings.HasPrefix(file.Path, "runner/internal/browser/jumps/") {
			sources = append(sources, string(file.Data))
		}
	}
	return store.LastingKey(sources...)
}

// addKit adds the compiler, the linker, the planner and the packages, and returns the path of their list.
func (e *edition) addKit(ctx context.Context, shares []Share) (string, error) {
	kit := sheet.Kit{Packages: map[string]*sheet.Archive{}, Names: e.wasm.Names()}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	add := func(to *sheet.Packed, load func() ([]byte, error), id ...any) {
		group.Go(func() (err error) {
			*to, err = e.pack(small, render.Loading(load), id...)
			return err
		})
	}
	addTool := func(to *sheet.Packed, build func() ([]byte, error), id string) {
		shortened := func() ([]byte, error) {
			module, err := build()
			return jumps.Shorten(module), err
		}
		add(to, shortened, e.wasm.ToolsID(), id, jumpsID())
	}
	for path, to := range map[string]*sheet.Packed{"cmd/compile": &kit.Compiler, "cmd/link": &kit.Linker} {
		addTool(to, func() ([]byte, error) { return e.wasm.BuildTool(ctx, path) }, path)
	}
	addTool(&kit.Planner, func() ([]byte, error) { return e.wasm.BuildOwn(ctx, plannerFolder) }, library.ID())

	for _, path := range slices.Sorted(maps.Keys(e.usable)) {
		pkg := e.usable[path]
		if pkg.Export == "" { // unsafe
			continue
		}
		archive := &sheet.Archive{Imports: pkg.Imports, Foreign: pkg.Foreign, Private: pkg.IsPrivate(shares[0].Dir)}
		kit.Packages[path] = archive
		add(&archive.Packed, func() ([]byte, error) { return e.wasm.Archive(ctx, path) }, path, pkg.BuildID)
	}
	err := group.Wait()
	if err != nil {
		return "", err
	}
	return e.addNamed(e.cache.PutContent(parcel.Of(kit))), nil
}
