package lower

import (
	"go/ast"
	"go/types"
	"strings"
)

// stubDeclarations writes, for what a solution declares and other code uses, a
// declaration that gives nothing else away.
type stubDeclarations struct {
	*lowering
	*checked
	unit   *unit
	needed map[types.Object]bool
}

// declaration returns "" if object, which is declared within s, needs none.
func (d *stubDeclarations) declaration(object types.Object, s *stub) string {
	switch o := object.(type) {
	case *types.Func:
		if decl := d.funcDecl(o); decl != nil && (d.needed[o] || d.keepsMethod(o)) && decl.Body != nil {
			return d.unit.text[offset(decl.Pos()):offset(decl.Body.Lbrace)] + "{\n\t" + stubPanic + "\n}"
		}
	case *types.TypeName:
		if d.needed[o] {
			return d.typeDeclaration(o)
		}
	case *types.Var, *types.Const:
		if v, ok := o.(*types.Var); ok && v.IsField() {
			if d.needed[o] && !d.startsStruct(v, s) {
				return v.Name() + " " + d.spell(v.Type())
			}
		} else if d.needed[o] {
			return "var " + d.restore(o.Name()) + " " + d.spell(types.Default(o.Type()))
		}
	}
	return ""
}

// keepsMethod reports whether an exported method may be there to satisfy an interface,
// which no use of its name would show.
func (d *stubDeclarations) keepsMethod(method *types.Func) bool {
	receiver := method.Signature().Recv()
	if receiver == nil || !method.Exported() {
		return false
	}
	t := receiver.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := t.(*types.Named)
	return ok && (d.needed[named.Obj()] || !d.inSolution(d.checked, &ast.Ident{NamePos: named.Obj().Pos()}))
}

// funcDecl returns the author's own syntax for a function.
func (d *stubDeclarations) funcDecl(function *types.Func) *ast.FuncDecl {
	_, at := d.origin(d.checked, function.Pos())
	nodes := []ast.Node{d.unit.pieceAt(at).node}
	if d.unit.program != nil {
		for _, decl := range d.unit.program.Decls {
			nodes = append(nodes, decl)
		}
	}
	for _, node := range nodes {
		if decl, ok := node.(*ast.FuncDecl); ok && offset(decl.Name.Pos()) == at {
			return decl
		}
	}
	return nil
}

// startsStruct reports whether the whole struct type that holds field is within s.
func (d *stubDeclarations) startsStruct(field *types.Var, s *stub) bool {
	start := -1
	for node := range ast.Preorder(d.file) {
		if _, ok := node.(*ast.StructType); ok && node.Pos() <= field.Pos() && field.Pos() < node.End() {
			_, start = d.origin(d.checked, node.Pos())
		}
	}
	return start >= s.Start
}

// typeDeclaration keeps, of a struct, only the fields that other code uses.
func (d *stubDeclarations) typeDeclaration(name *types.TypeName) string {
	var parameters []string
	if named, ok := name.Type().(*types.Named); ok {
		for parameter := range named.TypeParams().TypeParams() {
			parameters = append(parameters, parameter.Obj().Name()+" "+d.spell(parameter.Constraint()))
		}
	}
	head := "type " + d.restore(name.Name())
	if parameters != nil {
		head += "[" + strings.Join(parameters, ", ") + "]"
	}
	underlying := name.Type().Underlying()
	if s, ok := underlying.(*types.Struct); ok {
		var fields []*types.Var
		for field := range s.Fields() {
			if d.needed[field] {
				fields = append(fields, field)
			}
		}
		underlying = types.NewStruct(fields, nil)
	}
	return head + " " + d.spell(underlying)
}

// spell writes a type as the author would.
func (d *stubDeclarations) spell(t types.Type) string {
	return d.restore(types.TypeString(t, func(pkg *types.Package) string {
		if pkg == d.pkg {
			return ""
		}
		return pkg.Name()
	}))
}
