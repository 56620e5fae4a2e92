// Package slidestest inspects a deck in a browser as its audience would see it.
// It shares no code with the deck's script.
package slidestest

import (
	_ "embed"
	"fmt"
	"testing"

	"example.com/lectern/runner/internal/render/browsertest"
)

//go:embed inspect.js
var inspect string

// A Slide is what the audience sees of one.
type Slide struct {
	Address string
	Text    string // below the heading, with single spaces
}

// Open loads a deck, and waits until it has started.
func Open(tab *browsertest.Tab, address string) {
	tab.Open(address)
	tab.WaitFor(`document.querySelector(".slide-number")?.textContent`)
}

// Inspect goes through every slide of a deck, at 16:9 and at 4:3, and returns them. The test fails if
// anything overflows, overlaps, is too small to read or is on no slide, or if the two have different slides.
func Inspect(t *testing.T, tab *browsertest.Tab, address string) []Slide {
	t.Helper()
	type report struct {
		Slides []Slide
		Faults []string
	}
	var reports []report
	Open(tab, address)
	for _, size := range [][2]int{{1280, 720}, {1024, 768}} {
		tab.Resize(size[0], size[1])
		tab.WaitFor(`Math.abs(document.querySelector(".sheet").getBoundingClientRect().width - innerWidth) < 1`)
		script := fmt.Sprintf("%s\ninspectDeck(%t)", inspect, tab.Browser == browsertest.WebKit)
		found := browsertest.Eval[report](tab, script)
		for _, fault := range found.Faults {
			t.Errorf("%s at %v: %s", address, size, fault)
		}
		reports = append(reports, found)
	}
	if len(reports[0].Slides) != len(reports[1].Slides) {
		t.Errorf("%s has %d slides at 16:9, and %d at 4:3", address, len(reports[0].Slides), len(reports[1].Slides))
	}
	return reports[0].Slides
}
