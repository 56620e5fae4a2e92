package live_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/render/browsertest"
)

func TestWorkSurvivesANewEdition(t *testing.T) {
	keepsText(t, func(r reader) {
		r.edit(rateCell, slowerRate)
		r.push(rateCell, "Add a cell")
		r.retype("// added")
		r.edit(foldedCell, "// of a cell that will go")
		r.edit(apartCell, "// of a cell that will move")
		r.edit(taskCell, solution)
		r.answer("In words.")

		r.update(secondEdition)
		r.Reload()
		r.holds("// of a cell that will move", slowerRate, "// added", "In words.", solution)
		r.Expect(`document.querySelectorAll(".new-version").length`, "2")
		r.sees(".aside-notice", "set aside")
		r.sees(".aside", "// of a cell that will go")
		r.isAccessible()

		// What is set aside returns with its cell.
		r.update(firstEdition)
		r.Reload()
		r.holds(slowerRate, "// added", "// of a cell that will go", "// of a cell that will move", solution, "In words.")

		r.update(secondEdition)
		r.Reload()
		r.push(".aside", "Discard")
		r.push(panel, "Undo")
		r.push(".aside", "Make it a cell")
		r.WaitFor(`document.activeElement.value === "// of a cell that will go"`)
		r.Expect(element(".aside")+".children.length", "0")
	}, fromDisk, overHTTP)
}

const (
	stepsData    = "lectern-assets/cells/steps.js"
	editableList = "lectern-assets/editable.js"
)

// copyChapter gives the site a copy of its chapter, called "later".
func (r reader) copyChapter() {
	r.rewrite("steps.html", "later.html", `data-chapter="steps"`, `data-chapter="later"`)
	r.rewrite(stepsData, "lectern-assets/cells/later.js", `"name":"steps"`, `"name":"later"`)
	r.rewrite("lectern-assets/live/chapters/steps.js", "lectern-assets/live/chapters/later.js", "void", "void")
}

func TestWorkFollowsARenamedChapter(t *testing.T) {
	keepsText(t, func(r reader) {
		r.edit(apartCell, "// mine")
		r.copyChapter()
		r.rewrite(editableList, editableList, `"steps"`, `"later"`)
		r.Open(r.root + "later.html")
		r.holds("// mine")
	}, overHTTP)
}

func TestAChapterThatFailsToLoadKeepsItsWork(t *testing.T) {
	keepsText(t, func(r reader) {
		r.edit(apartCell, "// mine")
		r.copyChapter()
		r.rewrite(editableList, editableList, `"steps"`, `"steps","later"`)
		for _, file := range []string{stepsData, editableList} {
			r.rewrite(file, file, "lectern.received", "void")
			r.Open(r.root + "later.html")
			asked := `performance.getEntriesByType("resource").some(({name}) => name.includes(` + js(file) + `))`
			r.WaitFor(asked + " && !" + element(`script[src*="`+file+`"]`))
			r.holds()
			r.Expect(element(".aside-notice")+".hidden", "true")
			r.rewrite(file, file, "void", "lectern.received")
		}
		r.Open(r.root + "steps.html")
		r.holds("// mine")
	}, overHTTP)
}

func TestAPageOfAnEarlierEditionAsksToBeReloaded(t *testing.T) {
	keepsText(t, func(r reader) {
		r.update(secondEdition)
		r.push(apartCell, "Edit")
		r.sees(apartCell, "reload the page")
		r.holds()
	}, overHTTP)
}

func TestCoursesDoNotSeeEachOthersWork(t *testing.T) {
	keepsText(t, func(r reader) {
		r.edit(apartCell, "// mine")
		// The same course, with the same title, in a folder within the first.
		other := r
		other.dir = filepath.Join(r.dir, "other")
		other.update(firstEdition)
		r.Open(r.root + "other/steps.html")
		r.push(apartCell, "Edit")
		r.holds(`fmt.Println("apart:", 6*7)`)
		r.Expect(element(".aside-notice")+".hidden", "true")

		// Another title at the first one's address. As in a build, the changed data has another version.
		r.rewrite(stepsData, stepsData, `"course":"Descent"`, `"course":"Ascent"`)
		r.rewrite(stepsData, stepsData, `"version":"`, `"version":"new`)
		r.rewrite("steps.html", "steps.html", `data-version="`, `data-version="new`)
		r.Open(r.root + "steps.html")
		r.sees(panel, "a course called “Descent”")
		r.holds()
		r.push(panel, "Yes, use that work here")
		r.holds("// mine")
	}, fromDisk)
}

func TestTwoTabsLoseNothing(t *testing.T) {
	keepsText(t, func(r reader) {
		r.edit(apartCell, "// first")
		// A frame shares the page's storage as a tab does.
		r.Do(`document.body.append(Object.assign(document.createElement("iframe"), {src: location.href}))`)
		const theirs = `frames[0].document.querySelector("textarea")`
		r.WaitFor(theirs + `?.value === "// first"`)
		typeThere := func(text string) string {
			return theirs + ".value = " + js(text) + ";" + theirs + `.dispatchEvent(new Event("input"));`
		}
		r.Do(typeThere("// second"))
		r.holds("// second")

		// Both write before either has heard of the other.
		r.Do(typeThere("// theirs") + `const ours = document.querySelector("textarea");
			ours.value = "// ours"; ours.dispatchEvent(new Event("input"))`)
		r.WaitFor(theirs + `.value === "// ours"`)
		r.Reload()
		r.holds("// ours")
		r.sees(".aside", "// theirs")
	}, overHTTP)
}

func TestFullOrForbiddenStorageIsTold(t *testing.T) {
	keepsText(t, func(r reader) {
		r.Do(`for (let size = 1 << 24, n = 0; size >= 1; n++) {
			try { localStorage.setItem("filler" + n, "x".repeat(size)) } catch { size >>= 1 }
		}`)
		r.edit(taskCell, solution)
		r.sees(taskCell, "Not saved")
		r.push(panel, "Download my answers")
		_, file := r.Download()
		if !strings.Contains(string(file), solution) {
			r.t.Errorf("the answers are\n%s", file)
		}
		// Once there is room, the next keystroke anywhere saves all.
		r.Do("localStorage.clear()")
		r.answer("In words.")
		r.Expect(`document.body.innerText.includes("Not saved")`, "false")
		r.Reload()
		r.holds(solution, "In words.")

		const forbid = `<script>for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name,
			{get() { throw new DOMException("forbidden", "SecurityError") }})</script><title>`
		r.rewrite("steps.html", "forbidden.html", "<title>", forbid)
		r.Open(r.root + "forbidden.html")
		r.edit(apartCell, "// mine")
		r.sees(apartCell, "Not saved")
		r.holds("// mine")
		r.push(apartCell, "Reset") // or the browser would ask before it leaves
	}, fromDisk)
}

// The example in the docs stands for what readers' browsers hold. It must never need changing.
func TestTheDocumentedFormatIsRead(t *testing.T) {
	manual := readFile(t, "../../../../docs/saved-work.md")
	example := regexp.MustCompile("(?s)```json\n(.*?)```").FindStringSubmatch(manual)
	keepsText(t, func(r reader) {
		others := map[string]string{"damaged": `{"format": 1, "te`, "later": `{"format": 2}`, "empty": "null"}
		r.Do(`const prefix = "lectern-work " + new URL(".", location) + " - ";
			localStorage.setItem(prefix + "1x9k2m4q7c0ab", ` + js(example[1]) + `);
			for (const [id, value] of Object.entries(` + js(others) + `)) localStorage.setItem(prefix + id, value)`)
		r.Reload()
		r.holds(`fmt.Println("apart:", 6*8)`)
		r.Expect(element(".new-version"), "null")
		r.Click(apartCell + " textarea")
		r.Press(browsertest.Backspace)
		r.Expect("localStorage.length", "4")
		r.Expect(`JSON.parse(localStorage.getItem(Object.keys(localStorage).sort()[0])).anchor.sum`, "87ec2dd675")
	}, fromDisk)
}
