package runs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/lectern/runner/internal/execute"
	"example.com/lectern/runner/internal/inputs"
	"example.com/lectern/runner/internal/store"
	"example.com/lectern/runner/internal/toolchain"
	"example.com/lectern/runner/internal/wire"
)

// A Trace is all that one run depended on, besides its Request.
type Trace struct {
	ID       string // of the run; its Result is stored under it
	Go       string
	Imports  []string
	Packages []PackageState
	Inputs   []inputs.Input
	Written  []inputs.Input // the files that it wrote, as it left them
	// Untracked says why the rest is not the whole story. Such a run is never used again.
	Untracked string
}

// A PackageState identifies the build of a package, or with the path "std" of the standard library.
type PackageState struct{ Path, BuildID string }

func packageStates(packages []*toolchain.Package) []PackageState {
	states := []PackageState{}
	var standard []byte
	for _, p := range packages {
		if p.Standard {
			standard = append(standard, p.BuildID...)
		} else {
			build := p.BuildID + p.Error
			for _, source := range p.Sources { // a notebook ships also the files that are not compiled here
				build += " " + filepath.Base(source.Name)
			}
			states = append(states, PackageState{p.Path, inputs.Sum([]byte(build))})
		}
	}
	return append(states, PackageState{"std", inputs.Sum(standard)})
}

// Lookup returns the trace under key if its run can be used again. Otherwise it says why
// not, or returns "" if there is no such run.
func (r *Runner) Lookup(ctx context.Context, dir string, key store.Key) (trace *Trace, reason string, err error) {
	if trace = store.Get[Trace](r.store, key); trace == nil {
		return nil, "", nil
	}
	if trace.Untracked != "" {
		return nil, trace.Untracked, nil
	}
	if changed := r.snapshot.Changed(trace.Inputs); changed != nil {
		return nil, describe(changed.Subject) + " changed", nil
	}
	module, err := r.Module(ctx, dir)
	if err != nil {
		return nil, "", err
	}
	if module.Version() != trace.Go {
		return nil, "Go changed", nil
	}
	// Most chapters of a course import the same.
	verdict, _ := r.verdicts.LoadOrStore([2]any{module, fmt.Sprint(trace.Imports, trace.Packages)},
		sync.OnceValues(func() (string, error) {
			packages, err := module.Packages(ctx, trace.Imports...)
			return changedPackage(packages, trace.Packages), err
		}))
	if reason, err := verdict.(func() (string, error))(); reason != "" || err != nil {
		return nil, reason, err
	}
	r.watch(trace)
	return trace, "", nil
}

// changedPackage names the changed package that imports no other changed one, or returns "".
func changedPackage(packages []*toolchain.Package, before []PackageState) string {
	now := packageStates(packages)
	if slices.Equal(now, before) {
		return ""
	}
	changed := map[string]bool{}
	for _, state := range now {
		changed[state.Path] = !slices.Contains(before, state)
	}
	for _, p := range packages {
		if changed[p.Path] && !slices.ContainsFunc(p.Imports, func(path string) bool { return changed[path] }) {
			return "package " + p.Path + " changed"
		}
	}
	return "Go's settings changed"
}

// Result returns the result of a traced run, or nil if the cache has lost it.
func (r *Runner) Result(trace *Trace) *Result {
	return store.Get[Result](r.store, store.NewKey("result", trace.ID))
}

// Keep caches a run.
func (r *Runner) Keep(key store.Key, run *Run) {
	if run.Trace.Untracked == "" {
		r.store.Put(store.NewKey("result", run.Trace.ID), run.Result)
	}
	r.store.Put(key, run.Trace)
}

func (t *Trace) untrack(format string, args ...any) {
	if t.Untracked == "" {
		t.Untracked = fmt.Sprintf(format, args...)
	}
}

// record turns what a program did since start into inputs. Its own executables lie in scratch.
func (t *Trace) record(accesses []execute.Access, scratch string, start time.Time) {
	created, observed := temporaryFolders(accesses), map[inputs.Subject]bool{}
	observe := func(kind inputs.Kind, name string) string {
		subject := inputs.Subject{Kind: kind, Name: name}
		input, err := inputs.ObserveSince(subject, start)
		if errors.Is(err, inputs.ErrUnsettled) {
			t.untrack("%s changed while it last ran", describe(subject))
		} else if err != nil {
			t.untrack("it reads %s: %v", describe(subject), err)
		}
		if !observed[subject] {
			observed[subject], t.Inputs = true, append(t.Inputs, input)
		}
		return input.State
	}
	// The runtime reads this one before package os is there to tell.
	observe(inputs.Variable, "GODEBUG")
	for _, access := range accesses {
		name := tidy(access.Name)
		switch {
		case access.Kind == wire.Getenv:
			if !slices.Contains(execute.FixedVariables, access.Name) {
				observe(inputs.Variable, access.Name)
			}
		case strings.HasPrefix(name, scratch) || ownFile(created, name):
		case access.Kind == wire.Process:
			t.untrack("it starts another program")
		case access.Kind == wire.Create, access.Kind == wire.Append:
			created[name] = created[name] || access.Kind == wire.Create
			observe(inputs.Status, filepath.Dir(name)) // the write fails without it
			if written, err := inputs.Observe(inputs.Subject{Kind: inputs.Content, Name: name}); err == nil && written.State != inputs.Absent {
				t.Written = append(t.Written, written)
			}
		default:
			kind := inputs.Status
			if access.Kind == wire.Open {
				kind = inputs.Content
			}
			if absent := observe(kind, name) == inputs.Absent; absent != (access.Kind == wire.Absent) {
				t.untrack("%s changed while it last ran", describe(inputs.Subject{Name: name}))
			}
		}
	}
}

// temporaryFolders returns the folders in the system's temporary one that the program wrote
// to and that are gone. The hook does not hear of os.MkdirTemp, and this is its mark.
func temporaryFolders(accesses []execute.Access) map[string]bool {
	folders := map[string]bool{}
	for _, access := range accesses {
		if name, err := filepath.Rel(os.TempDir(), access.Name); access.Kind == wire.Create && err == nil && filepath.IsLocal(name) {
			top, _, _ := strings.Cut(name, string(filepath.Separator))
			if _, err := os.Lstat(filepath.Join(os.TempDir(), top)); err != nil {
				folders[filepath.Join(os.TempDir(), top)] = true
			}
		}
	}
	return folders
}

// ownFile reports whether the program itself made or emptied name, or a folder above it.
func ownFile(created map[string]bool, name string) bool {
	for !created[name] && name != filepath.Dir(name) {
		name = filepath.Dir(name)
	}
	return created[name]
}

// tidy cleans a path unless it has "..", which after a symbolic link does not cancel out.
func tidy(name string) string {
	if !slices.Contains(strings.Split(filepath.ToSlash(name), "/"), "..") {
		return filepath.Clean(name)
	}
	return name
}

// describe names a subject for the user.
func describe(s inputs.Subject) string {
	switch s.Kind {
	case inputs.Variable:
		return "$" + s.Name
	case inputs.Environment:
		return "the environment"
	}
	here, _ := os.Getwd()
	if near, err := filepath.Rel(here, s.Name); err == nil && filepath.IsLocal(near) {
		return near
	}
	return s.Name
}
