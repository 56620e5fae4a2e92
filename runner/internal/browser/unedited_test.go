package browser_test

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/build"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/diag/textdiff"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/render/browsertest"
)

var everyTraining = flag.Bool("every-training", false, "run all the course's trainings in the browser, not a sample")

// trains matches the cells that may take long.
var trains = regexp.MustCompile(`(?i)(fit|train\w*)\(|epoch`)

// isSampledOut reports whether a step is left to its kept values, or out if it has none. From the digits on,
// that goes for all but the first training of a chapter.
func isSampledOut(page *build.Page, step int) bool {
	steps := page.Browser.Sheet.Steps
	isTraining := func(s sheet.Step) bool { return trains.MatchString(s.Text) && !strings.HasPrefix(s.Text, "func") }
	isLate := "07" <= page.Name && page.Name < "99"
	return !*everyTraining && isLate && isTraining(steps[step]) && slices.ContainsFunc(steps[:step], isTraining)
}

// compareWithPage runs the shown cells of a chapter's lesson in one program. Each must give what the build gave.
func compareWithPage(t *testing.T, tab *browsertest.Tab, site string, page *build.Page) {
	var shown []document.Shown
	data, err := os.ReadFile(filepath.Join(site, document.TranscriptPath(page.Name)))
	if err == nil {
		err = json.Unmarshal(data, &shown)
	}
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	want := map[string]string{}
	for _, s := range shown {
		step := page.Browser.Sheet.Steps[s.Step]
		isOnlyRead := step.Role == lower.Solution // a released solution cannot run beside its stub
		if step.Obstacle != nil && step.Obstacle.Kind == sheet.Hidden && step.Text != "" && !isOnlyRead {
			t.Errorf("%s: step %d is shown, but needs a hidden one", page.Name, s.Step)
		} else if step.Text != "" && step.Role == lower.Plain && !isSampledOut(page, s.Step) {
			ids = append(ids, strconv.Itoa(s.Step))
			want[strconv.Itoa(s.Step)] = s.Output
		}
	}
	if ids == nil {
		return
	}
	e := openEngine(tab, browsertest.FileURL(site)+"/", page.Name)
	ran := e.run(strings.Join(ids, " "))
	if len(ran.Faults) > 0 {
		t.Fatalf("%s: %s", page.Name, ran.transcript(""))
	}
	for _, id := range ids {
		got := strings.ReplaceAll(ran.transcript(id), "No such file", "no such file") // each system has its wording
		if diff := textdiff.Lines("page", want[id], "browser", got); diff != "" {
			t.Errorf("%s: step %s:\n%s", page.Name, id, diff)
		}
	}
}

func TestEachKindOfCellGivesWhatTheBuildGives(t *testing.T) {
	citest.Only(t)
	course := sitetest.Write(t, "-- course.yaml --\nlive: true\n")
	chapters, _ := filepath.Glob("../run/runs/testdata/*.md")
	for _, file := range append(chapters, "testdata/kinds.md") {
		text, err := os.ReadFile(file)
		if err == nil {
			err = os.WriteFile(filepath.Join(course, filepath.Base(file)), text, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	site, report := sitetest.Build(t, course)
	browsertest.Once(t, func(t *testing.T, tab *browsertest.Tab) {
		for _, page := range report.Pages {
			compareWithPage(t, tab, site, page)
		}
	})
}

func TestEveryShownCellOfTheCourseGivesThePagesOutput(t *testing.T) {
	citest.Only(t)
	site, report := sitetest.Build(t, "../../../chapters")
	tab := browsertest.Start(t)
	compared := 0
	for _, page := range report.Pages {
		if page.Browser != nil && page.Browser.Editable {
			compared++
			t.Run(page.Name, func(t *testing.T) { compareWithPage(t, tab, site, page) })
		}
	}
	if compared < 10 {
		t.Errorf("only %d chapters can be edited", compared)
	}
}
