package course

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// inCourse makes the folder "c" the course. A file is "name", "name=content" or "name->target".
func inCourse(t *testing.T, files ...string) {
	t.Chdir(t.TempDir())
	for _, file := range append(files, "../outside.md") {
		name, content, _ := strings.Cut(file, "=")
		name, target, isLink := strings.Cut(name, "->")
		name = filepath.Join("c", name)
		err := os.MkdirAll(filepath.Dir(name), 0o755)
		if err == nil && isLink {
			err = os.Symlink(target, name)
		} else if err == nil {
			err = os.WriteFile(name, []byte(content), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestOpen(t *testing.T) {
	for _, test := range []struct {
		path  string
		files []string
		want  string
	}{
		{"c", []string{"10-b.md", "2-a.md", "index.md", "B.MD", "a.md", "a-2.md", "part/1.md", "part/index.md"}, "index 2-a 10-b a a-2 B part/index part/1"},
		{"c", []string{"a.md", ".b.md", "_c.md", "_d/e.md", "data/README.md", "out/.lectern-site", "out/f.md", "g.txt"}, "a"},
		{"c", []string{"README.md", "part/README.md", "part/a.md"}, "part/a part/README README"},
		{"c", []string{"a.md", "b.md->a.md", "up->.."}, "a b"},
		{"c", []string{"a.md", "b.md", "x.md", "index.md", "course.yaml=\uFEFFchapters:\r\n  - b.md\r\n  - ./a\r\n"}, "index b a"},
		{"c/b.md", []string{"a.md", "b.md", "course.yaml=chapters: [a.md]"}, "b"},
		{"c", []string{"a.md", "course.yaml=# nothing yet\n"}, "a"},
		{"c", []string{"a-2.md", "a.markdown", "index.Markdown"}, "index a a-2"},
		{"c", []string{"a.markdown", "index.markdown", "course.yaml=chapters: [a]"}, "index a"},
		{"c", []string{"a.md", "vendor/modules.txt", "vendor/x/b.md", "node_modules/c.md", "data/course.yaml"}, "a"},
		{"c", []string{"README.md", "chapters/a.md", "chapters/course.yaml"}, "a"},
		{"c", []string{"a.md", "b.md", "index.md", "course.yaml=appendices: [a.md]"}, "index b a"},
		{"c", []string{"p/10.md", "p/2.md", "p/z.md", "course.yaml=chapters: [p/z.md, p]"}, "p/z p/2 p/10"},
		{"c", []string{"a b.md", "b.md", "c.md", "SUMMARY.md=\uFEFF---\r\na: b\r\n---\r\n- 1. [B](b.md)\r\n\t- [A](./a%20b.md)"}, "b a b"},
		{"c", []string{"README.md", "book.toml", "src/a.md", "src/SUMMARY.md=[A](a.md)"}, "src/a"},
		{"c", []string{"a.md", "b.md", "SUMMARY.md=- All lines are straight, as [A](a.md) shows."}, "a b SUMMARY"},
		{"c", []string{"a.md", "b.md", "summary.md=- [A](a.md)"}, "a b summary"},
		{"c", []string{"a.md", "SUMMARY.md=- [A](a.md)\n\n- [B](b.md)"}, "c/SUMMARY.md:3: the chapter b.md does not exist"},
		{"c", []string{"a.md", "course.yaml=chapters:\n- part: P"}, "c/course.yaml:2: a part has a line"},
		{"c", []string{"hugo.toml", "content/a/index.md", "content/a/key.md", "content/b.md"}, "content/a/index content/b"},
		{"c", []string{"p/a.md", "p/_index.md=---\ncascade: {type: docs}\n---"}, "p/a"},
		{"c", []string{"p/q/a.md", "p/_index.md=---\ncascade:\n  draft: true\n---"}, "c/p/_index.md:3: Lectern follows no cascade"},
		{"c/content", []string{"content/a.md", "hugo.toml=[cascade.build]\nrender = 'never'"}, "c/hugo.toml:2: Lectern follows no"},
		{"c", []string{"a.md", "course.yaml=resource-path: [..]"}, "c/course.yaml:1: .. is no folder inside"},

		{"c", []string{"a.md", "a.markdown"}, "c/a.md: this chapter and c/a.markdown would be the same page: rename"},
		{"c", []string{"README.md", "part/a.md", "part/course.yaml"}, "c/part/course.yaml: these settings would be ignored"},
		{"c", []string{"notes.txt"}, "c: no chapters"},
		{"c/notes.txt", []string{"notes.txt"}, "c/notes.txt: a course is a folder or a Markdown file"},
		{"gone", nil, "gone: no such file or folder: name the course's folder"},
		{"c", []string{"a.md->../outside.md"}, "c/a.md: it leads out of the course"},
		{"c", []string{"a.md", "course.yaml=chapters: [../outside.md]"}, "c/course.yaml:1: the chapter ../outside.md: it leads out"},
		{"c", []string{"intro.md", "course.yaml=chapters:\n- intro.md\n- intor.md"}, "c/course.yaml:3: the chapter intor.md does not exist; did you mean intro.md?"},
		{"c", []string{"a.md", "course.yaml=chapters: [a.md, a]"}, "c/course.yaml:1: the chapter a.md is listed twice"},
		{"c", []string{"a.md", "course.yaml=\ntitel: x"}, `c/course.yaml:2: unknown setting "titel"; did you mean title?`},
		{"c", []string{"a.md", "course.yaml=macros:\n  w: \"\\boldsymbol w\""}, `c/course.yaml:2: in double quotes, YAML turns`},
		{"c", []string{"a.md", "course.yaml=language: English please"}, "c/course.yaml:1: language must be"},
		{"c", []string{"a.md", "course.yml"}, "c/course.yml: rename"},
		{"c", []string{"Index.md"}, "c/Index.md: this chapter's page would collide"},
		{"c", []string{"one-page.md"}, "c/one-page.md: the site uses the name"},
	} {
		inCourse(t, test.files...)
		c, faults := Open(filepath.FromSlash(test.path))
		if faults != nil {
			if !strings.Contains(test.want, ":") || !strings.HasPrefix(filepath.ToSlash(faults.Error()), filepath.ToSlash(test.want)) {
				t.Errorf("%v: got %v, want %s", test.files, faults, test.want)
			}
			continue
		}
		var names []string
		for _, e := range c.Entries {
			names = append(names, e.Name)
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%v: got %s, want %s", test.files, got, test.want)
		}
	}
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	c := &Course{Entries: []Entry{{Name: "A", File: "A.md"}, {Name: "a", File: "a.md"}}}
	if got := c.checkNames().Error(); !strings.HasPrefix(got, "a.md: this chapter and A.md would be the same page") {
		t.Errorf("got %q", got)
	}
}

func TestSettings(t *testing.T) {
	inCourse(t, "a.md", `course.yaml=title: 2027
author: [The staff, The students]
language: pt-br
macros:
  \R: \mathbb{R}
  norm: ['\|#1\|', 1]
`)
	c, faults := Open("c")
	want := &Course{
		Dir: "c", Title: "2027", Author: "The staff, The students", Language: "pt-BR",
		Macros: []Macro{{"R", `\mathbb{R}`}, {"norm", `\|#1\|`}}, Reading: Reading{Execute: DefaultExecute},
		Entries: []Entry{{Name: "a", File: filepath.Join("c", "a.md"), Found: true}},
	}
	if !reflect.DeepEqual(c, want) {
		t.Errorf("got %+v, %v", c, faults)
	}
}
