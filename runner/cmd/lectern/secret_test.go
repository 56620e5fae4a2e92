package main

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
)

func quoted(markdown string) string {
	return "\n> " + strings.ReplaceAll(strings.TrimSpace(markdown), "\n", "\n> ") + "\n"
}

func task(name, solution string) string {
	return cell("func " + name + "() string {\n// BEGIN SOLUTION\n" + solution + "\n// END SOLUTION\n}")
}

// hidingPlaces are the parts of a chapter that hide something. In each, SECRET stands for its secret.
// The files that they use are in hiddenFiles.
var hidingPlaces = map[string]string{
	"comment":  "\n<!-- SECRET -->\n",
	"solution": quoted("[!SOLUTION]\nSECRET[^n] [key](key.txt)\n\n[^n]: SECRET\n" + cell(`"SECRET"`)),
	"marked":   quoted("[!EXERCISE]\n" + task("marked", `return "SECRET"`) + cell(`show.Check(marked() != "", "some")`)),
	"stub": quoted("[!EXERCISE]\n" + cell("// BEGIN SOLUTION\ntype SECRET struct{ SECRET int }\nanswer := []SECRET{{}}\n// END SOLUTION") +
		cell(`show.Check(len(answer) == 1, "one")`)),
	"hiddenTests": quoted("[!EXERCISE]\n" + task("tested", `return "a"`) + cell("show.Check(tested() != \"\", \"some\")\n"+
		"// BEGIN HIDDEN TESTS\nshow.Check(tested() != \"SECRET\", \"SECRET\")\n// END HIDDEN TESTS")),
	"hiddenCheck": quoted("[!EXERCISE]\n" + task("checked", `return "a"`) +
		cell("//| include: false\nshow.Check(checked() != \"SECRET\", \"SECRET\")")),
	"writes": cell(`func store(name, text string) { os.WriteFile(name, []byte(text), 0o666) }`) +
		quoted("[!EXERCISE]\n"+task("stored", "store(\"model.txt\", \"SECRET\")\nstore(\"new.txt\", \"SECRET\")\nreturn \"\"")+
			cell("stored()\nos.ReadFile(\"new.txt\")\nshow.Check(true, \"done\")")),
	"echo":            cell("//| echo: false\nmarks, _ := os.ReadFile(\"marks.csv\")\nlen(marks) + len(\"SECRET\")"),
	"include":         cell("//| include: false\nkey := \"SECRET\"\nfmt.Println(key)") + cell("len(key)"),
	"function":        cell("//| include: false\nfunc load() int { b, _ := os.ReadFile(\"marks.csv\"); return len(b) }") + cell("load()"),
	"value":           "\nIt has `{go} len(\"SECRET\")` letters.\n",
	"hiddenPackage":   cell("//| echo: false\nimport \"a.example/course/private\"\nlen(private.Key) + len(private.Data)"),
	"markedPackage":   cell("import \"a.example/course/lib\"\nlib.Open") + cell("//| source: a.example/course/lib.Solve"),
	"listing":         "\n```python\n# BEGIN SOLUTION\nSECRET\n# END SOLUTION\n```\n",
	"markedForSlides": "\n<!-- slides: show -->\n" + quoted("[!SOLUTION]\nSECRET\n\n<!-- slides: notes -->\nSECRET"),
	"linked":          "\n[Start](start.py)\n",
}

var hiddenFiles = map[string]string{
	"chapters/key.txt":   "SECRET",
	"chapters/marks.csv": "SECRET",
	"chapters/early.txt": "SECRET",
	"chapters/start.py":  "# BEGIN SOLUTION\nSECRET\n# END SOLUTION\n",
	"private/private.go": "package private\n\nimport \"os\"\n\nconst Key = \"SECRET\"\n\nvar Data, _ = os.ReadFile(\"early.txt\")\n",
	"lib/lib.go": "package lib\n\nconst Open = 1\n\nfunc Solve() string {\n" +
		"// BEGIN SOLUTION\nreturn \"SECRET\"\n// END SOLUTION\n}\n",
}

var (
	plantedSecret = regexp.MustCompile(`Planted\w+`)
	encoded       = regexp.MustCompile(`[A-Za-z0-9+/]{40,}`)
)

// secretsIn looks in every name and file, in archives and in base64.
func secretsIn(dir string) (found []string) {
	for name, data := range unpackedTree(dir) {
		data = bytes.Clone(data)
		for _, text := range encoded.FindAll(data, -1) {
			decoded, _ := base64.StdEncoding.AppendDecode(nil, text[:len(text)/4*4])
			data = append(data, decoded...)
		}
		for _, secret := range plantedSecret.FindAllString(name+string(data), -1) {
			found = append(found, secret+" in "+name)
		}
	}
	return found
}

// A plantedCourse has a secret in every kind of hidden place.
type plantedCourse struct {
	*workplace
	places []string // those that the chapter has now
	draft  bool     // the last chapter is one
}

func (c *plantedCourse) save() {
	text := "# A\n" + cell(`fmt.Println("open")`)
	for _, name := range c.places {
		text += "\nWords.\n" + cell("1") + strings.ReplaceAll(hidingPlaces[name], "SECRET", "Planted"+name)
	}
	c.write("chapters/a.md", text)
	c.write("chapters/c.md", "[The model](model.txt)\n"+cell("model, _ := os.ReadFile(\"model.txt\")\nstring(model)"))
	draft := "# Released\n"
	if c.draft {
		draft = "---\ndraft: true\n---\n# PlantedDraft\n" + cell(`os.WriteFile("model.txt", []byte("PlantedDraftFile"), 0o666)`)
	}
	c.write("chapters/b.md", draft)
}

// openInJupyter saves each notebook as Jupyter does: changed, and with a checkpoint.
func (c *plantedCourse) openInJupyter() {
	for _, name := range []string{"a", "b"} {
		data, err := os.ReadFile(c.path("site/notebooks/" + name + ".ipynb"))
		if err == nil {
			c.write("site/notebooks/"+name+".ipynb", string(data)+" ")
			c.write("site/notebooks/.ipynb_checkpoints/"+name+"-checkpoint.ipynb", string(data))
		}
	}
}

func TestNoPlantedSecretReachesStudents(t *testing.T) {
	skipIfShort(t)
	all := slices.Sorted(maps.Keys(hidingPlaces))
	for seed := range *rounds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 2))
			c := &plantedCourse{newWorkplace(t), slices.Clone(all), true}
			c.write("go.mod", "module a.example/course\n\ngo 1.26\n")
			c.write("chapters/model.txt", "mine")
			c.write("chapters/course.yaml", "slides: true\n")
			for name, text := range hiddenFiles {
				c.write(name, strings.ReplaceAll(text, "SECRET", "PlantedFile"))
			}
			c.save()
			c.run("lectern", "build", "--edition", "instructor", "-o", "site")
			known := fmt.Sprint(secretsIn(c.path("site")))
			for _, name := range []string{"solution", "marked", "hiddenTests", "hiddenCheck", "File", "Draft"} {
				if !strings.Contains(known, "Planted"+name) {
					t.Fatalf("the search does not find %s even in the instructor's edition", name)
				}
			}
			if page, _ := os.ReadFile(c.path("site/a.html")); !strings.Contains(string(page), "PlantedhiddenCheck") {
				t.Error("the instructor's page lacks the hidden check")
			}
			if deck, _ := os.ReadFile(c.path("site/slides/a.html")); !strings.Contains(string(deck), "Plantedsolution") {
				t.Error("the instructor's slides lack the solution")
			}
			if seed == 0 {
				t.Run("pdf", c.checkPDFs)
			}
			for round := range 6 {
				for range random.IntN(4) {
					c.act(random, all)
				}
				c.run("lectern", "build")
				if found := secretsIn(c.path("site")); found != nil {
					t.Fatalf("round %d, with %v: %v", round, c.places, found)
				}
			}
		})
	}
}

// checkPDFs prints both editions to one file, and looks in all that poppler finds in it.
func (c *plantedCourse) checkPDFs(t *testing.T) {
	citest.Only(t)
	needPrinting(t)
	secrets := func(edition string) []string {
		c.run("lectern", "pdf", "--edition", edition, "-o", "course.pdf")
		text := c.run("pdftotext", "course.pdf", "-") + c.run("pdfinfo", "-struct-text", "course.pdf") +
			c.run("pdftohtml", "-xml", "-stdout", "-i", "course.pdf") + c.run("pdfinfo", "-dests", "course.pdf")
		return plantedSecret.FindAllString(text, -1)
	}
	known := secrets("instructor")
	for _, name := range []string{"solution", "marked", "hiddenCheck", "Draft"} {
		if !slices.Contains(known, "Planted"+name) {
			t.Errorf("the instructor's PDF lacks %s", name)
		}
	}
	if found := secrets("student"); found != nil {
		t.Errorf("the student's PDF has %v", found)
	}
}

// act does one of the things that an instructor does between two builds for students.
func (c *plantedCourse) act(random *rand.Rand, all []string) {
	switch random.IntN(6) {
	case 0:
		c.run("lectern", "check")
	case 1:
		c.run("lectern", "build", "--edition", "instructor")
	case 2:
		c.run("lectern", "build", "--edition", "instructor", "-o", "site")
		c.openInJupyter()
	case 3:
		c.draft = !c.draft
	default:
		c.places = nil
		for _, i := range random.Perm(len(all))[random.IntN(5):] {
			c.places = append(c.places, all[i])
		}
	}
	c.save()
}
