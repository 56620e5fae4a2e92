//go:build unix

package notebook_test

import (
	"encoding/gob"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/source/chapter"
)

func TestSimulatedKernel(t *testing.T) {
	if testing.Short() {
		t.Skip("builds some fifty programs")
	}
	t.Run("rules", func(t *testing.T) {
		t.Parallel()
		compareAll(t, simulated, export(t, filepath.Join(unpack(t, "rules"), "course"), chapter.Instructor))
		playBlankNotebook(t, simulated)
	})
	t.Run("student", func(t *testing.T) {
		t.Parallel()
		playStudent(t, simulated)
	})
	t.Run("course", func(t *testing.T) {
		citest.Only(t)
		t.Parallel()
		course := export(t, *courseFlag, chapter.Student)
		compare(t, simulated, filepath.Join(course, "02-training-the-perceptron.ipynb")) // TestGoNB runs them all
		compareAll(t, simulated, export(t, filepath.Join(unpack(t, "awkward"), "course"), chapter.Instructor))
	})
}

// A simulation follows the rules of GoNB v0.11.4, except that it adds no missing imports.
type simulation struct {
	dir, build string
	env        []string
	imports    map[string]string // by key
	declared   map[string]string // by key
}

func simulated(t *testing.T, dir string, sources []string) (cells []cell) {
	s := &simulation{dir: dir, build: t.TempDir(), imports: map[string]string{"flag": `"flag"`},
		declared: map[string]string{}}
	s.env = append(os.Environ(), "GONB_DIR="+dir, "GONB_TMP_DIR="+s.build, "GOWORK=off")
	s.run(new(cell), s.build, "go", "mod", "init", "notebook")
	for _, source := range sources {
		c := cell{Source: text(source)}
		if code := s.commands(&c); strings.TrimSpace(code) != "" {
			must(0, os.WriteFile(filepath.Join(s.build, "main.go"), []byte(s.compose(code)), 0o666))
			// -mod=mod stands in for the kernel's "go get".
			if built := new(cell); s.run(built, s.build, "go", "build", "-mod=mod", "-ldflags=-s -w", "-o", "cell") {
				s.execute(&c)
			} else {
				c.Outputs = built.Outputs
			}
		}
		cells = append(cells, c)
	}
	return cells
}

func (s *simulation) run(c *cell, dir string, arguments ...string) (ok bool) {
	var stdout, stderr strings.Builder
	command := exec.Command(arguments[0], arguments[1:]...)
	command.Dir, command.Env, command.Stdout, command.Stderr = dir, s.env, &stdout, &stderr
	err := command.Run()
	c.Outputs = append(c.Outputs, output{Type: "stream", Name: "stdout", Text: text(stdout.String())},
		output{Type: "stream", Name: "stderr", Text: text(stderr.String())})
	if err != nil {
		c.Outputs = append(c.Outputs, output{Type: "error"})
	}
	return err == nil
}

// commands acts on the special lines, wherever they are, and returns the rest.
func (s *simulation) commands(c *cell) (code string) {
	if rest, ok := strings.CutPrefix(string(c.Source), "%%writefile $GONB_TMP_DIR/"); ok {
		name, content, _ := strings.Cut(rest, "\n")
		must(0, os.WriteFile(filepath.Join(s.build, name), []byte(content+"\n"), 0o666))
		return ""
	}
	end := ""
	for line := range strings.SplitSeq(string(c.Source), "\n") {
		switch line := strings.TrimPrefix(line, "//gonb:"); {
		case line == "%%":
			code, end = code+"func main() {\n\tflag.Parse()\n", "}\n"
		case strings.HasPrefix(line, "%exec "):
			code += "func main() {\n\tflag.Parse()\n\t" + strings.Fields(line)[1] + "()\n}\n"
		case strings.HasPrefix(line, "!*goimports"):
		case strings.HasPrefix(line, "!*"):
			s.run(c, s.build, "sh", "-c", line[2:])
		case strings.HasPrefix(line, "!"):
			s.run(c, s.dir, "sh", "-c", line[1:])
		case !strings.HasPrefix(line, "%") && !strings.HasPrefix(line, "package"):
			code += line + "\n"
		}
	}
	return code + end
}

// compose files a cell's declarations and writes out all of them, in the order of their keys.
func (s *simulation) compose(code string) string {
	s.declared["main"] = "func main() { flag.Parse() }"
	code = "package main\n" + code
	textOf := func(n ast.Node) string { return code[n.Pos()-1 : n.End()-1] }
	for _, decl := range must(parser.ParseFile(token.NewFileSet(), "", code, 0)).Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			key, definition := d.Name.Name, textOf(d)
			if d.Recv != nil {
				key = textOf(d.Recv.List[0].Type) + "~" + key
			} else if strings.HasPrefix(key, "init_") {
				definition = strings.Replace(definition, key, "init", 1)
			}
			s.declared[key] = definition
		case *ast.GenDecl:
			if d.Tok == token.CONST {
				s.declared[d.Specs[0].(*ast.ValueSpec).Names[0].Name] = textOf(d)
				continue
			}
			for _, spec := range d.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					key := path.Base(must(strconv.Unquote(spec.Path.Value)))
					if spec.Name != nil {
						key = spec.Name.Name
					}
					s.imports[key] = textOf(spec)
				case *ast.TypeSpec:
					s.declared[spec.Name.Name] = "type " + textOf(spec)
				case *ast.ValueSpec:
					if spec.Values != nil {
						s.declared[spec.Names[0].Name] = "var " + textOf(spec)
						break
					}
					for _, name := range spec.Names {
						s.declared[name.Name] = "var " + name.Name + " " + textOf(spec.Type)
					}
				}
			}
		}
	}
	var imports, declarations string
	for _, key := range slices.Sorted(maps.Keys(s.declared)) {
		declarations += s.declared[key] + "\n\n"
	}
	qualifiers := map[string]bool{}
	for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), "", "package main\n"+declarations, 0))) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			name, ok := selector.X.(*ast.Ident)
			if ok && name.Obj == nil { //nolint:staticcheck // as goimports tells them
				qualifiers[name.Name] = true
			}
		}
	}
	for key, spec := range s.imports {
		if key == "_" || qualifiers[key] {
			imports += "import " + spec + "\n"
		}
	}
	return "package main\n\n" + imports + declarations
}

// These are the kernel's own definitions of what goes through its pipes.
type (
	mimeType    string
	displayData struct {
		Data      map[mimeType]any
		Metadata  map[string]any
		DisplayID string
	}
	commValue struct {
		Address string
		Request bool
		Value   any
	}
)

func init() { gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", commValue{}) }

// execute runs the program and plays the other end of its pipes. Like the kernel, it stops
// listening when the program ends; only what the program has waited for counts as shown.
func (s *simulation) execute(c *cell) {
	var pipes [2]*os.File
	env := s.env
	for i, variable := range []string{"GONB_PIPE", "GONB_PIPE_BACK"} {
		name := filepath.Join(s.build, variable)
		must(0, syscall.Mkfifo(name, 0o600))
		defer os.Remove(name)
		pipes[i], s.env = must(os.OpenFile(name, os.O_RDWR, 0)), append(slices.Clip(s.env), variable+"="+name)
	}
	shown := make(chan []output)
	go func() {
		var received, confirmed []output
		decoder, encoder := gob.NewDecoder(pipes[0]), gob.NewEncoder(pipes[1])
		for message := new(displayData); decoder.Decode(message) == nil; message = new(displayData) {
			if request, ok := message.Data["gonb/comm_value"].(commValue); ok && request.Address == "#gonbui/sync" {
				confirmed = received
				must(0, encoder.Encode(commValue{Address: "#gonbui/sync_ack", Value: request.Value.(int)}))
				continue
			}
			o := output{Type: "display_data", Data: map[string]text{}}
			for kind, content := range message.Data {
				o.Data[string(kind)] = text(fmt.Sprint(content))
			}
			received = append(received, o)
		}
		shown <- confirmed
	}()
	s.run(c, s.dir, filepath.Join(s.build, "cell"))
	// Closing a pipe does not end a read from it on every system, but nonsense does.
	must(pipes[0].Write([]byte{1, 0}))
	c.Outputs, s.env = append(c.Outputs, <-shown...), env
	pipes[0].Close()
	pipes[1].Close()
}
