package main

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"html"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/source/course"
)

var rounds = flag.Uint64("rounds", 1, "how many seeds each slow property test plays")

// TestMain puts this binary on PATH as "lectern".
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lectern": main}) }

func TestScripts(t *testing.T) {
	goEnv := goEnvironment(t, "GOCACHE", "GOMODCACHE", "GOPROXY", "GOFLAGS")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, goEnv...), "LECTERN_CACHE="+filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// page FILE prints the text that a reader sees.
			"page": func(ts *testscript.TestScript, _ bool, args []string) {
				fmt.Fprint(ts.Stdout(), visible(ts.ReadFile(args[0])))
			},
			// anywhere DIR TEXT looks in every name and file, and in archives.
			"anywhere": func(ts *testscript.TestScript, negated bool, args []string) {
				if holder := holderOf(ts.MkAbs(args[0]), args[1]); (holder == "") != negated {
					ts.Fatalf("found in %q", holder)
				}
			},
			// status N ARGS runs lectern, which must end with that status.
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := "exit status 0"
				if err := ts.Exec("lectern", args[1:]...); err != nil {
					got = err.Error()
				}
				if got != "exit status "+args[0] {
					ts.Fatalf("%s", got)
				}
			},
			// edit FILE OLD NEW replaces text; "\n" stands for a line break.
			"edit": func(ts *testscript.TestScript, _ bool, args []string) {
				text := ts.ReadFile(args[0])
				if !strings.Contains(text, args[1]) {
					ts.Fatalf("%s has no %q", args[0], args[1])
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)), 0o666))
			},
			// damage DIR overwrites the start of every file.
			"damage": func(ts *testscript.TestScript, _ bool, args []string) {
				for name, data := range readTree(ts.MkAbs(args[0])) {
					ts.Check(os.WriteFile(filepath.Join(ts.MkAbs(args[0]), name), append([]byte("damaged"), data[min(7, len(data)):]...), 0o666))
				}
			},
		},
	})
}

// goEnvironment returns settings of the go command as NAME=VALUE.
func goEnvironment(t testing.TB, names ...string) []string {
	values, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, value := range strings.Split(string(values), "\n")[:len(names)] {
		names[i] += "=" + value
	}
	return names
}

var markup = regexp.MustCompile(`(?s)<script.*?</script>|<style.*?</style>|<[^>]*>`)

func visible(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, ""))), " ")
}

// readTree returns the files below dir, by their paths from it.
func readTree(dir string) map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], _ = os.ReadFile(filepath.Join(dir, name))
		}
		return nil
	})
	return files
}

// siteFiles is readTree without what Lectern keeps for itself.
func siteFiles(dir string) map[string][]byte {
	files := readTree(dir)
	for name := range files {
		if strings.HasPrefix(name, course.SiteMarker) {
			delete(files, name)
		}
	}
	return files
}

// unpackedTree is readTree with the members of each archive after its own bytes.
func unpackedTree(dir string) map[string][]byte {
	files := readTree(dir)
	for name, data := range files {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			continue
		}
		for _, member := range archive.File {
			content, _ := fs.ReadFile(archive, member.Name)
			files[name] = append(files[name], content...)
		}
	}
	return files
}

func holderOf(dir, text string) string {
	for name, data := range unpackedTree(dir) {
		if strings.Contains(name, text) || bytes.Contains(data, []byte(text)) {
			return name
		}
	}
	return ""
}

// A workplace is a folder with a cache of its own, in which a test runs commands.
type workplace struct {
	t    testing.TB
	dir  string
	env  []string
	user *syscall.SysProcAttr // nil for the test's own
}

func newWorkplace(t testing.TB) *workplace {
	return &workplace{t: t, dir: t.TempDir(), env: []string{"LECTERN_CACHE=" + t.TempDir()}}
}

func (w *workplace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workplace) write(name, text string) {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o777); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(w.path(name), []byte(text), 0o666); err != nil {
		w.t.Fatal(err)
	}
}

func (w *workplace) command(name string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(name, arguments...)
	cmd.Dir, cmd.SysProcAttr = w.dir, w.user
	cmd.Env = append(cmd.Environ(), w.env...)
	return cmd
}

// run returns what a command prints; it must succeed.
func (w *workplace) run(name string, arguments ...string) string {
	w.t.Helper()
	said, err := w.command(name, arguments...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s %s: %v\n%s", name, strings.Join(arguments, " "), err, said)
	}
	return string(said)
}

// need skips a test that lacks a program, except in CI.
func need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && citest.Running() {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("skipped, as it needs", program)
	}
}

// skipIfShort leaves a slow test out of "go test -short".
func skipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("skipped by -short")
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func cell(code string) string { return "\n```go\n" + code + "\n```\n" }
