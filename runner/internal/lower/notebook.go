package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const libraryPrefix = "example.com/lectern/"

// A Member is a name that a package exports.
type Member struct{ Path, Name string }

// describeForNotebook adds what the export of a notebook needs and only types can tell.
func (l *lowering) describeForNotebook(c *Chapter) {
	for _, pkg := range l.draft.pkg.Imports() {
		if !strings.HasPrefix(pkg.Path(), libraryPrefix) {
			continue
		}
		for _, name := range pkg.Scope().Names() {
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && v.Exported() {
				if _, isPointer := v.Type().(*types.Pointer); isPointer {
					c.Shared = append(c.Shared, Member{pkg.Path(), name})
				}
			}
		}
	}
	in := &inertia{checked: l.draft, bodies: map[types.Object]*ast.BlockStmt{}, known: map[types.Object]bool{}}
	values := map[int]*ast.BlockStmt{}
	for _, decl := range l.draft.file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if !ok || function.Body == nil || len(function.Body.List) == 0 {
			continue
		}
		if u, _ := l.origin(l.draft, function.Body.List[0].Pos()); u != nil && u.code.Value {
			values[u.index] = function.Body
		} else {
			in.bodies[l.draft.info.Defs[function.Name]] = function.Body
		}
	}
	for index, body := range values {
		clear(in.known)
		c.Cells[index].Inert = in.isInert(body)
	}
}

// inertia finds code that plainly changes nothing outside itself.
type inertia struct {
	*checked
	bodies map[types.Object]*ast.BlockStmt
	known  map[types.Object]bool // functions met before
}

func (in *inertia) isInert(code ast.Node) bool {
	for node := range ast.Preorder(code) {
		inert := true
		switch n := node.(type) {
		case *ast.AssignStmt:
			inert = all(slices.Values(n.Lhs), in.isLocal)
		case *ast.IncDecStmt:
			inert = in.isLocal(n.X)
		case *ast.RangeStmt:
			t := in.info.TypeOf(n.X).Underlying()
			_, isChannel := t.(*types.Chan)
			_, isFunc := t.(*types.Signature)
			inert = n.Tok != token.ASSIGN && !isChannel && !isFunc
		case *ast.UnaryExpr:
			inert = n.Op != token.ARROW
		case *ast.SendStmt, *ast.GoStmt:
			inert = false
		case *ast.CallExpr:
			inert = in.info.Types[n.Fun].IsType() || in.callsInert(n.Fun) && !slices.ContainsFunc(n.Args, in.isActive)
		}
		if !inert {
			return false
		}
	}
	return true
}

func (in *inertia) isLocal(target ast.Expr) bool {
	name, ok := target.(*ast.Ident)
	return ok && (name.Name == "_" || in.info.ObjectOf(name) != nil && in.info.ObjectOf(name).Parent() != in.pkg.Scope())
}

// isActive reports whether an argument is a function that may change something when called.
func (in *inertia) isActive(argument ast.Expr) bool {
	_, isFunc := in.info.TypeOf(argument).Underlying().(*types.Signature)
	return isFunc && !in.callsInert(argument)
}

// readers are the packages whose functions and methods that return one number, string or
// truth value change nothing.
var readers = []string{"math", "strings", "strconv", "slices", "time", "unicode", "unicode/utf8",
	"gonum.org/v1/gonum/mat", "gonum.org/v1/gonum/floats", "gonum.org/v1/gonum/stat"}

func (in *inertia) callsInert(function ast.Expr) bool {
	var object types.Object
	switch f := ast.Unparen(function).(type) {
	case *ast.FuncLit:
		return true // its body is looked at where it stands
	case *ast.Ident:
		object = in.info.Uses[f]
	case *ast.SelectorExpr:
		object = in.info.Uses[f.Sel]
	}
	switch o := object.(type) {
	case *types.Builtin:
		return slices.Contains([]string{"len", "cap", "min", "max", "make", "new", "real", "imag", "complex", "panic"}, o.Name())
	case *types.Func:
		if body := in.bodies[o.Origin()]; body != nil {
			met := in.known[o]
			in.known[o] = true
			return met || in.isInert(body)
		}
		return o.Pkg() != nil && onlyReads(o)
	}
	return false
}

func onlyReads(f *types.Func) bool {
	path, results := f.Pkg().Path(), f.Signature().Results()
	if results.Len() != 1 || isError(results.At(0).Type()) {
		return false
	}
	_, scalar := results.At(0).Type().Underlying().(*types.Basic)
	// In Lectern's packages what trains or saves returns an error or nothing, and what draws
	// at random takes a generator. A figure's methods change it.
	return strings.HasPrefix(path, libraryPrefix+"nn") && !strings.Contains(f.Signature().String(), "rand.") ||
		strings.HasPrefix(f.FullName(), "fmt.Sprint") ||
		slices.Contains(readers, path) && (scalar || slices.Contains([]string{"Max", "Min"}, f.Name()))
}

// isStub reports whether p is the first declaration of a stub, and so has its comment.
func (u *unit) isStub(p *piece) bool {
	return u.role == Task && strings.Contains(u.text[p.start:offset(p.node.Pos())], stubComment)
}
