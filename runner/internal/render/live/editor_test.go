package live_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
)

const slowerRate = "rate := 0.125\nfunc step(x float64) float64 { return x - rate*2*x }\nfmt.Println(\"now\", step(8))"

func TestEditingACell(t *testing.T) {
	read(t, func(r reader) {
		for _, request := range r.Requests() {
			if strings.Contains(request, "/live/") || strings.Contains(request, "/cells/") {
				r.t.Error("a page that is only read loads", request)
			}
		}
		r.isAccessible()

		r.edit(rateCell, "rate := 0.125\nfmt.Println(speed)")
		r.run()
		r.sees(rateCell+" .faults", "undefined: speed")
		r.Expect(element(".wrong")+".textContent", "fmt.Println(speed)")
		r.isAccessible()
		r.push(rateCell, "Line 2")
		r.Expect("document.activeElement.value.slice(document.activeElement.selectionStart)", "speed)")

		r.retype(slowerRate)
		r.marked("0,1,2,3,4")
		r.run()
		r.sees(rateCell+" .result", "now 6")
		r.Expect(element(rateCell)+`.innerText.includes("one step from 8: 4")`, "false")
		r.marked("1,2,3,4")
		r.push(rateCell, "Update the other outputs")
		r.sees(foldedCell, "three steps: 3.375")
		r.marked("1,2,4")

		// The outputs are the page's again after a reload, and so outdated.
		r.Click(rateCell + " textarea")
		r.Reload()
		r.holds(slowerRate)
		r.marked("0,1,2,3,4")
		r.WaitFor("document.activeElement === " + element(rateCell+" textarea"))
		r.push(foldedCell, "Run")
		r.sees(foldedCell, "three steps: 3.375")

		r.push(rateCell, "Reset")
		r.marked("")
		r.sees(foldedCell, "three steps: 1")
		r.Expect("localStorage.length", "0")
		r.push(rateCell, "Undo")
		r.Expect(element(rateCell+" textarea")+".value", slowerRate)

		r.push(secretCell, "Edit")
		r.sees(secretCell, "needs code that is not published")
	}, diskAndInCIHTTP()...)
}

func TestEditingOnAPhone(t *testing.T) {
	keepsText(t, func(r reader) {
		r.Resize(375, 700)
		r.Touch(r.Box(taskCell+" .tools button").At(0.5, 0.5))
		r.retype("// " + strings.Repeat("long", 40) + "\nif true {")
		// A keyboard on the screen may name no key.
		r.Do(`document.activeElement.dispatchEvent(
			new InputEvent("beforeinput", {inputType: "insertLineBreak", cancelable: true}))`)
		r.Expect(`document.activeElement.value.endsWith("{\n\t")`, "true")
		r.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
		r.Expect(`new Set([...document.querySelectorAll(".editing > .tools > button")]
			.filter((b) => b.checkVisibility()).map((b) => b.offsetTop)).size`, "1")
	}, fromDisk)
}

func TestARunThatGoesWrongLeavesThePageWorking(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		const endless = "fmt.Println(\"begun\")\nfor {\n}"
		r.edit(apartCell, endless)
		r.push(apartCell, "Run")
		r.sees(apartCell+" .result", "begun")
		r.push(apartCell, "Stop")
		r.sees(apartCell, "Stopped.")
		r.Expect("document.activeElement.textContent", "Run")
		r.holds(endless)

		r.edit(apartCell, "for i := 0; ; i++ {\n\tfmt.Println(\"line\", i)\n}")
		r.run()
		r.sees(apartCell+" .faults", "MiB")
		r.sees(apartCell+" .result", "line 0")

		r.retype("var list []int\nfmt.Println(list[3])")
		r.run()
		r.sees(apartCell+" .faults", "index out of range")
		r.Expect(element(".wrong")+".textContent", "fmt.Println(list[3])")

		r.retype(`fmt.Println("<b>still", 1+1)`)
		r.run()
		r.sees(apartCell+" .result", "<b>still 2")
		r.Expect(`document.querySelectorAll(".wrong, .faults p").length`, "0")
	}, fromDisk)
}

func TestAddedCells(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		r.push(foldedCell, "Edit")
		r.push(foldedCell, "Add a cell")
		r.retype("mine := step(4)")
		r.push(addedCell, "Add a cell")
		r.retype("mine * 10")
		r.run()
		r.sees(".added + .added .result", "20")
		r.push(addedCell, "Add a cell")
		r.retype("mine++")
		r.Reload()
		r.holds("mine := step(4)", "mine++", "mine * 10")

		r.push(addedCell, "Remove")
		r.holds("mine++", "mine * 10")
		r.Press(browsertest.Enter) // Undo has the keyboard
		r.holds("mine := step(4)", "mine++", "mine * 10")
		r.push(".added:last-child", "Run")
		r.sees(".added:last-child .result", "30")
	}, fromDisk)
}

func TestAFailedDownloadCanBeTriedAgain(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		folder := filepath.Join(r.dir, "lectern-assets", "live")
		move := func(from, to string) {
			err := os.Rename(from, to)
			if err != nil {
				r.t.Fatal(err)
			}
		}
		move(folder, folder+"-away")
		r.push(apartCell, "Edit")
		r.sees(apartCell, "The editor could not be loaded.")
		move(folder+"-away", folder)

		move(filepath.Join(folder, "chapters"), folder+"-away")
		r.edit(rateCell, slowerRate)
		r.run()
		r.sees(rateCell+" .faults", "did not load")
		r.holds(slowerRate)
		// Without the engine, all that is below the edit may be outdated.
		r.marked("0,1,2,3,4,5,7")

		move(folder+"-away", filepath.Join(folder, "chapters"))
		part := largestFile(r.t, filepath.Join(folder, "packed"))
		move(part, part+"-away")
		writeFile(r.t, part, `lectern.received("AAAA");`)
		r.run()
		r.sees(rateCell+" .faults", "did not load")

		move(part+"-away", part)
		r.run()
		r.sees(rateCell+" .result", "now 6")
		r.marked("1,2,3,4")
		r.TakeProblems()
	}, overHTTP)
}

// largestFile returns the path of the first of the largest files in a folder. Of a site's, that is a part of a tool.
func largestFile(t *testing.T, folder string) (path string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	most := int64(-1)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			t.Fatal(err)
		}
		if info.Size() > most {
			most, path = info.Size(), filepath.Join(folder, entry.Name())
		}
	}
	return path
}

func TestTheOnePageEditionLeadsToTheChapterAndPrintHasNoButtons(t *testing.T) {
	keepsText(t, func(r reader) {
		r.Open(r.root + "one-page.html")
		r.push(apartCell, "Edit")
		r.WaitFor(`location.href.endsWith("/steps.html") && document.activeElement.matches("textarea")`)
		r.retype("fmt.Println(99)")
		r.answer("In words.")
		r.Emulate("print", "light")
		r.Expect(`[...document.querySelectorAll("main :is(button, textarea)")].some((e) => e.checkVisibility())`, "false")
		r.sees(apartCell, "fmt.Println(99)")
	}, fromDisk)
}

func TestEditingOnASlide(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		r.Open(r.root + "slides/steps.html#the-rate")
		r.edit(rateCell, slowerRate)
		r.Press(" " + browsertest.ArrowLeft + browsertest.Delete)
		r.run()
		r.sees(rateCell+" .result", "now 6")
		r.Expect("location.hash", "#the-rate")
		r.Open(r.root + "steps.html")
		r.holds(slowerRate)
	}, overHTTP)
}
