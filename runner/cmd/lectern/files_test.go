package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// A fileStep is one thing that a cell does with files: its code, and its effect on a model of the folder.
type fileStep struct {
	code string
	play func(folder map[string]string) (printed string)
}

func randomFileStep(random *rand.Rand) fileStep {
	names := []string{"a.txt", "b.txt", "own.txt"}
	name, other := names[random.IntN(len(names))], names[random.IntN(len(names))]
	text := fmt.Sprint(random.IntN(3)) // so few that earlier states come back
	read := fileStep{
		code: fmt.Sprintf("func() { data, err := os.ReadFile(%q); fmt.Printf(\"(%%s %%t)\", data, err == nil) }()", name),
		play: func(folder map[string]string) string {
			content, exists := folder[name]
			return fmt.Sprintf("(%s %t)", content, exists)
		},
	}
	write := fileStep{
		code: fmt.Sprintf("os.WriteFile(%q, []byte(%q), 0o666)", name, text),
		play: func(folder map[string]string) string { folder[name] = text; return "" },
	}
	extend := fileStep{
		code: fmt.Sprintf("func() { f, _ := os.OpenFile(%q, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666); "+
			"f.WriteString(%q) }()", name, text),
		play: func(folder map[string]string) string { folder[name] += text; return "" },
	}
	remove := fileStep{
		code: fmt.Sprintf("fmt.Printf(\"(%%t)\", os.Remove(%q) == nil)", name),
		play: func(folder map[string]string) string {
			_, exists := folder[name]
			delete(folder, name)
			return fmt.Sprintf("(%t)", exists)
		},
	}
	rename := fileStep{
		code: fmt.Sprintf("os.Rename(%q, %q)", name, other),
		play: func(folder map[string]string) string {
			if content, exists := folder[name]; exists {
				delete(folder, name)
				folder[other] = content
			}
			return ""
		},
	}
	list := fileStep{
		code: `func() { names, _ := filepath.Glob("*.txt"); fmt.Printf("(%s)", names) }()`,
		play: func(folder map[string]string) string { return fmt.Sprintf("(%s)", slices.Sorted(maps.Keys(folder))) },
	}
	return []fileStep{read, read, write, write, write, extend, remove, rename, list}[random.IntN(9)]
}

// A fileChapter has a lesson, a solution, and more of the lesson.
type fileChapter [3][]fileStep

func randomFileChapter(random *rand.Rand) (c fileChapter) {
	for part := range c {
		for range random.IntN(3) {
			c[part] = append(c[part], randomFileStep(random))
		}
	}
	return c
}

func (c fileChapter) markdown() string {
	var code [3]string
	for part, steps := range c {
		code[part] = `fmt.Print("{")`
		for _, step := range steps {
			code[part] += "\n" + step.code
		}
		code[part] = "```go\n" + code[part] + "\nfmt.Print(\"}\")\n```"
	}
	return code[0] + "\n\n> [!SOLUTION]\n> " + strings.ReplaceAll(code[1], "\n", "\n> ") + "\n\n" + code[2] + "\n"
}

// play returns what each part prints in a plain run, in which a solution works on a copy of the folder.
func (c fileChapter) play(folder map[string]string, solved bool) (printed []string) {
	for part, steps := range c {
		used := folder
		if part == 1 && !solved {
			continue
		} else if part == 1 {
			used = maps.Clone(folder)
		}
		text := ""
		for _, step := range steps {
			text += step.play(used)
		}
		printed = append(printed, "{"+text+"}")
	}
	return printed
}

func TestChaptersThatShareFilesGiveWhatAPlainRunGives(t *testing.T) {
	skipIfShort(t)
	for seed := range *rounds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w, random := newWorkplace(t), rand.New(rand.NewPCG(seed, 1))
			w.write("chapters/own.txt", "own")
			chapters := []fileChapter{randomFileChapter(random), randomFileChapter(random), randomFileChapter(random)}
			compared := 0
			for round := range 8 {
				chapters[random.IntN(len(chapters))] = randomFileChapter(random)
				for i, c := range chapters {
					w.write(fmt.Sprintf("chapters/%d.md", i), c.markdown())
				}
				if random.IntN(6) == 0 {
					w.env = []string{"LECTERN_CACHE=" + t.TempDir()}
				}
				edition := []string{"student", "instructor"}[random.IntN(2)]
				build := w.command("lectern", "build", "-o", "site", "--edition", edition)
				build.Env = append(build.Env, "GOMAXPROCS="+[]string{"3", "3", "3", "1"}[random.IntN(4)])
				said, err := build.CombinedOutput()
				if err != nil && !strings.Contains(string(said), "which only the later chapter") {
					t.Fatalf("round %d: %s", round, said)
				} else if err != nil {
					continue
				}
				compared++
				folder := map[string]string{"own.txt": "own"}
				for i, c := range chapters {
					page, _ := os.ReadFile(w.path(fmt.Sprintf("site/%d.html", i)))
					got, want := printedOn(string(page)), c.play(folder, edition == "instructor")
					if !slices.Equal(got, want) {
						t.Fatalf("round %d, chapter %d: got %q, want %q\n%s\n%s", round, i, got, want, said, c.markdown())
					}
				}
			}
			if compared == 0 {
				t.Error("no build went well")
			}
		})
	}
}

// printedOn returns the outputs on a page.
func printedOn(page string) (outputs []string) {
	for _, after := range strings.Split(page, "<samp>")[1:] {
		output, _, _ := strings.Cut(after, "</samp>")
		outputs = append(outputs, output)
	}
	return outputs
}

// Each chapter waits for the other, through files outside the course, so they end only if they run at once.
func TestChaptersWithFilesOfTheirOwnRunAtOnce(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	w := newWorkplace(t)
	w.env = append(w.env, "GOMAXPROCS=2", "OUTSIDE="+t.TempDir())
	for name, other := range map[string]string{"a": "b", "b": "a"} {
		w.write("chapters/"+name+".md", "---\ntimeout: 2m\n---\n"+cell(fmt.Sprintf(`os.MkdirAll("out", 0o777)
os.WriteFile("out/%s", nil, 0o666)
outside := os.Getenv("OUTSIDE")
os.WriteFile(outside+"/%[1]s", nil, 0o666)
for _, err := os.Stat(outside + "/%s"); err != nil; _, err = os.Stat(outside + "/%[2]s") {
	time.Sleep(10 * time.Millisecond)
}`, name, other)))
	}
	w.run("lectern", "build")
	if files := readTree(w.path("chapters/out")); len(files) != 2 {
		t.Errorf("the chapters left %v", files)
	}
}

func TestAKillDuringASolutionLosesNothing(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	w := newWorkplace(t)
	w.write("chapters/model.txt", "mine")
	w.write("chapters/a.md", "[The model](model.txt)\n\n> [!SOLUTION]\n> ```go\n"+
		"> os.WriteFile(\"model.txt\", []byte(\"quokka\"), 0o666)\n> os.WriteFile(\"new.txt\", nil, 0o666)\n"+
		"> time.Sleep(time.Minute)\n> ```\n")
	build := w.command("lectern", "build", "--edition", "instructor")
	if err := build.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the solution has written", func() bool { return readTree(w.path("chapters"))["new.txt"] != nil })
	_ = build.Process.Kill() // the checks below fail if it had ended
	_ = build.Wait()

	said := w.run("lectern", "build")
	files := readTree(w.path("chapters"))
	if string(files["model.txt"]) != "mine" || len(files) != 2 || holderOf(w.path("site"), "quokka") != "" {
		t.Errorf("the folder has %q", files)
	}
	if !strings.Contains(said, "model.txt: a version of this file was left by a build that was killed") {
		t.Error("it said:", said)
	}
}

func TestWhatTheAuthorSavesDuringABuildStays(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	w, outside := newWorkplace(t), newWorkplace(t)
	w.env = append(w.env, "OUTSIDE="+outside.dir)
	w.write("chapters/sheet.txt", "original")
	w.write("chapters/a.md", quoted("[!SOLUTION]"+cell(`os.WriteFile("sheet.txt", nil, 0o666)`))+cell(`
outside := os.Getenv("OUTSIDE")
os.WriteFile(outside+"/ready", nil, 0o666)
for _, err := os.Stat(outside + "/go"); err != nil; _, err = os.Stat(outside + "/go") {
	time.Sleep(10 * time.Millisecond)
}`))
	build := w.command("lectern", "build", "--edition", "instructor")
	if err := build.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the exercise has ended", func() bool { return readTree(outside.dir)["ready"] != nil })
	w.write("chapters/sheet.txt", "edited")
	outside.write("go", "")
	if err := build.Wait(); err != nil {
		t.Fatal(err)
	}
	w.run("lectern", "build")
	if sheet := readTree(w.path("chapters"))["sheet.txt"]; string(sheet) != "edited" {
		t.Errorf("the file has %q", sheet)
	}
}
