package grade

import (
	"io"
	"os"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/diag/progress"
	"example.com/lectern/runner/internal/run/store"
)

func TestTheLessonReadsWhatTheEarlierChaptersWrite(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles chapters")
	}
	t.Chdir(t.TempDir())
	t.Setenv("LECTERN_CACHE", t.TempDir())
	cache, err := store.Open()
	if err != nil {
		t.Fatal(err)
	}
	cell := func(code string) string { return "# Title\n\n```go\n" + code + "\n```\n" }
	writing := func(text string) string { return cell(`os.WriteFile("model.txt", []byte("` + text + `"), 0o666)`) }
	expect := func(want string) {
		t.Helper()
		options := Options{Chapter: "c/3.md", HandedIn: []string{"c/0"}, Progress: progress.New(io.Discard)}
		s, err := openSheet(t.Context(), options, cache)
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = s.run.Result.Outputs[0].Items[0].Text
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const inDoubt = "1.md may write if it is an earlier chapter"
	const student = `panic("this ran outside the sandbox")`
	write(t, "c/model.txt", "the author's")
	write(t, "c/0-ada.md", "## {#exr-why}\n"+cell(student))
	write(t, "c/0/bob.md", cell(student))
	write(t, "c/3.md", cell(`model, _ := os.ReadFile("model.txt"); fmt.Print("<", string(model), ">")`)+
		"\n> [!EXERCISE] Why\n> Why?\n")
	write(t, "c/4.md", writing("later"))
	expect("<the author's>")

	// A file that no list names runs only in a course, and only if that has no hand-ins in it.
	write(t, "c/1.md", writing("earlier"))
	write(t, "c/2.md", "---\ndraft: true\n---\n"+writing("a draft's"))
	expect(inDoubt)
	write(t, "c/course.yaml", "")
	expect(inDoubt)
	write(t, "c/course.yaml", "chapters: [1.md, 2.md, 3.md, 4.md]")
	expect("<earlier>")

	write(t, "c/course.yaml", "")
	write(t, "c/1.md", writing("edited"))
	for _, name := range []string{"c/0-ada.md", "c/0/bob.md"} {
		_ = os.Remove(name) // or else the chapter stays in doubt
	}
	expect("<edited>")
}
