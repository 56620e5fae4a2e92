package slides_test

import (
	"fmt"
	"testing"

	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
	"example.com/lectern/runner/internal/render/slides/slidestest"
)

func TestSlidersAndEditingFromTheDisk(t *testing.T) {
	browsertest.SkipIfShort(t)
	citest.Only(t)
	site, _ := sitetest.Build(t, sitetest.Write(t, testdata(t, "live.txtar")))
	browsertest.Once(t, func(t *testing.T, tab *browsertest.Tab) {
		slidestest.Inspect(t, tab, browsertest.FileURL(site)+"/slides/a.html")
		const body = `document.querySelector(".slide:not([data-off]) .slide-body")`
		sees := func(text string) {
			t.Helper()
			tab.WaitFor(fmt.Sprintf(`%s.innerText.includes(%q)`, body, text))
		}
		fits := func() {
			t.Helper()
			tab.WaitFor(body + ".scrollHeight <= " + body + ".clientHeight + 1")
		}

		tab.Press(browsertest.Home + browsertest.ArrowRight)
		tab.Click(".knobs [type=range]")
		tab.Press(browsertest.End + browsertest.ArrowLeft)
		sees("width 8, x 1")
		// The picture is scaled, and its middle is at about 0.
		tab.Drag(tab.Box(".handle").At(0.5, 0.5), tab.Box(".hands-on > div:not(.replaced) .picture").At(0.53, 0.3))
		tab.WaitFor(`/width 8, x -?0/.test(` + body + `.innerText)`)
		fits()
		tab.Expect("location.hash", "#a-slider")

		tab.Press(browsertest.PageDown)
		tab.Click(`[data-step="1"] .tools button`)
		tab.WaitFor(`document.activeElement.matches("textarea")`)
		tab.Chord(browsertest.Control, "a")
		tab.Press(`fmt.Println("so", 6 * 7)` + browsertest.ArrowLeft + browsertest.PageUp)
		tab.Chord(browsertest.Shift, browsertest.Enter)
		sees("so 42")
		fits()

		// A cell that is spread over two slides is edited whole, on either.
		tab.Press(browsertest.Escape + browsertest.PageDown)
		tab.Expect("location.hash", "#a-long-cell")
		tab.Click(`[data-step="2"] .tools button`)
		tab.WaitFor(`document.activeElement.value?.includes("total += 28")`)
		tab.Chord(browsertest.Control, browsertest.End)
		tab.Press("\nfmt.Println(-total)")
		tab.Chord(browsertest.Shift, browsertest.Enter)
		sees("-406")
		tab.WaitFor(`lectern.rectangleOf(document.querySelector('[data-step="2"] .result')).bottom < innerHeight`)

		tab.Click(".sheet > footer .slide-number")
		tab.Press(browsertest.Home + browsertest.ArrowRight)
		sees("width 8")

		// Saved edits come back on the same slides.
		tab.Press(browsertest.End)
		tab.Reload()
		tab.WaitFor(`document.querySelector('[data-step="2"] textarea')?.checkVisibility()`)
		tab.Expect(`document.querySelector(".slide-number").textContent`, "5 / 5")
	})
}
