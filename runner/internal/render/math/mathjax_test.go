package math

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/source/tex"
)

// runMathJax runs testdata/mathjax.mjs, with JSON on both sides.
func runMathJax(t *testing.T, job string, input, output any) {
	t.Helper()
	if os.Getenv("MATHJAX_FULL") == "" {
		const reason = "MATHJAX_FULL does not name the folder of the npm package mathjax-full"
		if citest.Running() {
			t.Fatal(reason)
		}
		t.Skip(reason)
	}
	data, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", "testdata/mathjax.mjs", job)
	node.Stdin, node.Stderr = bytes.NewReader(data), os.Stderr
	data, err = node.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, output); err != nil {
		t.Fatal(err)
	}
}

// A reference is what real MathJax makes of a formula.
type reference struct{ SVG, Error string }

func references(t *testing.T, formulas []key) (all []reference) {
	t.Helper()
	runMathJax(t, "draw", formulas, &all)
	return all
}

// lines returns the formulas in a file of testdata.
func lines(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(strings.Split(string(data), "\n"), func(line string) bool {
		return line == "" || line[0] == '%'
	})
}

func displayed(sources []string) (formulas []key) {
	for _, source := range sources {
		formulas = append(formulas, key{source, true})
	}
	return formulas
}

// A comparison holds our drawing of an author's formula against MathJax's drawing of some TeX.
type comparison struct {
	drawing *Drawing
	source  string
	against key
}

func compare(t *testing.T, comparisons []comparison, tolerance float64) {
	t.Helper()
	var formulas []key
	for _, c := range comparisons {
		formulas = append(formulas, c.against)
	}
	for i, want := range references(t, formulas) {
		c := comparisons[i]
		if want.Error != "" {
			t.Errorf("%s is drawn, but MathJax says of %v: %s", c.source, c.against, want.Error)
		} else if problem := difference(c.drawing, want.SVG, tolerance); problem != "" {
			t.Errorf("%s differs from MathJax's %v: %s", c.source, c.against, problem)
		}
	}
}

// pageAndNotebook returns the comparison of what a page shows with what a notebook holds.
func pageAndNotebook(source string, display bool) (comparison, error) {
	expanded, err := macros.Expand(source, display)
	if err != nil {
		return comparison{}, err
	}
	d, err := new(Renderer).NewSheet(nil).Draw(expanded, display)
	return comparison{d, source, key{expanded, display}}, err
}

func TestDrawsAsMathJaxDoes(t *testing.T) {
	var comparisons []comparison
	for _, source := range lines(t, "standard.txt") {
		for _, display := range []bool{true, false} {
			if !display && strings.Contains(source, `\tag`) {
				continue
			}
			c, err := pageAndNotebook(source, display)
			if err != nil {
				t.Errorf("%s: %v", source, err)
				continue
			}
			comparisons = append(comparisons, c)
			if c.against.TeX != source {
				comparisons = append(comparisons, comparison{c.drawing, source, key{source, display}})
			}
		}
	}
	compare(t, comparisons, unnoticed)
}

func TestKnownDifferencesAreSmall(t *testing.T) {
	var comparisons []comparison
	for _, source := range lines(t, "spacing.txt") {
		comparisons = append(comparisons, comparison{draw(t, source), source, key{source, true}})
	}
	compare(t, comparisons, smallSpace)
}

func TestAdditionsMeanTheSameInJupyter(t *testing.T) {
	var comparisons []comparison
	for _, line := range lines(t, "additions.txt") {
		source, meaning, _ := strings.Cut(line, "  means  ")
		c, err := pageAndNotebook(source, true)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		comparisons = append(comparisons, c, comparison{c.drawing, source, key{meaning, true}})
	}
	for _, value := range []string{"-1.5e-07", "42", `a_b^c & #1 {100%} $5 ~it's \n` + "`"} {
		for _, around := range []string{`x = VALUE`, `\text{is VALUE.}`, `\textbf{VALUE}`} {
			c, err := pageAndNotebook(strings.Replace(around, "VALUE", tex.Literal(value), 1), true)
			if err != nil {
				t.Fatalf("%s in %s: %v", value, around, err)
			}
			comparisons = append(comparisons, c)
		}
	}
	compare(t, comparisons, unnoticed)
}

func TestRefusals(t *testing.T) {
	for name, mathJaxDraws := range map[string]bool{"refused.txt": true, "invalid.txt": false} {
		sources := lines(t, name)
		for i, want := range references(t, displayed(sources)) {
			if _, err := pageAndNotebook(sources[i], true); err == nil {
				t.Errorf("%s: %s is drawn", name, sources[i])
			}
			if (want.Error == "") != mathJaxDraws {
				t.Errorf("%s: %s is in the wrong file; MathJax's error is %q", name, sources[i], want.Error)
			}
		}
	}
}

// takesNoMacro are the commands after which MathJax does not expand a macro, and those that Lectern makes break a line.
var takesNoMacro = strings.Fields(`\color \textcolor \ce \pu \array \matrix \pmatrix \displaylines \eqalign \eqalignno
	\ \\ \cr \newline`)

// Every command of every package is tried, so none can have a meaning here that it lacks in Jupyter.
func TestEveryCommandIsRightOrRefused(t *testing.T) {
	var commands []string
	runMathJax(t, "commands", nil, &commands)
	var comparisons []comparison
	for _, command := range commands {
		if _, isMacro := macros[command]; isMacro {
			continue
		}
		for _, source := range []string{"a " + command + "{1}{y}{z}{w} b", command + "[l](y)_1^2"} {
			if c, err := pageAndNotebook(source, true); err == nil {
				comparisons = append(comparisons, c)
			}
		}
		if slices.Contains(takesNoMacro, command) {
			continue
		}
		// A macro is one argument, however long its body.
		if c, err := pageAndNotebook(command+`\pq\pq\pq\pq`, true); err == nil {
			c.against.TeX = `\def\pq{` + macros[`\pq`] + "}" + c.source
			comparisons = append(comparisons, c)
		}
	}
	if len(comparisons) < len(commands) {
		t.Errorf("only %d uses of %d commands are drawn", len(comparisons), len(commands))
	}
	compare(t, comparisons, unnoticed)
}
