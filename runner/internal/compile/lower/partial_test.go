package lower_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/guest/resume"
)

// prelude is the first cell of each generated chapter.
const prelude = `
type box struct {
	n    int
	row  []int
	next *box
}

type bumper interface{ bump() int }

func (b *box) bump() int { b.n += len(b.row) + 1; return b.n }

func counter(from []int) func() int {
	calls := 0
	return func() int { calls++; from[0] += calls; return from[0] }
}

func tail(s []int) []int { return s[min(1, len(s)-2):] }

func both(f, g func() int) func() int { return func() int { return f() - g() } }

func peek(b *box) (all []any) {
	for i := 0; b != nil && i < 3; i, b = i+1, b.next {
		all = append(all, b.n, b.row)
	}
	return all
}

var N0, N1 int
S0, M0, P0, B0 := []int{1, 2, 3}, map[int][]int{}, &N0, &box{row: []int{4, 5}}
F0, R0 := func() int { return 1 }, rand.New(rand.NewPCG(1, 2))
var I0 bumper = &box{row: []int{6, 7}}`

// In these statements a capital stands for a variable of one type: Number, Slice, Map, Pointer, Box, Function,
// Interface or Random. With a ? it is any earlier one, and with a ! a new one. A # is a small number.
var statements = strings.Split(`N! := #; N! := S?[0] + *P?; N? += N? + #; N? = F?(); N! := I?.bump(); N? = R?.IntN(99)
S! := []int{#, #, #}; S! := tail(S?); S! := slices.Clone(S?); S? = S?; S! := append(S?[:1], #); S! := B?.row
S?[1] += #; copy(S?, S?[1:]); slices.Reverse(S?); sort.Ints(S?); S! := append(M?[#%2], #, #)
M! := map[int][]int{0: S?}; M! := M?; M! := maps.Clone(M?); M?[#%2] = S?; delete(M?, #%2); clear(M?[#%2])
P! := &N?; P! := &S?[1]; P! := &B?.n; P! := new(#); P? = P?; *P? += #
B! := &box{#, S?, B?}; B! := new(*B?); B?.next = B?; B?.row = S?; B?.bump(); *B? = *B?; B! := cmp.Or(B?.next, B?)
F! := counter(S?); F! := both(F?, F?); F! := B?.bump; F! := func() int { *P?++@ return N? }; F?()
I! := bumper(B?); I? = B?; B! := I?.(*box); R! := rand.New(rand.NewPCG(#, 1)); R! := R?`, "\n")

var printed = map[byte]string{'N': "%s", 'S': "%s", 'M': "%s", 'P': "*%s", 'B': "peek(%s)", 'I': "peek(%s.(*box))"}

// A generator makes a chapter. The names that a cell declares stay the same when it is edited.
type generator struct {
	*rand.Rand
	cells    []string
	declares [][]string
}

var placeholder = regexp.MustCompile(`[A-Z][?!]|#`)

// fill makes a statement of a cell, whose new variable is called name.
func (g *generator) fill(statement string, cell int, name string) string {
	return placeholder.ReplaceAllStringFunc(strings.ReplaceAll(statement, "@", ";"), func(match string) string {
		switch {
		case match == "#":
			return strconv.Itoa(g.IntN(9))
		case match[1] == '!':
			return name
		}
		names := slices.Concat(g.declares[:cell]...)
		names = slices.DeleteFunc(names, func(name string) bool { return name[0] != match[0] })
		return names[g.IntN(len(names))]
	})
}

// statement returns one that declares name or, if that is "", nothing.
func (g *generator) statement(cell int, name string) string {
	all := strings.Split(strings.Join(statements, "; "), "; ")
	for {
		s := all[g.IntN(len(all))]
		if declares := s[1] == '!'; name == "" && !declares || name != "" && declares && s[0] == name[0] {
			return g.fill(s, cell, name)
		}
	}
}

// write makes a cell anew. It ends by printing its number and a variable.
func (g *generator) write(cell int) {
	var lines []string
	for _, name := range g.declares[cell] {
		lines = append(lines, g.statement(cell, name))
	}
	for range g.IntN(2) {
		lines = append(lines, g.statement(cell, ""))
	}
	kind := "NSMPBI"[g.IntN(6)]
	value := g.fill(fmt.Sprintf(printed[kind], string(kind)+"?"), cell+1, "")
	g.cells[cell] = strings.Join(append(lines, fmt.Sprintf("fmt.Println(%d, %s)", cell, value)), "\n")
}

func newGenerator(seed uint64, cells int) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), cells: make([]string, cells),
		declares: make([][]string, cells)}
	g.cells[0], g.declares[0] = prelude+"\nfmt.Println(0)", strings.Fields("N0 N1 S0 M0 P0 B0 F0 R0 I0")
	for i := 1; i < cells; i++ {
		for k := range g.IntN(3) {
			g.declares[i] = append(g.declares[i], fmt.Sprintf("%cc%dx%d", "NSSMPPBBFIR"[g.IntN(11)], i, k))
		}
		g.write(i)
	}
	return g
}

// compile builds a program as if it lay in this folder, from where it may import what it needs.
func compile(t *testing.T, source string) (executable string) {
	dir := t.TempDir()
	here, _ := filepath.Abs("generated.go")
	overlay, _ := json.Marshal(map[string]any{"Replace": map[string]string{here: filepath.Join(dir, "main.go")}})
	for name, text := range map[string]string{"main.go": source, "overlay.json": string(overlay)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	executable = filepath.Join(dir, "program.exe")
	build := exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-ldflags=-s -w", "-o",
		executable, here)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", out, source)
	}
	return executable
}

// lines runs a program, and returns what each cell printed.
func lines(t *testing.T, executable string, arguments ...string) map[string]string {
	out, err := exec.Command(executable, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	byCell := map[string]string{}
	for line := range strings.Lines(string(out)) {
		byCell[strings.Fields(line)[0]] = line
	}
	return byCell
}

var listOfTargets = regexp.MustCompile(`\.Run\(\[\]int\{[^}]*\}`)

// anyTarget makes one program do for all cells: it takes its target from the length of its argument.
func anyTarget(lowered *lower.Chapter, records lower.Records) string {
	all := make([]int, len(lowered.Cells))
	for i := range all {
		all[i] = i
	}
	source := listOfTargets.ReplaceAllString(lowered.Partial(all, records).Source, ".Run([]int{len(os.Args[1])}")
	return strings.Replace(source, "\n", "\nimport \"os\"\n", 1)
}

// After any edits, each cell gives by itself what it gives in a run from the top, whatever earlier programs have kept.
func TestACellAloneGivesWhatAWholeRunGives(t *testing.T) {
	seeds, edits := uint64(3), 3
	if testing.Short() {
		seeds, edits = 1, 1
	} else if citest.Running() {
		seeds = 5
	}
	packages := realPackages(t, t.TempDir())
	var skipped, restored int
	for seed := range seeds {
		g := newGenerator(seed, 40)
		records := lower.Records{Folder: t.TempDir(), MaxBytes: 1 << 20}
		var before *lower.Chapter
		var last map[string]string
		for edit := 0; edit <= edits; edit++ {
			lowered := lowerWithNeeds(t, packages, g.cells)
			want, partial := lines(t, compile(t, lowered.Main().Source)), compile(t, anyTarget(lowered, records))
			for _, cell := range g.Perm(len(g.cells)) {
				got := lines(t, partial, strings.Repeat("x", cell))
				planned := len(resume.Plan(lowered.Facts(), []int{cell}))
				skipped, restored = skipped+cell+1-planned, restored+planned-len(got)
				number := strconv.Itoa(cell)
				if got[number] != want[number] {
					t.Fatalf("seed %d, edit %d: got %q, want %q in:\n%s", seed, edit, got[number], want[number],
						strings.Join(g.cells, "\n\n"))
				}
				if before != nil && want[number] != last[number] && !slices.Contains(lowered.Changed(before), cell) {
					t.Fatalf("seed %d, edit %d: cell %d has changed unnoticed in:\n%s", seed, edit, cell,
						strings.Join(g.cells, "\n\n"))
				}
			}
			before, last = lowered, want
			for range 1 + g.IntN(3) {
				g.write(1 + g.IntN(len(g.cells)-1))
			}
		}
	}
	t.Logf("%d cells skipped, %d restored", skipped, restored)
	if skipped == 0 || restored == 0 {
		t.Error("the test has tried nothing")
	}
}
