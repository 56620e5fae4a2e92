package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"example.com/lectern/runner/internal/inputs"
	"example.com/lectern/runner/internal/library"
)

// listed is what "go list -json" prints of a package.
type listed struct {
	ImportPath, Name, Dir, Export, BuildID string
	Standard                               bool
	Imports, GoFiles, CgoFiles             []string
	EmbedPatterns, EmbedFiles              []string
	Module                                 *listedModule
	Error                                  *listedError
	DepsErrors                             []*listedError
}

type listedModule struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *listedModule
}

type listedError struct{ Pos, Err string }

const followOnError = "a package that it imports does not compile"

const listedFields = "ImportPath,Name,Dir,Export,BuildID,Standard,Imports,GoFiles,CgoFiles,EmbedPatterns,EmbedFiles,Module,Error,DepsErrors"

// list compiles packages and adds them to what is known. The caller holds the mutex.
func (m *Module) list(ctx context.Context, paths []string) error {
	start := time.Now()
	// -trimpath lets Go's cache serve the library wherever it was unpacked.
	arguments := []string{"list", "-e", "-deps", "-export", "-v", "-trimpath", "-buildvcs=false", "-overlay=" + overlayFile,
		"-tags=" + m.tags(), "-json=" + listedFields, "--"}
	for _, path := range paths {
		if err := checkPath(path); err != nil {
			m.known.Packages[path] = &Package{Path: path, Error: err.Error()}
		} else {
			arguments = append(arguments, path)
		}
	}
	answer, err := m.runList(ctx, append(arguments, "runtime"))
	if err != nil {
		return err
	}
	settled := true
	observe := func(subjects []inputs.Subject) (observed []inputs.Input) {
		for _, subject := range subjects {
			input, err := inputs.ObserveSince(subject, start)
			observed, settled = append(observed, input), settled && err == nil
		}
		return observed
	}
	moduleFiles := slices.Clone(m.workspace.files)
	for decoder := json.NewDecoder(bytes.NewReader(answer)); decoder.More(); {
		var l listed
		if err := decoder.Decode(&l); err != nil {
			return fmt.Errorf("reading the answer of go list: %w", err)
		}
		p := m.describe(&l)
		if p.Origin.Dir != "" {
			p.Sources = observe(l.sources())
			moduleFiles = append(moduleFiles, filepath.Join(p.Origin.Dir, "go.mod"))
		}
		m.known.Packages[p.Path] = p
	}
	for _, file := range moduleFiles {
		if !slices.ContainsFunc(m.known.Modules, func(i inputs.Input) bool { return i.Name == file }) {
			m.known.Modules = append(m.known.Modules, observe([]inputs.Subject{{Kind: inputs.Content, Name: file}})...)
		}
	}
	if m.unsettled = m.unsettled || !settled; !m.unsettled {
		m.save()
	}
	return nil
}

// checkPath refuses what the go command would take for a pattern, a folder or a flag.
func checkPath(path string) error {
	if path == "C" {
		return errors.New("a cell cannot use cgo; a package of your module can")
	}
	if slices.Contains([]string{"all", "cmd", "std", "tool", "work", "main"}, path) || strings.Contains(path, "...") {
		return fmt.Errorf("%q is not the path of a package", path)
	}
	return module.CheckImportPath(path)
}

// save caches the packages that compiled.
func (m *Module) save() {
	good := listing{Packages: map[string]*Package{}, Modules: m.known.Modules}
	for path, p := range m.known.Packages {
		if p.Error == "" {
			good.Packages[path] = p
		}
	}
	m.store.Put(m.key(), good)
}

func (m *Module) runList(ctx context.Context, arguments []string) ([]byte, error) {
	if m.workspace == nil {
		dir, err := m.store.Scratch()
		if err != nil {
			return nil, err
		}
		m.workspace = &workspace{dir: dir, overlay: map[string]string{}}
		m.workspaceError = m.workspace.write(m.toolchain)
	}
	if m.workspaceError != nil {
		return nil, m.workspaceError
	}
	cmd := m.goCommand(ctx, arguments...)
	cmd.Dir, cmd.Env = m.workspace.dir, append(cmd.Env, "PWD="+m.workspace.dir, "GOWORK="+filepath.Join(m.workspace.dir, "go.work"))
	log := &listLog{progress: m.progress}
	cmd.Stderr = log
	answer, err := cmd.Output()
	m.progress("")
	if err != nil {
		return nil, fmt.Errorf("the go command cannot load the packages (%w):\n%s", err, m.readable(log.complaints.String()))
	}
	return answer, nil
}

// A listLog reads what "go list -v" says as it works.
type listLog struct {
	progress   func(string)
	partial    []byte
	complaints strings.Builder
}

func (l *listLog) Write(data []byte) (int, error) {
	l.partial = append(l.partial, data...)
	for {
		line, rest, found := bytes.Cut(l.partial, []byte("\n"))
		if !found {
			return len(data), nil
		}
		if download, ok := bytes.CutPrefix(line, []byte("go: downloading ")); ok {
			l.progress("downloading " + string(download))
		} else if !bytes.ContainsAny(line, " \t:") {
			l.progress("compiling " + string(line))
		} else {
			l.complaints.WriteString(string(line) + "\n")
		}
		l.partial = rest
	}
}

func (m *Module) describe(l *listed) *Package {
	p := &Package{
		Path: l.ImportPath, Name: l.Name, Imports: l.Imports, Export: l.Export, BuildID: l.BuildID,
		Dir: l.Dir, GoFiles: append(l.GoFiles, l.CgoFiles...), Standard: l.Standard,
	}
	if len(l.CgoFiles) > 0 && l.ImportPath != "runtime/cgo" {
		p.Imports = append(p.Imports, "runtime/cgo", "syscall")
	}
	if from := l.Module; from != nil {
		p.Origin = Origin{Path: from.Path, Version: from.Version, Language: from.GoVersion}
		if from.Replace != nil && from.Replace.Path == from.Path { // see pinVersions
			p.Origin.Version = from.Replace.Version
		}
		if from.Dir == m.workspace.libraryDir() {
			p.Dir = ""
		} else if from.Main || from.Replace != nil && from.Replace.Version == "" {
			p.Origin.Dir = from.Dir
		}
		p.Foreign = !requiredByLectern(from.Path)
		p.Raw = p.Foreign && slices.ContainsFunc(p.Imports, IsRaw)
	}
	if fault := slices.DeleteFunc(append([]*listedError{l.Error}, l.DepsErrors...), func(e *listedError) bool { return e == nil }); len(fault) > 0 {
		p.Error = m.readable(strings.TrimPrefix(fault[0].Pos+": "+fault[0].Err, ": "))
	} else if l.Name == "main" {
		p.Error = l.ImportPath + " is a program, not a package that can be imported"
	} else if l.Export == "" && l.ImportPath != "unsafe" {
		p.Error = followOnError
	}
	return p
}

// IsRaw reports whether a package lets code reach the system without package os.
func IsRaw(path string) bool {
	return path == "syscall" || path == "plugin" || path == "golang.org/x/sys/unix" || path == "golang.org/x/sys/windows"
}

var relativePath = regexp.MustCompile(`(?m)(^|\s)(\.\.?[/\\][^:\n]+)`)

// readable rewrites the go command's paths, which start from the workspace, to start from
// the user's folder, and drops its advice about the workspace.
func (m *Module) readable(message string) string {
	here, _ := os.Getwd()
	message = relativePath.ReplaceAllStringFunc(message, func(match string) string {
		path := strings.TrimLeft(match, " \t\n")
		return match[:len(match)-len(path)] + filepath.Join(m.workspace.dir, path)
	})
	message = strings.NewReplacer(
		m.workspace.libraryDir(), library.Module,
		m.workspace.dir+string(filepath.Separator), "",
		m.env["GOROOT"], "$GOROOT",
		here+string(filepath.Separator), "",
		"cd "+m.workspace.libraryDir()+"\n\t", "",
	).Replace(message)
	if missing, found := strings.CutSuffix(message, ": import lookup disabled by -mod=readonly"); found {
		if message = missing + `; add its module to go.mod with "go get"`; m.env["GOMOD"] == os.DevNull {
			message += `, after "go mod init NAME" in the course's folder`
		}
	}
	return strings.TrimSpace(message)
}

// sources returns what decides how a package in one of the author's folders compiles.
func (l *listed) sources() []inputs.Subject {
	subjects := []inputs.Subject{{Kind: inputs.SourceNames, Name: l.Dir}}
	add := func(name string) { subjects = append(subjects, inputs.Subject{Kind: inputs.Content, Name: name}) }
	entries, _ := os.ReadDir(l.Dir)
	for _, entry := range entries {
		// Files that build constraints leave out count too, as an edit may bring them in.
		if inputs.IsSource(entry.Name()) {
			add(filepath.Join(l.Dir, entry.Name()))
		}
	}
	for _, file := range l.EmbedFiles {
		add(filepath.Join(l.Dir, file))
	}
	for _, pattern := range l.EmbedPatterns {
		// A new file may match, so every folder that the pattern looks into counts.
		for pattern = strings.TrimPrefix(pattern, "all:"); pattern != "."; pattern = filepath.Dir(pattern) {
			matches, _ := fs.Glob(os.DirFS(l.Dir), filepath.ToSlash(pattern))
			for _, match := range matches {
				_ = filepath.WalkDir(filepath.Join(l.Dir, match), func(name string, entry fs.DirEntry, err error) error {
					if err == nil && entry.IsDir() {
						add(name)
					}
					return nil
				})
			}
		}
		add(l.Dir)
	}
	return subjects
}
