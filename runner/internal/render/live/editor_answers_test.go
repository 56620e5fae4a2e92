package live_test

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"

	"example.com/lectern/runner/internal/source/answers"
)

// load has the reader choose a file with some text.
func (r reader) load(text string) {
	r.t.Helper()
	path := filepath.Join(r.t.TempDir(), "mine.md")
	writeFile(r.t, path, text)
	r.Upload(panel+" input", path)
}

func TestSolvingExercisesAndHandingThemIn(t *testing.T) {
	citest.Only(t)
	const (
		helper = "const two = 2 // ```"
		answer = "func double(n int) int { return two * n }"
		// All that could be taken for the file's own structure.
		words = "It overshoots.\n\n## Not {#exr-double}\n\n```go\nx\n```\n<b>&amp;</b>"
	)
	read(t, func(r reader) {
		r.push(taskCell, "Edit")
		r.WaitFor(`document.activeElement.value?.includes("not written yet")`)
		r.retype("func double(n int) int { return n * n }")
		r.sees("#exr-double .standing", "Not checked yet")
		r.run()
		r.sees("#exr-double .standing", "Checks passed: 1 of 2")
		r.sees(taskCell+" .checks .bad", "double(5)")

		r.push(taskCell, "Add a cell above")
		r.retype(helper)
		r.edit(taskCell, answer)
		r.run()
		r.sees("#exr-double .standing", "All checks pass")
		r.answer(words)
		r.Reload()
		r.holds(helper, answer, words)
		r.sees(panel, "2 of 2 done")
		r.isAccessible()

		r.push(panel, "Download my answers")
		name, file := r.Download()
		got := answers.Parse(string(file))
		if name != "steps-answers.md" || len(got) != 2 || len(got[0].Cells) != 2 {
			r.t.Fatalf("%s is\n%s", name, file)
		}
		cells := got[0].Cells
		if !cells[0].Helper || cells[1].Helper || strings.TrimSpace(cells[0].Code+cells[1].Code) != helper+"\n"+answer ||
			got[0].Label != "exr-double" || got[1].Label != "exr-why" || got[1].Text != words {
			r.t.Errorf("the file says %+v", got)
		}

		// On another computer, the reader has begun anew.
		r.Do("localStorage.clear()")
		r.Reload()
		r.answer("Other work.")
		r.load("\ufeff" + strings.ReplaceAll(string(file), "\n", "\r\n") + "## Lost {#exr-lost}\r\n")
		r.holds(helper, answer, words)
		r.sees(panel, "What you had before in Exercise 2 is kept below.")
		r.sees(panel, "no exercise of this chapter fits: Lost.")
		r.sees(".aside", "Other work.")
		r.isAccessible()
		r.push(".aside", "Put it back")
		r.holds(helper, answer, "Other work.")
		r.sees(".aside", "It overshoots.")

		r.load("Dear diary")
		r.sees(panel, "mine.md is not an answers file")
		r.holds(helper, answer, "Other work.")
	}, fromDisk, overHTTP)
}

func TestAnExerciseIsSolvedOnlyByTheAuthorsChecks(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		const checkCell = taskCell + " ~ .cell"
		r.edit(taskCell, solution)
		r.run()
		r.sees(panel, "1 of 2 done")
		r.edit(apartCell, "broken")
		r.push(taskCell, "Run")
		r.sees(taskCell+" .faults", "undefined: broken")
		r.sees(panel, "1 of 2 done")
		r.push(apartCell, "Reset")

		r.edit(taskCell, "func double(n string) string { return n }")
		r.sees(panel, "0 of 2 done")
		r.Expect(`document.body.innerText.includes("All checks pass")`, "false")
		r.run()
		r.sees("#exr-double .standing", "Has an error")
		r.push(taskCell, "Another cell, line 1")
		r.Expect("document.activeElement === "+element(checkCell+" textarea"), "true")
		r.retype(`show.Check(true, "easy")`)
		r.run()
		r.sees("#exr-double .standing", "You have changed its checks")
		r.sees(panel, "0 of 2 done")
	}, fromDisk)
}

func TestAnAnswerThatNeedsAChangedLessonIsNotDone(t *testing.T) {
	citest.Only(t)
	read(t, func(r reader) {
		r.push(apartCell, "Edit")
		r.push(apartCell, "Add a cell")
		r.retype("func sum(a, b int) int { return a + b }")
		r.edit(taskCell, "func double(n int) int { return sum(n, n) }")
		r.run()
		r.sees("#exr-double .standing", "Passes with your changes to the lesson")
		r.sees(panel, "0 of 2 done")

		r.edit(taskCell, solution)
		r.run()
		r.sees("#exr-double .standing", "All checks pass")
	}, fromDisk)
}
