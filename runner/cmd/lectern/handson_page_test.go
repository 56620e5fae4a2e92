package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/render/browsertest"
)

func testFigureNotes(_ *testing.T, tab *browsertest.Tab, root string) {
	tab.Expect(`document.querySelector("#hidden .hands-on").textContent.includes("cannot run in the browser")`, "true")
	system := useFigure(tab, "system")
	system.click(".press")
	system.waitFor("This cell cannot run in a browser: it uses package os/exec.*")

	// As if the page were of an earlier build than the program.
	tab.Open(root + "figures.html")
	bowl := useFigure(tab, "fig-bowl")
	tab.Do(`for (const box of document.querySelectorAll("[data-code]")) box.dataset.code = "old"`)
	bowl.press("input", browsertest.End)
	bowl.waitFor("This figure has changed.*")
}

// Each run starts from the values at the call, and a cell above it is restored from what the build kept.
func testChapterValues(_ *testing.T, tab *browsertest.Tab, _ string) {
	first, second := useFigure(tab, "state"), useFigure(tab, "state-2")
	loss := browsertest.Eval[string](tab, first.find("samp")+`.textContent.split("\n")[1]`)
	for _, sum := range []string{"12", "13", "14"} {
		first.press("input", browsertest.ArrowRight)
		first.waitFor(sum + " given out true " + loss)
	}
	second.press("input", browsertest.ArrowRight)
	second.waitFor("112")
}

func testMishaps(_ *testing.T, tab *browsertest.Tab, _ string) {
	f := useFigure(tab, "mishaps")
	for _, mishap := range [][2]string{
		{"panic", "panic: runtime error: index out of range .3. with length 0"},
		{"print", "The figure was stopped, as its output was too long."},
		{"memory", "fatal error: out of memory"},
		{"recursion", ".*(stack|recursion).*"},
		{"deadlock", "fatal error: all goroutines are asleep.*"},
		{"exit", "exit status 3"},
	} {
		f.choose(mishap[0])
		f.waitFor(mishap[1])
		f.choose("fine")
		f.waitFor("ended")
	}
	f.choose("loop")
	tab.WaitFor(f.find(".latest") + `.ariaBusy === "true"`)
	f.choose("exit")
	f.waitFor("exit status 3")

	// Left alone, a loop is stopped after a minute, which this page's clock makes short.
	tab.Do(`{ const wait = setTimeout; window.setTimeout = (then, time) => wait(then, time === 60000 ? 200 : time) }`)
	f.choose("loop")
	f.waitFor("The figure was stopped after 60 seconds.")
}

func testOutput(t *testing.T, tab *browsertest.Tab, _ string) {
	// The build's own rendering is the oracle for the script's.
	f := useFigure(tab, "output")
	f.click(".press")
	f.waitFor(".*line")
	markup := func(part string) string {
		return browsertest.Eval[string](tab, f.find(part)+`.innerHTML.replace(/ (src|tabindex)="[^"]*"|(?<=>)\n/g, "")`)
	}
	if built, drawn := markup(".first"), markup(".latest"); built != drawn {
		t.Errorf("the build shows\n%s\nand the page\n%s", built, drawn)
	}

	f = useFigure(tab, "markup")
	f.click(".press")
	f.click(".latest p")
	tab.Expect(f.find(".latest p")+".getAttributeNames()", "style")
	tab.Expect(`[...`+f.find(".latest p")+`.style]`, "color,background-color")
	tab.Expect(`[...new Set([...`+f.find(".shown")+`.querySelectorAll("*")].map((e) => e.localName))]`, "p,img")
	tab.Expect("window.reached", "undefined")
	if slices.ContainsFunc(tab.Requests(), func(address string) bool { return strings.Contains(address, "leak") }) {
		t.Error("what a cell showed asked for", tab.Requests())
	}
}

func testOtherPages(_ *testing.T, tab *browsertest.Tab, root string) {
	names := map[string]string{"one-page.html": "figures-fig-bowl", "slides/figures.html#fig-bowl": "fig-bowl"}
	for page, name := range names {
		tab.Open(root + page)
		bowl := useFigure(tab, name)
		tab.Click(bowl.box + " input")
		bowl.waitFor(`rate 0\.(59|6|61)`)
		tab.Press(browsertest.End)
		bowl.waitFor(`rate 1\.2`)
	}
}

// A slide zooms what does not fit, and browsers differ in how they measure what is zoomed.
func testZoomed(_ *testing.T, tab *browsertest.Tab, _ string) {
	tab.Do(`document.head.append(Object.assign(document.createElement("style"),
		{textContent: ".hands-on { zoom: .8 } .picture { zoom: .7 }"}))`)
	pad := useFigure(tab, "pad")
	paper := tab.Box(pad.box + " .paper")
	tab.Drag(paper.At(0.1, 0.52), paper.At(0.5, 0.52))
	pad.waitFor("false true false")
	point := useFigure(tab, "point")
	tab.Drag(tick(point, 2, 1), tick(point, 0, 1.5), tick(point, -2, 2))
	point.waitFor(`-(1\.9|2\.[01]) 2\.0`)
}

func testStill(_ *testing.T, tab *browsertest.Tab, root string) {
	bowl := useFigure(tab, "fig-bowl")
	const seen = `[...document.querySelector(%q).children]
		.filter((e) => e.checkVisibility()).map((e) => e.textContent.trim())`
	bowl.press("input", browsertest.End)
	bowl.waitFor(`rate 1\.2`)
	tab.Emulate("print", "light")
	tab.Expect(fmt.Sprintf(seen, bowl.box), "rate 0.3,learning rate = 0.3")
	tab.Emulate("screen", "light")
	tab.DisableScripts()
	tab.Open(root + "figures.html")
	tab.Expect(fmt.Sprintf(seen, bowl.box), "rate 0.3,learning rate = 0.3")
}

func testFiguresWithAxe(t *testing.T, tab *browsertest.Tab, root string) {
	tab.Open(root + "figures.html?inputs.more=true&point.start=1,2&pad.digit=x&mishaps.what=panic")
	for _, name := range []string{"inputs", "point", "pad", "mishaps"} {
		useFigure(tab, name).waitFor(".+")
	}
	for _, theme := range []string{"light", "dark"} {
		tab.Emulate("screen", theme)
		if found := tab.Violations(t); len(found) > 0 {
			t.Errorf("%s theme: %v", theme, found)
		}
	}
}

func testFailedDownload(t *testing.T, tab *browsertest.Tab, w *workplace) {
	bowl := useFigure(tab, "fig-bowl")
	rename := func(from, to string) {
		if err := os.Rename(w.path("site/lectern-assets/"+from), w.path("site/lectern-assets/"+to)); err != nil {
			t.Fatal(err)
		}
	}
	// The packed files go first, as WebKit keeps them through a reload once it has had them.
	for _, missing := range []string{"live/packed", "live/live.js", "live/chapters"} {
		tab.Do(`history.replaceState(null, "", location.pathname)`)
		tab.Reload()
		rename(missing, "away")
		bowl.press("input", browsertest.Home)
		tab.WaitFor(bowl.find("") + `.textContent.includes("The figure did not load")`)
		rename("away", missing)
		bowl.press("input", browsertest.End)
		bowl.waitFor(`rate 1\.2`)
		tab.WaitFor(`location.search.endsWith("1.2")`)
		tab.TakeProblems()
	}
}
