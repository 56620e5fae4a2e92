package live_test

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/renameio/v2/maybe"

	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/build"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/diag/progress"
	"example.com/lectern/runner/internal/render/browsertest"
)

// The cells of testdata/course/steps.md.
const (
	rateCell   = `.cell[data-step="0"]`
	foldedCell = `.cell[data-step="3"]`
	apartCell  = `.cell[data-step="5"]`
	secretCell = `.cell[data-step="7"]`
	taskCell   = `#exr-double .cell[data-step]`
	addedCell  = `.cell.added`
	written    = `#exr-why`
	panel      = `.work`
)

const solution = "func double(n int) int { return 2 * n }"

// editions is the folder in which each edition of the test's course is built once.
var editions string

func TestMain(m *testing.M) {
	var err error
	editions, err = os.MkdirTemp("", "lectern-editions")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(editions)
	m.Run()
}

var (
	firstEdition  = buildOnce("course")
	secondEdition = buildOnce("revised")
)

// buildOnce returns a function that gives the site of a course in testdata.
func buildOnce(name string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		source, site := filepath.Join(editions, name), filepath.Join(editions, name+"-site")
		err := os.CopyFS(source, os.DirFS(filepath.Join("testdata", name)))
		if err != nil {
			return "", err
		}
		_, err = build.Build(context.Background(), build.Options{
			Course: source, Output: site, Progress: progress.New(io.Discard),
		})
		return site, err
	})
}

// publish puts an edition in a new folder.
func publish(t *testing.T, edition func() (string, error), dir string) {
	t.Helper()
	site, err := edition()
	if err != nil {
		t.Fatal(err)
	}
	transfer(t, site, dir, os.Link)
}

// transfer links or renames each file of one folder into another.
func transfer(t *testing.T, from, to string, put func(from, to string) error) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(to, path), 0o777)
		}
		return put(filepath.Join(from, path), filepath.Join(to, path))
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A reader has the test's course open in a tab.
type reader struct {
	*browsertest.Tab
	t    *testing.T
	dir  string // of the site
	root string // its address
}

// Where a site is read from.
const (
	fromDisk = "disk"
	overHTTP = "http"
)

// keepsText is like read, for a test that runs no cell. The site lacks the chapter's code for the engine, which
// spares loading the compiler.
func keepsText(t *testing.T, test func(r reader), places ...string) {
	read(t, func(r reader) {
		r.dropEngine()
		test(r)
	}, places...)
}

func (r reader) dropEngine() {
	const code = "lectern-assets/live/chapters/steps.js"
	r.rewrite(code, code, "lectern.received", "void")
}

// rewrite writes a file of the site with some text replaced. The edition that it is linked to stays as it is.
func (r reader) rewrite(from, to, old, text string) {
	content := readFile(r.t, filepath.Join(r.dir, from))
	if !strings.Contains(content, old) {
		r.t.Fatalf("%s lacks %s", from, old)
	}
	err := maybe.WriteFile(filepath.Join(r.dir, to), []byte(strings.ReplaceAll(content, old, text)), 0o666)
	if err != nil {
		r.t.Fatal(err)
	}
}

// update puts another edition in the site's folder. As in a build, no file is ever missing or half written, for the
// open page may still be loading.
func (r reader) update(edition func() (string, error)) {
	next := r
	next.dir = r.t.TempDir()
	publish(r.t, edition, next.dir)
	next.dropEngine()

	// A server tells a browser that its copy of a page is old only if the file is at least a second newer.
	changed := time.Now()
	if before, err := os.Stat(filepath.Join(r.dir, "steps.html")); err == nil {
		changed = before.ModTime()
	}
	err := os.Chtimes(filepath.Join(next.dir, "steps.html"), time.Time{}, changed.Add(2*time.Second))
	if err != nil {
		r.t.Fatal(err)
	}
	transfer(r.t, next.dir, r.dir, os.Rename)
}

// diskAndInCIHTTP returns the places for a test that is too slow to run from both every time.
func diskAndInCIHTTP() []string {
	if !citest.Running() {
		return []string{fromDisk}
	}
	return []string{fromDisk, overHTTP}
}

// read runs a test in each browser, with the first edition's chapter open from each of some places.
// One that needs only one place needs only one browser.
func read(t *testing.T, test func(r reader), places ...string) {
	browsertest.SkipIfShort(t)
	sitetest.ShareCache(t)
	inBrowsers := browsertest.Each[*testing.T]
	if len(places) == 1 {
		inBrowsers = browsertest.Once
	}
	for _, place := range places {
		t.Run(place, func(t *testing.T) {
			inBrowsers(t, func(t *testing.T, tab *browsertest.Tab) {
				dir := filepath.Join(t.TempDir(), "my site")
				publish(t, firstEdition, dir)
				tab.Patience = 3 * time.Minute
				r := reader{tab, t, dir, browsertest.FileURL(dir) + "/"}
				if place == overHTTP {
					r.root = browsertest.Serve(t, dir)
				}
				r.Open(r.root + "steps.html")
				test(r)
			})
		})
	}
}

func element(selector string) string { return "document.querySelector(" + js(selector) + ")" }

// button returns the expression for the visible button with a name within an element.
func button(within, name string) string {
	return "[...document.querySelectorAll(" + js(within+" button") + ")]" +
		".find((b) => b.textContent === " + js(name) + " && b.checkVisibility())"
}

// push clicks the button with a name within an element.
func (r reader) push(within, name string) {
	r.t.Helper()
	r.WaitFor("!!" + button(within, name))
	r.Do(element("[data-pushed]") + `?.removeAttribute("data-pushed");` + button(within, name) + ".dataset.pushed = 1")
	r.Click("[data-pushed]")
}

// retype replaces the text that has the keyboard, as pasting would.
func (r reader) retype(text string) {
	r.t.Helper()
	r.WaitFor(`document.activeElement.matches("textarea")`)
	r.Do(`document.activeElement.select(); document.execCommand("insertText", false, ` + js(text) + `)`)
}

// edit opens a cell, and replaces its text.
func (r reader) edit(cell, text string) {
	r.t.Helper()
	r.push(cell, "Edit")
	r.WaitFor("document.activeElement === " + element(cell+" textarea"))
	r.retype(text)
}

// answer writes the answer to the exercise in words.
func (r reader) answer(text string) {
	r.t.Helper()
	r.push(written, "Write an answer")
	r.WaitFor("document.activeElement === " + element(written+" textarea"))
	r.retype(text)
}

// run runs the cell that has the keyboard, to its end.
func (r reader) run() {
	r.t.Helper()
	r.Chord(browsertest.Shift, browsertest.Enter)
	r.WaitFor("!" + element(".run + button:enabled"))
}

// sees waits until an element shows some text.
func (r reader) sees(selector, text string) {
	r.t.Helper()
	r.WaitFor(element(selector) + "?.innerText.includes(" + js(text) + ")")
}

// holds waits until the page's textareas have these texts, and no others.
func (r reader) holds(texts ...string) {
	r.t.Helper()
	const values = `[...document.querySelectorAll("main textarea")].map((area) => area.value).join("|")`
	r.WaitFor(values + " === " + js(strings.Join(texts, "|")))
}

// marked waits until these steps, and no others, are marked as outdated.
func (r reader) marked(steps string) {
	r.t.Helper()
	r.WaitFor(`[...document.querySelectorAll(".outdated")].map((e) => e.dataset.step).join() === ` + js(steps))
}

// isAccessible asks axe, in both themes.
func (r reader) isAccessible() {
	r.t.Helper()
	if os.Getenv("AXE_CORE") == "" && !citest.Running() {
		r.t.Log("AXE_CORE is not set, so axe is not asked")
		return
	}
	for _, theme := range []string{"dark", "light"} {
		r.Do("document.documentElement.dataset.theme = " + js(theme))
		for _, violation := range r.Violations(r.t) {
			r.t.Errorf("in the %s theme: %s", theme, violation)
		}
	}
}
