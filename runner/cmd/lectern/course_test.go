package main

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
	"example.com/lectern/runner/internal/render/site"
	"example.com/lectern/runner/internal/render/slides/slidestest"
)

// newCourseWorkplace returns a workplace in which the course builds without packing the browser's compiler anew.
func newCourseWorkplace(t *testing.T) *workplace {
	w := newWorkplace(t)
	w.env = []string{"LECTERN_CACHE=" + sitetest.SharedCache(t)}
	return w
}

// The chapters pin their own numbers and check their own claims, so most of this test is that they build.
func TestTheCourse(t *testing.T) {
	citest.Only(t)
	t.Parallel()
	w := newCourseWorkplace(t)
	student, instructor := w.path("student"), w.path("instructor")
	w.dir = repository
	w.run("lectern", "build", "-o", student)
	w.run("lectern", "build", "-o", instructor, "--edition", "instructor")

	files, solved := siteFiles(student), siteFiles(instructor)
	figures, handsOn := 0, 0
	var pages, decks []string
	for name, data := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		if path.Dir(name) == "slides" {
			decks = append(decks, name)
		} else {
			pages = append(pages, name)
		}
		page := string(data)
		if len(page) > site.MaxPageBytes {
			t.Errorf("%s has %d bytes", name, len(page))
		}
		if strings.Count(page, `alt=""`) > strings.Count(page, `class="paper"`) { // a pad's button has the label
			t.Errorf("%s has a picture without alternative text", name)
		}
		if !regexp.MustCompile(`^\d\d-`).MatchString(name) {
			continue
		}
		figures += strings.Count(page, `<figure class="fig"`)
		handsOn += strings.Count(page, `class="hands-on"`)
		exercises := strings.Count(page, `class="callout exercise"`)
		if solutions := strings.Count(string(solved[name]), `class="callout solution"`); exercises < 3 || solutions != exercises {
			t.Errorf("%s has %d exercises and %d solutions", name, exercises, solutions)
		}
	}
	for _, ch := range courseChapters(t) {
		shown := strings.Count(string(files[ch.Name+".html"]), `class="callout solution"`)
		if released := strings.Count(string(ch.Source), "solution=show}"); shown != released {
			t.Errorf("%s shows students %d solutions, and releases %d", ch.Name, shown, released)
		}
	}
	if figures < 45 || handsOn < 15 {
		t.Errorf("only %d figures, of which %d are hands-on", figures, handsOn)
	}
	perceptron := visible(string(files["02-training-the-perceptron.html"]))
	for _, want := range []string{"w = (4.93, -6.98), b = -3.3", "0.987", "epoch 700"} {
		if !strings.Contains(perceptron, want) {
			t.Errorf("chapter 2 does not show %q", want)
		}
	}

	t.Run("layout", func(t *testing.T) {
		tab := browsertest.Start(t)
		tab.Resize(360, 740)
		for _, name := range pages {
			tab.Open(browsertest.FileURL(student) + "/" + name)
			if width := browsertest.Eval[int](tab, "document.documentElement.scrollWidth"); width > 360 {
				t.Errorf("%s is %d pixels wide", name, width)
			}
		}
		slides := 0
		for _, name := range decks {
			slides += len(slidestest.Inspect(t, tab, browsertest.FileURL(student)+"/"+name))
		}
		if slides < 300 {
			t.Errorf("only %d slides", slides)
		}
	})

	t.Run("hands-on figures", func(t *testing.T) {
		tab := browsertest.Start(t)
		readDigitsAtHome(t, tab, browsertest.FileURL(student))
		for _, name := range []string{"01-perceptron.html", "10-depth.html"} {
			moveEveryFigure(t, tab, browsertest.FileURL(student)+"/"+name)
		}
	})
}
