package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

// A sample is a small course whose every part can be edited.
type sample struct {
	*workplace
	random   *rand.Rand
	chapters map[string]*sampleChapter
}

type sampleChapter struct{ title, prose, padding, code, solution int }

func newSample(t *testing.T, seed uint64) *sample {
	s := &sample{newWorkplace(t), rand.New(rand.NewPCG(seed, 0)), map[string]*sampleChapter{"a": {}, "part/b": {}}}
	s.write("go.mod", "module a.example/course\n\ngo 1.26\n")
	s.write("lib/lib.go", "package lib\n\nconst K = 0\n")
	s.write("chapters/linked.txt", "linked")
	s.save()
	return s
}

func (s *sample) save() {
	for name, c := range s.chapters {
		text := fmt.Sprintf("# Title %d\n\n%sProse %d, [a file](/linked.txt) and @sec-a.\n", c.title, bytes.Repeat([]byte("Line.\n\n"), c.padding), c.prose)
		if name == "a" {
			text += fmt.Sprintf("\n## Section %d {#sec-a}\n", c.title)
		}
		text += cell("//| source: a.example/course/lib.K") +
			cell(fmt.Sprintf("import \"a.example/course/lib\"\ndata, _ := os.ReadFile(\"data.txt\")\nfmt.Println(%d, lib.K, string(data))", c.code)) +
			cell("//| error: true\nundeclared") +
			fmt.Sprintf("\n> [!SOLUTION]\n> It is `{go} %d`.\n", c.solution)
		s.write("chapters/"+name+".md", text)
	}
}

// edit makes one change and says what it was.
func (s *sample) edit() string {
	name := slices.Sorted(maps.Keys(s.chapters))[s.random.IntN(len(s.chapters))]
	c, n := s.chapters[name], s.random.IntN(3) // so small that earlier states come back
	data := []string{"chapters/data.txt", "chapters/part/data.txt"}[n%2]
	edits := map[string]func(){
		"title":       func() { c.title = n },
		"prose":       func() { c.prose = n },
		"padding":     func() { c.padding = n },
		"code":        func() { c.code = n },
		"solution":    func() { c.solution = n },
		"data":        func() { s.write(data, fmt.Sprint(s.random.IntN(3))) },
		"no data":     func() { os.Remove(s.path(data)) },
		"package":     func() { s.write("lib/lib.go", fmt.Sprintf("package lib\n\nconst K = %d\n", n)) },
		"linked file": func() { s.write("chapters/linked.txt", fmt.Sprint(n)) },
		"settings":    func() { s.write("chapters/course.yaml", fmt.Sprintf("title: Course %d\n", n)) },
		"new chapter": func() { s.chapters["0"] = &sampleChapter{} },
		"no chapter":  func() { delete(s.chapters, "0"); os.Remove(s.path("chapters/0.md")) },
	}
	kind := slices.Sorted(maps.Keys(edits))[s.random.IntN(len(edits))]
	edits[kind]()
	s.save()
	return kind
}

func sameTree(t *testing.T, context string, got, want map[string][]byte) {
	t.Helper()
	for name := range maps.Keys(got) {
		if want[name] == nil && len(got[name]) > 0 {
			t.Fatalf("%s: %s should not be there", context, name)
		}
	}
	for name, data := range want {
		if !bytes.Equal(got[name], data) {
			t.Fatalf("%s: %s differs", context, name)
		}
	}
}

// The build from nothing is made from a copy in another folder, time zone and number of cores.
func TestAnIncrementalSiteEqualsOneBuiltFromNothing(t *testing.T) {
	skipIfShort(t)
	for seed := range *rounds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := newSample(t, seed)
			for step := range 12 {
				edits := []string{s.edit(), s.edit()}
				edition := []string{"student", "student", "instructor"}[s.random.IntN(3)]
				s.run("lectern", "build", "-o", "site", "--edition", edition)

				fresh := newWorkplace(t)
				fresh.env = append(fresh.env, "TZ=Asia/Tokyo", "GOMAXPROCS=1")
				for name, data := range readTree(s.dir) {
					if name[:4] != "site" {
						fresh.write(name, string(data))
					}
				}
				fresh.run("lectern", "build", fresh.path("chapters"), "-o", "out", "--edition", edition)
				sameTree(t, fmt.Sprint("step ", step, edits), readTree(s.path("site")), readTree(fresh.path("out")))
			}
		})
	}
}

func TestTwoBuildsAtOnce(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSample(t, 0)
	other := s.command("lectern", "build")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	s.run("lectern", "build")
	if err := other.Wait(); err != nil {
		t.Fatal(err)
	}
	s.run("lectern", "build", "--force", "-o", "alone")
	sameTree(t, "after two builds", readTree(s.path("site")), readTree(s.path("alone")))
}
