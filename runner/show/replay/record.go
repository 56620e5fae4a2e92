package replay

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/lectern/runner/internal/heap"
	"example.com/lectern/runner/internal/reach"
)

// A record is what is kept of a step's last run.
type record struct {
	Code  string // a sum of its own code
	Quick bool   // running it again takes less time than looking at its values
	Key   string // a sum of all that it depended on
	Patch *heap.Patch
	Files string // the version of the files that it left
}

// A start is the state in which a step begins.
type start struct {
	key     string // "" if it cannot be told from another
	effects reach.Effect
	survey  *heap.Survey
}

func sum(parts ...any) string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts))) }

// prepare looks at all that a step is about to depend on.
func (n *notebook) prepare(s *Step) start {
	code := program()
	if code == nil {
		return start{}
	}
	r, unknown := s.reach, start{effects: s.reach.Effects}
	// Values may hold functions and methods that the step does not name, which use more variables.
	for held := []ast.Node{}; !n.racing; {
		variables, ok := code.pointers(r)
		if !ok {
			break
		}
		survey, err := world.Survey(variables)
		if err != nil {
			break
		}
		if more := code.heldBy(survey); len(more) > len(held) {
			held, r = more, code.Of(append(more, s.code)...)
			continue
		}
		files := ""
		if r.Effects&reach.Reads != 0 {
			files = n.files
		}
		if r.Effects&reach.Unknown != 0 || files != "" && slices.ContainsFunc(slices.AppendSeq(slices.Clone(r.Strings), maps.Keys(survey.Strings)), leavesHome) {
			return start{effects: r.Effects}
		}
		return start{sum(n.settings, files, r.Code(), survey.Sum()), r.Effects, survey}
	}
	return unknown
}

// pointers returns the variables that r uses; ok is false if one that matters was given to no step.
func (code *source) pointers(r *reach.Reach) (variables []any, ok bool) {
	for _, name := range slices.Sorted(maps.Keys(r.Uses)) {
		if pointer := code.variables[name]; pointer != nil {
			variables = append(variables, pointer)
		} else if !code.IsConstant(name) {
			return nil, false
		}
	}
	return variables, true
}

// heldBy returns the program's own functions and types that are among some values.
func (code *source) heldBy(survey *heap.Survey) (nodes []ast.Node) {
	for entry := range survey.Funcs {
		if strings.HasPrefix(runtime.FuncForPC(entry).Name(), "main.") {
			_, function := code.functionsAt(entry)
			nodes = append(nodes, function...)
		}
	}
	for t := range survey.Types {
		if name, _, _ := strings.Cut(t.Name(), "["); t.PkgPath() == "main" {
			nodes = append(nodes, code.Declarations(name)...)
		}
	}
	return nodes
}

// catchUp brings about what the steps before a target did.
func (n *notebook) catchUp(target *Step, before []*Step) {
	planned := plan(target, before)
	for _, s := range planned {
		var last record
		if s.reach != nil {
			n.load(s.fileName(), &last)
		}
		if last.Quick && last.Code == sum(s.reach.Code()) {
			n.perform(s, start{effects: s.reach.Effects}, s.runSilently)
		} else if from := n.prepare(s); !n.restore(s, from, last, planned) {
			n.perform(s, from, s.runSilently)
		}
		s.done = true
	}
}

func (n *notebook) restore(s *Step, from start, last record, planned []*Step) bool {
	if from.key == "" || from.key != last.Key || from.effects&reach.Configures != 0 {
		return false
	}
	writes := from.effects&reach.Writes != 0
	// Files last by themselves, and to write them twice may well give others.
	if restored := last.Patch != nil && from.survey.Apply(last.Patch) == nil; !restored && (!writes || !s.leavesOnlyFiles(planned)) {
		return false
	}
	if writes {
		n.files = last.Files
	}
	return true
}

// Values are worth keeping if they are small, or if the step took longer than to read them would.
const (
	smallBytes     = 4 << 20
	bytesPerSecond = 200 << 20
)

// perform runs a step and records what came of it.
func (n *notebook) perform(s *Step, from start, run func() (ok bool)) {
	goroutines, began := runtime.NumGoroutine(), time.Now()
	ok := run()
	worth := smallBytes + int(time.Since(began).Seconds()*bytesPerSecond)
	if from.effects&reach.Writes != 0 {
		n.files = rand.Text()
	}
	if from.effects&reach.Configures != 0 {
		if n.settings = sum(n.settings, from.key); from.key == "" {
			n.settings = rand.Text()
		}
	}
	n.racing = n.racing || from.effects&reach.Spawns != 0 && !settles(goroutines)
	if from.key == "" {
		if s.reach != nil && worth > smallBytes+bytesPerSecond/2 { // it may have been quick once
			n.save(s.fileName(), record{})
		}
		return
	}
	r := record{Code: sum(s.reach.Code()), Files: n.files}
	// A key is needed in any case to tell what a step with lasting effects has done.
	mayRepeat := from.effects&(reach.Writes|reach.Configures) == 0
	if r.Quick = mayRepeat && from.survey.Bytes > worth; ok && !n.racing && !r.Quick {
		r.Key = from.key
		if patch, after, err := from.survey.Changes(); err == nil {
			if r.Quick = mayRepeat && after.Bytes > worth; !r.Quick {
				r.Patch = patch
			}
		}
	}
	n.save(s.fileName(), r)
}

// settles waits a little for the goroutines that a step started to end.
func settles(goroutines int) bool {
	for range 20 {
		if runtime.NumGoroutine() <= goroutines {
			return true
		}
		time.Sleep(time.Millisecond)
	}
	return false
}

func (s *Step) fileName() string { return fmt.Sprint("cell", s.number) }
