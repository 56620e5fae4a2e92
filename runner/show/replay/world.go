package replay

import (
	"cmp"
	"fmt"
	"go/ast"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/heap"
	"example.com/lectern/runner/internal/reach"
)

// copyable are the packages, besides the course's own, whose values hold all their state.
var copyable = strings.Fields(`main bytes container/list container/ring image image/color internal/sync math/big math/rand
	math/rand/v2 strings sync sync/atomic time gonum.org/v1/gonum/blas gonum.org/v1/gonum/blas/blas64 gonum.org/v1/gonum/mat
	gonum.org/v1/gonum/stat/distuv gonum.org/v1/plot/plotter example.com/lectern/nn example.com/lectern/nn/dataset`)

var world = &heap.World{
	FuncName: funcName,
	Copyable: func(importPath string) bool {
		return slices.Contains(copyable, importPath) || classify(importPath)&^reach.Spawns == 0
	},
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
