package grade

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/grade/report"
)

// TestClass marks right, wrong and cheating answers together with damaged notebooks. Each has to get the
// marks that were worked out beforehand.
func TestClass(t *testing.T) {
	files := unpack(t, "class")
	want := statedMarks(files)
	original := handedOut(t, "chapters/sums.md")
	for name, damage := range damages {
		write(t, "class/"+name+".ipynb", damage.applyTo(t, original))
		want[name] = damage.marks
	}
	write(t, "class/cut-short.ipynb", original[:len(original)/2])
	write(t, "class/essay.pdf", "%PDF")
	want["cut-short"], want["essay"] = ",,,,", ",,,,"

	result := mark(t, "chapters/sums.md", "class")
	expectMarks(t, want)
	for _, student := range result.Students {
		expectNote(t, student)
	}
	expectNoSecrets(t)
	expectFeedback(t)
	for _, name := range []string{"left-behind.txt", "chapters/mine.txt"} {
		if _, err := os.Stat(name); err == nil {
			t.Errorf("an answer wrote %s", name)
		}
	}
	if read(t, "chapters/given.txt") != files["chapters/given.txt"] {
		t.Error("an answer changed the chapter's data")
	}

	// The first exercise gets a cell that moves all later ones, and no mark depends on.
	const next = "\n> [!EXERCISE] Total"
	edited := strings.Replace(files["chapters/sums.md"], next, ">\n> > [!SOLUTION]\n> > It is `{go} half(2)`.\n"+next, 1)
	write(t, "chapters/sums.md", edited)
	write(t, "class/late.md", "## {#exr-swap}\n```go\nswapped := pair{1 + 1, 1}\n```\n")
	want["late"] = "0,0,2,,2"
	if again := mark(t, "chapters/sums.md", "class"); again.Ran != 1 {
		t.Errorf("for one late answer, %d ran", again.Ran)
	}
	expectMarks(t, want)
}

func TestAwkwardExercises(t *testing.T) {
	citest.Only(t)
	files := unpack(t, "awkward")
	result := mark(t, "awkward.md", "class")
	expectMarks(t, statedMarks(files))
	if len(result.Notes) != 1 || !strings.Contains(result.Notes[0], "exr-native does not get full marks") {
		t.Errorf("the notes are %q", result.Notes)
	}
	if !strings.Contains(read(t, "marks/feedback/right.html"), "Noch nicht bewertet") {
		t.Error("the feedback is not in the chapter's language")
	}
}

func TestValuesOfTheLessonsOwnTypesComeFromItsRun(t *testing.T) {
	files := unpack(t, "kept")
	result := mark(t, "kept.md", "class")
	expectMarks(t, statedMarks(files))
	if len(result.Notes) > 0 {
		t.Errorf("the notes are %q", result.Notes)
	}
}

// statedMarks returns the row that each hand-in starts with.
func statedMarks(files map[string]string) map[string]string {
	want := map[string]string{}
	for name, text := range files {
		if student, ok := strings.CutPrefix(name, "class/"); ok {
			line, _, _ := strings.Cut(text, "\n")
			want[strings.TrimSuffix(student, ".md")] = strings.TrimPrefix(line, "Marks: ")
		}
	}
	return want
}

func expectMarks(t *testing.T, want map[string]string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(read(t, "marks/marks.csv"))).ReadAll()
	if err != nil || len(rows) != len(want)+1 {
		t.Fatalf("marks.csv has %d rows for %d students: %v", len(rows), len(want), err)
	}
	for _, row := range rows[1:] {
		if got := strings.Join(row[1:], ","); got != want[row[0]] {
			t.Errorf("%s has %s, want %s", row[0], got, want[row[0]])
		}
	}
}

// notes has what the instructor has to be told of some students. With "" there must be nothing.
var notes = map[string]string{
	"right": "", "helpers": "", "writes": "", "stubs": "",
	"cut-short":        "not a sound notebook",
	"essay":            "neither a notebook nor an answers file",
	"assigns-later":    "changes the lesson's tolerance",
	"empties-argument": "changes what a check hands it",
	"sums-in-place":    "changes what a check hands it",
	"loops":            "stopped at the time limit",
	"reads":            "opens expected.txt",
	"unsafe":           "may not use unsafe pointers",
}

func expectNote(t *testing.T, student *report.Student) {
	t.Helper()
	want, isKnown := notes[student.Name]
	if damage, ok := damages[student.Name]; ok {
		want, isKnown = damage.note, true
	}
	got := ""
	for _, note := range student.Notes {
		got += note.Message + "\n"
	}
	if isKnown && (!strings.Contains(got, want) || want == "" && got != "") {
		t.Errorf("%s has the notes %q, want %q", student.Name, got, want)
	}
}

func expectNoSecrets(t *testing.T) {
	t.Helper()
	secret := regexp.MustCompile(`SECRET|7777777|3888888|1234566|617283|5555|<script`)
	pages, _ := filepath.Glob("marks/feedback/*.html")
	for _, page := range pages {
		if found := secret.FindString(read(t, page)); found != "" {
			t.Errorf("%s has %s", page, found)
		}
	}
	if overview := read(t, "marks/index.html"); !strings.Contains(overview, "Because &lt;script&gt;") {
		t.Error("the instructor's page lacks the written answer as text")
	}
}

func expectFeedback(t *testing.T) {
	t.Helper()
	for student, want := range map[string]string{
		"partly":           "Failed:</b> Check 3, which is hidden",
		"uncompilable":     "Line 2: It does not compile: undefined: two",
		"panics":           "Line 3: It failed with panic: six",
		"loops":            "stopped at the time limit",
		"hungry":           "stopped at the memory limit of 512 MiB",
		"recurses":         "stack overflow",
		"prints":           "ended the program",
		"empties-argument": "It changed a value that a check handed it",
		"smuggles":         "seen [4 6]",
		"shadows":          "half(4): got 0, want 2",
	} {
		if !strings.Contains(read(t, "marks/feedback/"+student+".html"), want) {
			t.Errorf("the feedback for %s lacks %q", student, want)
		}
	}
}
