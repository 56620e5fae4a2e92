package replay

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/lectern/runner/internal/reach"
)

// buildDir is where GoNB keeps the program's source for as long as the kernel lives.
var buildDir = os.Getenv("GONB_TMP_DIR")

// A source is the running program's code.
type source struct {
	*reach.Program
	main      *reach.Reach
	variables map[string]any  // the pointers that steps were given
	stepNames map[string]bool // the variables that hold steps
}

// program returns nil if the source cannot be had. Every step then counts as needed.
var program = sync.OnceValue(func() *source {
	parsed, err := parseFolder(buildDir)
	if buildDir == "" || err != nil {
		return nil
	}
	code := &source{Program: parsed, variables: map[string]any{}, stepNames: map[string]bool{}}
	code.Classify = classify
	code.main = code.Of(code.Declarations("main")...)
	for _, s := range steps {
		if !code.find(s) {
			for _, s := range steps {
				s.reach = nil
			}
			return nil
		}
	}
	return code
})

func parseFolder(dir string) (*reach.Program, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	sources := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".go" {
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			sources[name] = string(text)
		}
	}
	return reach.Parse(sources)
}

// classes has the effects of the course's own packages, whose source is in the notebooks' folder.
var classes = map[string]reach.Effect{}

// classify takes a package without variables for what its code does. Of any other nothing is known.
func classify(importPath string) reach.Effect {
	if _, known := classes[importPath]; !known {
		classes[importPath] = reach.Anything
		parsed, err := parseFolder(filepath.Join(home(), reach.SourceFolder, importPath))
		if home() != "" && importPath != "" && err == nil && len(parsed.Variables()) == 0 {
			parsed.Classify = classify
			if whole := parsed.Whole(); whole.Code() != "" {
				classes[importPath] = whole.Effects
			}
		}
	}
	return classes[importPath]
}

// find reads the call of Cell that made a step.
func (code *source) find(s *Step) bool {
	for _, node := range code.At(s.file, s.line) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			code.stepNames[spec.Names[0].Name] = true
		}
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) != 2+len(s.variables) {
			continue
		}
		s.code, s.reach = call.Args[1], code.Of(call.Args[1])
		for i, argument := range call.Args[2:] {
			name := strings.TrimPrefix(code.Text(argument), "&")
			s.names, code.variables[name] = append(s.names, name), s.variables[i]
		}
		return true
	}
	return false
}

// isPlain reports whether the cell has statements, and none that runs a step.
func (code *source) isPlain() bool {
	for name := range code.stepNames {
		if code.main.Uses[name] {
			return false
		}
	}
	main := code.Declarations("main")
	// For a cell of declarations GoNB writes a main function that only calls flag.Parse.
	return len(main) == 1 && code.Text(main[0]) != "func main() { flag.Parse() }"
}

// warn points out where a plain cell would not do what someone used to Python expects.
func (code *source) warn() {
	isKept := func(name string) bool { return code.variables[name] != nil }
	for _, name := range slices.Sorted(maps.Keys(code.main.Uses)) {
		if isKept(name) && code.main.Assigns[name] {
			fmt.Fprintf(os.Stderr, "Note: this change to %s lasts for this cell only. The top of the notebook says how to keep it.\n", name)
		}
		if !isKept(name) && slices.ContainsFunc(slices.Collect(maps.Keys(code.Of(code.Variables()[name]).Uses)), isKept) {
			fmt.Fprintf(os.Stderr, "Note: var %s is computed before any cell has run, from variables that are still zero. Compute it below %%%%.\n", name)
		}
	}
}

// functionsAt returns the code of the program's own function with an entry point, and its
// name, which does not change when other cells do. The name is "" if it would not be the only one.
func (code *source) functionsAt(entry uintptr) (name string, functions []ast.Node) {
	file, line := runtime.FuncForPC(entry).FileLine(entry)
	top, starting := "", 0
	for _, node := range code.At(file, line) {
		start := code.Fset.Position(node.Pos()).Line
		switch n := node.(type) {
		case *ast.ValueSpec:
			top = cmp.Or(top, fmt.Sprint(n.Names[0].Name, "+", line-start))
		case *ast.FuncDecl, *ast.FuncLit:
			if _, declared := n.(*ast.FuncDecl); declared {
				top = fmt.Sprint(runtime.FuncForPC(entry).Name(), "+", line-start)
			}
			if functions = append(functions, n); start == line {
				starting++
			}
		}
	}
	if starting != 1 {
		return "", nil
	}
	return top, functions[len(functions)-1:]
}

// funcName names a function that can be kept as a value.
func funcName(entry uintptr) string {
	name := runtime.FuncForPC(entry).Name()
	folder, base := filepath.Split(name)
	switch pkg, _, _ := strings.Cut(base, "."); {
	case strings.Contains(name, "["): // the instances of a generic function have one name
	case folder+pkg == "main":
		name, _ = program().functionsAt(entry)
		return name
	case reach.Stateless(folder + pkg):
		return name
	}
	return ""
}
