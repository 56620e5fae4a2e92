package exercise

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/lower"
)

// withHooks has the answer's functions and loops in a program's source call package marking, which it
// imports under a name. Every line keeps its number.
func (a *assembly) withHooks(source, marking string, lowered *lower.Chapter) string {
	var own []string
	for i, cell := range lowered.Cells {
		if a.cells[i].answer > 0 {
			own = slices.AppendSeq(own, maps.Values(cell.Names))
		}
	}
	files := token.NewFileSet()
	file, _ := parser.ParseFile(files, "", source, parser.SkipObjectResolution) // it is generated
	hooks := map[int]string{}
	add := func(body *ast.BlockStmt, hook string) {
		if body == nil {
			return
		}
		at := files.Position(body.Lbrace)
		if index, inCell := lower.CellIndex(at.Filename); inCell && a.cells[index].answer > 0 {
			hooks[at.Offset+1] = hook
		}
	}
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.FuncDecl:
			add(n.Body, callHook(marking, own, n.Recv, n.Type.Params))
		case *ast.FuncLit:
			add(n.Body, callHook(marking, own, nil, n.Type.Params))
		case *ast.ForStmt:
			add(n.Body, marking+".Turn();")
		}
	}
	var b strings.Builder
	done := 0
	for _, at := range slices.Sorted(maps.Keys(hooks)) {
		b.WriteString(source[done:at] + hooks[at])
		done = at
	}
	return b.String() + source[done:]
}

// callHook returns the statement that has a function's arguments watched. Those of the answer's own types
// are its own affair.
func callHook(marking string, own []string, receiver, parameters *ast.FieldList) string {
	call := marking + "0" // no cell has this name either
	hook := fmt.Sprintf("if %s := %s.Enter(); %[1]s != nil { defer %[1]s.Leave();", call, marking)
	fields := parameters.List
	if receiver != nil {
		fields = slices.Concat(receiver.List, fields)
	}
	place := -receiver.NumFields()
	for _, field := range fields {
		isOwn := false
		for node := range ast.Preorder(field.Type) {
			name, isName := node.(*ast.Ident)
			isOwn = isOwn || isName && slices.Contains(own, name.Name)
		}
		for i, name := range field.Names {
			if name.Name != "_" && !isOwn {
				hook += fmt.Sprintf("%s = %s.Take(%s, %d, %[1]s);", name.Name, marking, call, place+i)
			}
		}
		place += max(len(field.Names), 1)
	}
	return hook + "};"
}
