package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/render/browsertest"
)

func testSlider(t *testing.T, tab *browsertest.Tab, root string) {
	bowl := useFigure(tab, "fig-bowl")
	slider := tab.Box(bowl.box + " input")
	if slices.ContainsFunc(tab.Requests(), func(address string) bool { return strings.Contains(address, "/live/") }) {
		t.Error("a page that is only read asked for", tab.Requests())
	}
	bowl.press("input", browsertest.ArrowRight)
	bowl.waitFor(`rate 0\.31`)
	tab.Drag(slider.At(0.3, 0.5), slider.At(0.6, 0.5), slider.At(1.1, 0.5))
	bowl.waitFor(`rate 1\.2`)
	tab.Expect(bowl.find(".latest img")+".naturalWidth > 100", "true")
	tab.WaitFor(`location.search === "?fig-bowl.learning+rate=1.2"`)

	tab.Reload()
	bowl.waitFor(`rate 1\.2`)
	tab.Expect(bowl.find("input")+".value", "1.2")
	bowl.click(".reset")
	tab.WaitFor(`location.search === ""`)
	tab.Expect(bowl.find("input")+".value + "+bowl.find(".first")+".checkVisibility()", "0.3true")

	tab.Open(root + "figures.html?fig-bowl.learning+rate=99&fig-bowl.gone=1&inputs.n=x&inputs.%3Cshape%3E=%3Cscript%3E")
	bowl.waitFor(`rate 1\.2`)
	useFigure(tab, "inputs").waitFor(`3 0\.1 round false 0`)
}

func testInputs(_ *testing.T, tab *browsertest.Tab, root string) {
	f := useFigure(tab, "inputs")
	f.press(control("n"), browsertest.End)
	f.press(control("size"), browsertest.Home)
	f.press("select", browsertest.ArrowDown)
	f.click(".press")
	f.press(".press", browsertest.Enter)
	f.click(control("more"))
	f.waitFor(`9 0\.001 a "b" & <c> true 2 part 0`)

	// The switch has brought a slider, whose end is the value of another.
	f.press(control("part"), browsertest.End)
	f.waitFor(`9 .* part 9`)
	f.press(control("n"), browsertest.ArrowLeft)
	f.waitFor(`8 .* part 8`)
	tab.Press(browsertest.ArrowLeft) // it has kept the focus
	f.waitFor(`7 .* part 7`)
	tab.WaitFor(`location.search.includes("part=7")`)
	tab.Reload()
	f.waitFor(`7 0\.001 a "b" & <c> true 2 part 7`)
	tab.Expect(f.find(control("part"))+".value", "7")

	// A value that only the run shows to be out of range is put right in the address too.
	tab.Open(root + "figures.html?inputs.more=true&inputs.n=4&inputs.part=9")
	f.waitFor(`4 .* part 4`)
	tab.WaitFor(`location.search.includes("part=4")`)
}

// tick returns where the point figure's picture has a value, going by the handle's own axes.
func tick(f figureUser, x, logY float64) browsertest.Point {
	axes := browsertest.Eval[[]float64](f.Tab,
		`["x", "y"].flatMap((name) => `+f.find(".handle")+`.dataset[name].split(" ").slice(2, 4).map(Number))`)
	picture := f.Box(f.box + " > :not(.replaced) > .picture")
	return picture.At(axes[0]+(axes[1]-axes[0])*(x+4)/8, axes[2]+(axes[3]-axes[2])*logY/3)
}

func testPoint(_ *testing.T, tab *browsertest.Tab, _ string) {
	f := useFigure(tab, "point")
	tab.Drag(tick(f, 2, 1), tick(f, 0, 1), tick(f, -3, 2))
	f.waitFor(`-3\.0 2\.0`)
	tab.Drag(tick(f, -3, 2), tick(f, 1, 3.1))
	f.waitFor(`1\.0 3\.0`)
	f.press(".handle", browsertest.ArrowRight+browsertest.ArrowRight)
	f.waitFor(`1\.2 3\.0`)
	tab.Do(f.find("input") + ".select()")
	f.press("input", "-2.5")
	f.waitFor(`-2\.5 3\.0`)

	// The first step's output arrives after the second step. The third must not start from where that output has the handle.
	tab.Do(fmt.Sprintf(`{
		const step = () => %s.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown", shiftKey: true, bubbles: true}));
		new MutationObserver((_, observer) => { observer.disconnect(); step() }).observe(%s, {childList: true});
		step();
		step();
	}`, f.find(".handle"), f.find(".latest")))
	f.waitFor(`-2\.5 2\.5`)

	// The browser's own dragging of a picture would take the pointer from the handle.
	tab.Expect(f.find(".latest img")+`.dispatchEvent(new Event("dragstart", {bubbles: true, cancelable: true}))`, "false")
}

func testPad(_ *testing.T, tab *browsertest.Tab, _ string) {
	f := useFigure(tab, "pad")
	paper := tab.Box(f.box + " .paper")
	tab.Drag(paper.At(0.52, 0.1), paper.At(0.52, 0.9))
	f.waitFor("true false false")
	tab.WaitFor(`location.search.startsWith("?pad.digit=")`)
	tab.Reload()
	f.waitFor("true false false")
	f.click(".clear")
	f.waitFor("false false false")
	f.press(".paper", " "+strings.Repeat(browsertest.ArrowRight, 8))
	f.waitFor("false false true")
}

func testTouch(_ *testing.T, tab *browsertest.Tab, _ string) {
	tab.Resize(375, 700)
	point, pad := useFigure(tab, "point"), useFigure(tab, "pad")
	tab.Touch(tick(point, 2, 1), tick(point, 0, 1.5), tick(point, -2, 2))
	point.waitFor(`-(1\.9|2\.[01]) 2\.0`)
	paper := tab.Box(pad.box + " .paper")
	tab.Touch(paper.At(0.1, 0.52), paper.At(0.3, 0.52), paper.At(0.5, 0.52))
	pad.waitFor("false true false")
	tab.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
}

func testFrames(t *testing.T, tab *browsertest.Tab, _ string) {
	f := useFigure(tab, "frames")
	f.click(".play")
	f.waitFor("before 5 of 5")
	f.choose("endless")
	f.waitFor(`before \d\d+ of endless`)
	f.click(".play")
	tab.WaitFor(f.find(".play") + `.textContent === "Play"`)
	const wait = "new Promise((resolve) => setTimeout(resolve, 300))"
	tab.Do(wait) // for the frame that was on its way
	paused := browsertest.Eval[string](tab, f.printed())
	tab.Do(wait)
	tab.Expect(f.printed(), paused)
	var frame int
	if _, err := fmt.Sscanf(paused, "before %d", &frame); err != nil {
		t.Fatal(err)
	}
	// It goes on where it was.
	tab.Do(fmt.Sprintf(`window.next = new Promise((resolve) =>
		new MutationObserver(() => resolve(%s)).observe(%s, {childList: true})), 0`, f.printed(), f.find(".latest")))
	f.click(".play")
	tab.Expect("next", fmt.Sprintf("before %d of endless", frame+1))
	f.choose("3")
	f.waitFor("before 3 of 3")
	tab.WaitFor(f.find(".play") + `.textContent === "Play"`)
}
