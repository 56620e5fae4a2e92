package replay

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"os"
	"slices"
)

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

// warn points out a := that was surely meant as =, since the page has := there.
func (s *Step) warn() {
	body, ok := s.code.(*ast.FuncLit)
	if !ok {
		return
	}
	for _, statement := range body.Body.List {
		if assignment, ok := statement.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
			for _, left := range assignment.Lhs {
				if name := program().Text(left); slices.Contains(s.names, name) {
					fmt.Fprintf(os.Stderr, "Note: := makes another %s, which later cells do not see. Write = to set the one that they do.\n", name)
				}
			}
		}
	}
}
