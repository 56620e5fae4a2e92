package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/source/words"
)

var exercises = []Exercise{{Label: "exr-a", Points: 4}, {Label: "exr-b", Points: 1}}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë": "Zoë", "20240123": "20240123", "Nan": "Nan", "s1-2": "s1-2",
		"=1+1": "'=1+1", "@a": "'@a", "-a": "'-a", "007": "'007", "1e5": "'1e5", "1-2": "'1-2", "a;=b": "a;'=b",
	} {
		if got := cellFor(name); got != want {
			t.Errorf("%q is written as %q, want %q", name, got, want)
		}
	}
}

func TestPageNames(t *testing.T) {
	students := []*Student{{Name: "Ada"}, {Name: "ada"}, {Name: "../x"}, {Name: "Con"}, {Name: ".."}}
	want := []string{"Ada.html", "ada-2.html", "_x.html", "_Con.html", "_.html"}
	if got := pageNames(students); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHandMarks(t *testing.T) {
	const header = "student,exercise,mark,comment\n"
	for text, want := range map[string]string{
		"\ufeff" + header + "Zoë,exr-a,2.5,\"a, \"\"b\"\"\"\r\nBob,exr-old,,\r\n,,,\r\n": `Zoë 0 2.5 a, "b"`,
		"sep=;\nMark;Student;Exercise;Room\n2,5;Zo\xeb;exr-a;7\n":                        "Zoë 0 2.5 ",
		"student\texercise\tmark\tcomment\nZoë\t\t\tWell done\n":                         "Zoë -1  Well done",
		header + "Zoë,exr-a,5\n":              "a.csv:2: the mark for exr-a must be a number from 0 to 4",
		header + "Zoë,exr-a,NaN\n":            "a.csv:2: the mark for exr-a must be a number",
		header + "Zoë,exr-a,2,5,good\n":       "a.csv:2: this row has more fields",
		header + "Zoë,exr-a,2,5\n":            "a.csv:2: the comment is only a number",
		header + "Zoë,exr-aa,1\n":             `a.csv:2: the chapter has no exercise "exr-aa"; did you mean exr-a?`,
		header + "Zoë,exr-a,1\nZoë,exr-a,2\n": "a.csv:3: line 2 has this student and exercise too",
		header + "Zoë,exr-a,1,\"open\n":       "a.csv:2: extraneous or missing",
		"Zoë,exr-a,1\n":                       "a.csv:1: the first row must name the columns",
	} {
		marks, faults := parseHandMarks("a.csv", []byte(text), exercises)
		got := faults.Error()
		if faults == nil && len(marks) == 1 {
			m := marks[0]
			got = fmt.Sprint(m.Student, " ", m.Exercise, " ", number(m.Mark), " ", m.Comment)
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestHandMarksMaySpellAccentsApart(t *testing.T) {
	const text = "student,exercise,mark\nZoe\u0308,exr-gro\u0308ße,1\n"
	marks, faults := parseHandMarks("a.csv", []byte(text), []Exercise{{Label: "exr-größe", Points: 1}})
	if faults != nil || len(marks) != 1 || marks[0].Student != "Zoë" || marks[0].Exercise != 0 {
		t.Errorf("got %+v and %v", marks, faults)
	}
}

func FuzzHandMarks(f *testing.F) {
	f.Add("student,exercise,mark,comment\nAda,exr-a,1,\"a\nb\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		marks, _ := parseHandMarks("a.csv", []byte(text), exercises)
		for _, m := range marks {
			if m.Mark != nil && !(0 <= *m.Mark && *m.Mark <= exercises[m.Exercise].Points) {
				t.Errorf("it gives the mark %v", *m.Mark)
			}
		}
	})
}

// TestMarkingAgain follows a folder through the things that an instructor does to it.
func TestMarkingAgain(t *testing.T) {
	dir := t.TempDir()
	read := func(name string) string {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return strings.ReplaceAll(string(data), "\r", "")
	}
	write := func(name, text string) { _ = os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666) }
	mark := func(answer string, names ...string) (notes string) {
		b := &Book{Words: words.New("en"), Exercises: exercises}
		for _, name := range names {
			b.Students = append(b.Students, &Student{Name: name, Entries: []Entry{{Mark: new(3.0)}, {Text: answer}}})
		}
		folder, openError := OpenFolder(dir)
		entered, readError := ReadHandMarks(dir, exercises)
		b.Enter(entered)
		err := errors.Join(openError, readError, folder.Write(b))
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range b.Students {
			notes += fmt.Sprint(s.Notes)
		}
		return notes + fmt.Sprint(b.Notes)
	}
	expect := func(got, want string) {
		t.Helper()
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}

	mark("first", "007", "Ada")
	expect(read(HandFile), "'007,exr-b,,\nAda,exr-b,,\n")
	entered := "student,exercise,mark,comment\n'007,exr-b,0.5,<b>\nAda,exr-a,4,\nAdda,exr-a,1,\n"
	write(HandFile, entered)
	expect(mark("first", "007", "Ada"), "no hand-in has this name; did you mean Ada?")
	expect(read(MarksFile), "\ufeffstudent,exr-a,exr-b,total\n'007,3,0.5,3.5\nAda,4,,4\nAdda,1,,1\n")
	expect(read("feedback/007.html"), "&lt;b&gt;")
	expect(read("feedback/007.html"), "--ink: light-dark(")
	for range 2 {
		expect(mark("second", "007", "Ada"), "the answer has changed since it was marked by hand")
	}

	write(MarksFile, "edited")
	expect(mark("first", "007", "Ada", "Bob"), "it had been edited")
	expect(read("marks-earlier-1.csv"), "edited")
	expect(mark("first", "007", "Ada"), "such as Bob, are not among these hand-ins")
	expect(read("marks-earlier-2.csv"), "Bob,3,,3")
	if read(HandFile) != entered || read("feedback/Bob.html") != "" {
		t.Error("the marks entered by hand have changed, or an old page is left")
	}
}
