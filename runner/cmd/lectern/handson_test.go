package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
)

// copyCourse returns a workplace with a course from testdata.
func copyCourse(t testing.TB, course string) *workplace {
	w := newWorkplace(t)
	if err := os.CopyFS(w.dir, os.DirFS("testdata/"+course)); err != nil {
		t.Fatal(err)
	}
	return w
}

// A figureUser works one hands-on figure.
type figureUser struct {
	*browsertest.Tab
	box string // its selector
}

func useFigure(tab *browsertest.Tab, name string) figureUser {
	return figureUser{tab, fmt.Sprintf(`.hands-on[data-name="%s"]`, name)}
}

// find returns the script for one of its parts.
func (f figureUser) find(part string) string {
	return fmt.Sprintf("document.querySelector(%q)", f.box+" "+part)
}

// control returns the input that has a label.
func control(label string) string { return fmt.Sprintf(`[data-label="%s"] input`, label) }

func (f figureUser) click(part string) { f.Click(f.box + " " + part) }

func (f figureUser) press(part, keys string) {
	f.Do(f.find(part) + ".focus()")
	f.Press(keys)
}

func (f figureUser) choose(option string) {
	f.Do(fmt.Sprintf(`{ const list = %s; list.value = %q; list.dispatchEvent(new Event("input", {bubbles: true})) }`,
		f.find("select"), option))
}

// printed is the script for the text of the output that the browser has made, on one line.
func (f figureUser) printed() string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join(" ").replaceAll("\n", " ")`,
		f.box+" > .latest samp")
}

// waitFor waits until that text matches a regular expression from end to end.
func (f figureUser) waitFor(pattern string) {
	f.WaitFor(fmt.Sprintf(`{ const text = %s; if (!new RegExp(%q).test(text)) throw new Error(text); true }`,
		f.printed(), "^"+pattern+"$"))
}

func TestHandsOnFigures(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	w := copyCourse(t, "hands-on")
	said := w.run("lectern", "build")
	if !strings.Contains(said, "only the still of this figure, as it or a cell that it needs uses package os/exec") {
		t.Error("the build said:", said)
	}
	roots := browsertest.Roots(t, w.path("site"))
	inBrowsers := func(name string, roots []string, test func(*testing.T, *browsertest.Tab, string)) {
		t.Run(name, func(t *testing.T) {
			each := browsertest.Each[*testing.T]
			if len(roots) == 1 { // what needs only one place needs only one browser
				each = browsertest.Once
			}
			each(t, func(t *testing.T, tab *browsertest.Tab) {
				for _, root := range roots {
					tab.Open(root + "figures.html")
					test(t, tab, root)
				}
			})
		})
	}
	onDisk := roots[:1]
	inBrowsers("slider", roots, testSlider)
	if !citest.Running() {
		return
	}
	inBrowsers("inputs", roots, testInputs)
	inBrowsers("point", roots, testPoint)
	inBrowsers("pad", roots, testPad)
	inBrowsers("frames", roots, testFrames)
	inBrowsers("values", onDisk, testChapterValues)
	inBrowsers("mishaps", onDisk, testMishaps)
	inBrowsers("output", onDisk, testOutput)
	inBrowsers("notes", onDisk, testFigureNotes)
	inBrowsers("touch", onDisk, testTouch)
	inBrowsers("other pages", onDisk, testOtherPages)
	inBrowsers("zoomed", onDisk, testZoomed)
	inBrowsers("still", onDisk, testStill)
	inBrowsers("axe", onDisk, testFiguresWithAxe)
	inBrowsers("download", onDisk, func(t *testing.T, tab *browsertest.Tab, _ string) { testFailedDownload(t, tab, w) })
	t.Run("same bytes", func(t *testing.T) {
		again := copyCourse(t, "hands-on")
		again.run("lectern", "build")
		if !maps.EqualFunc(siteFiles(w.path("site")), siteFiles(again.path("site")), bytes.Equal) {
			t.Error("a build in another folder, with another cache, gives another site")
		}
	})
}
