package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"example.com/lectern"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/compile/library"
)

const commandPath = "runner/cmd/lectern"

// copySource puts the module's source into a folder, as the binary carries it.
func copySource(w *workplace, dir string) {
	if err := os.CopyFS(w.path(dir), lectern.Sources); err != nil {
		w.t.Fatal(err)
	}
}

// Installing leaves only the binary, which a new user then tries.
func TestInstall(t *testing.T) {
	citest.Only(t)
	t.Parallel()
	becomeOrdinary := ordinaryUser(t)
	home := newHome(t)
	installFromGit(t, home)
	becomeOrdinary(home)
	useAsNewcomer(home)
}

func installFromGit(t *testing.T, home *workplace) {
	need(t, "git")
	w := newWorkplace(t)
	copySource(w, "origin")
	w.run("git", "-C", "origin", "init", "--quiet")
	w.run("git", "-C", "origin", "add", ".")
	w.run("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Source")
	w.run("git", "clone", "--quiet", "file://"+filepath.ToSlash(w.path("origin")), "clone")
	w.env = append(w.env, "GOBIN="+home.path("bin"))
	w.run("go", "install", "-C", "clone", "-trimpath", "./"+commandPath)
	remove(t, w.dir)
}

func remove(t *testing.T, dir string) {
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
}

// newHome returns a folder with spaces in its path, which another user can reach.
func newHome(t *testing.T) *workplace {
	dir, err := os.MkdirTemp("", "a new user ")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { remove(t, dir) })
	return &workplace{t: t, dir: dir, env: []string{"LECTERN_CACHE=" + filepath.Join(dir, "the cache")}}
}

func useAsNewcomer(home *workplace) {
	lectern := home.path("bin/lectern")
	home.run(lectern, "new", "my course")
	home.write("loose.md", "`{go} mat.Sum(mat.NewDense(1, 2, []float64{20, 22}))`")
	home.run(lectern, "build", "loose.md") // in no module, so from the library in the binary
	home.dir = home.path("my course")
	home.run(lectern, "build")
	home.run(lectern, "check")
	for page, want := range map[string]string{"../site/loose.html": "42", "site/01-cells.html": "doubled after 15 years", "site/02-tea.html": "func halfLife"} {
		if html, _ := os.ReadFile(home.path(page)); !strings.Contains(visible(string(html)), want) {
			home.t.Errorf("%s lacks %q", page, want)
		}
	}
	if holder := holderOf(home.path("site"), "Ln2 / k"); holder != "" {
		home.t.Error("the solution is in", holder)
	}
}

func TestAPinnedCourseNeedsOnlyGo(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	w := newWorkplace(t)
	w.run("lectern", "new", ".")
	sourceOf := func(said string) string { return strings.Fields(said[strings.Index(said, "source "):])[1] }
	if pinned, own := w.run("go", "run", "-trimpath", library.Module+"/"+commandPath, "version"), w.run("lectern", "version"); sourceOf(pinned) != sourceOf(own) {
		t.Errorf("pinned %s, not %s", pinned, own)
	}
	if tools := w.run("go", "list", "tool"); !strings.Contains(tools, commandPath) {
		t.Error(`"go tool lectern" is not set up:`, tools)
	}
}

// This checks types from source, as compiling the standard library for each system would take minutes.
func TestTheSourceSuitsOtherSystems(t *testing.T) {
	citest.Only(t)
	t.Parallel()
	var paths []string
	for _, dir := range []string{commandPath, "runner/internal/guest/reads", "runner/show/harness", "runner/show/plots", "nn/..."} {
		paths = append(paths, fmt.Sprint(library.Module, "/", dir))
	}
	for _, target := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		config := packages.Config{Mode: packages.LoadAllSyntax, Env: append(os.Environ(), target...)}
		loaded, err := packages.Load(&config, paths...)
		if err != nil || len(loaded) < len(paths) {
			t.Fatalf("%v: %d packages, %v", target, len(loaded), err)
		}
		for pkg := range packages.Postorder(loaded) {
			for _, fault := range pkg.Errors {
				t.Error(target, fault)
			}
		}
	}
}
