// Package marking takes the place of package harness in the programs that "lectern grade" runs. It
// tells the host how the checks come out, by a call that no answer can make.
//
// An answer shares its program with the checks, and this package can be believed only because the
// answer is type-safe Go that cannot import it. Package exercise sees to that.
package marking

import (
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"example.com/lectern/runner/internal/guest/harness"
	"example.com/lectern/runner/internal/guest/home"
)

// An Event is what the program tells the host. Each comes with a cell's index, a place and a text.
type Event uint32

// The events.
const (
	Began   Event = iota // a cell begins
	Ended                // it has ended
	Passed               // a check, with its message; the place is the same in every answer's program
	Missed               // the same, but it is false
	Failed               // a panic or an error; the cell and the place are the answer's line, if there is one
	Changed              // a variable of the lesson's, whose name is the text, is no longer as it was
	Undone               // the same, and it has been put back
	Altered              // an argument that a check has handed to the answer is no longer as it was
	Finished
)

// A Role says whose a cell is.
type Role byte

// The roles.
const (
	Lesson Role = 'l'
	Answer Role = 'a'
	Checks Role = 'c'
	Helper Role = 'h' // checks that do not count, and only run because others need them
)

// A Program describes the running program.
type Program struct {
	Package string         // its import path
	Roles   string         // of each cell
	Origins []int          // of each cell, a number that is the same in every answer's program
	Watched map[string]any // pointers to the lesson's variables that the checks use and the answer may change
}

// The program's arguments are its number in the module, one of these, and then the variables and
// arguments that the solution changes too, which are not watched.
const (
	AsSolution = "solution" // changes are reported, and never undone
	AsAnswer   = "answer"
	OnCopies   = "copies" // the same, and the answer gets copies of what the checks hand it
)

// maxStack ends an endless recursion with a message that says so, before memory runs out.
const maxStack = 128 << 20

var (
	program Program
	running int                      // the cell
	mayFail bool                     // it is meant to
	before  = map[string]*snapshot{} // by variable
)

// Start must be called before the first cell.
func Start(p Program) {
	program, harness.Marker = p, marker{}
	home.Path = p.Package
	for _, name := range os.Args[2:] {
		delete(p.Watched, name)
	}
	debug.SetMaxStack(maxStack)
}

// Chosen runs the one of a module's programs that the host asks for.
func Chosen(programs ...func()) {
	number, _ := strconv.Atoi(os.Args[0])
	programs[number]()
}

// Cell runs a cell. The next one runs whatever comes of it.
func Cell(index int, expectsError bool, body func()) {
	running, mayFail = index, expectsError
	calls, inCall = 0, false
	role := Role(program.Roles[index])
	for name, pointer := range program.Watched {
		if role == Lesson {
			delete(before, name)
		} else if before[name] == nil {
			before[name] = newSnapshot(pointer)
		}
	}
	send(Began, index, "", "")
	guarded(body)
	reportChanges(role == Answer && os.Args[1] != AsSolution)
	send(Ended, index, "", "")
}

func guarded(body func()) {
	defer func() {
		value := recover()
		if value != nil {
			marker{}.Fail(fmt.Sprint("panic: ", value))
		}
	}()
	body()
}

// reportChanges looks at the watched variables. One that stays changed is reported only once.
func reportChanges(undo bool) {
	for name, s := range before {
		switch {
		case s.holds():
		case undo:
			send(Undone, running, "", name)
			defer s.restore() // after the others have been looked at, as they may share memory
		default:
			send(Changed, running, "", name)
			delete(before, name)
			delete(program.Watched, name)
		}
	}
}

type marker struct{}

// Check passes on a check if a cell of checks has made it, itself or through the lesson's functions.
func (marker) Check(passed bool, message string) {
	cell, _, place := caller(0, Answer, Checks, Helper)
	if cell < 0 || Role(program.Roles[cell]) != Checks {
		return
	}
	calls, inCall = 0, false
	reportChanges(false)
	if passed {
		send(Passed, cell, place, message)
	} else {
		send(Missed, cell, place, message)
	}
}

func (marker) Fail(message string) {
	cell, line, _ := caller(0, Answer)
	if mayFail && cell < 0 {
		return
	}
	if cell < 0 {
		cell = running
	}
	send(Failed, cell, strconv.Itoa(line), message)
}

// Done says that every cell has run.
func Done() { send(Finished, 0, "", "") }

// Between is for lowered code, like the rest of this file. Marking has no use for what they report.
func Between() {}

// Value takes a value in prose.
func Value(any) {}

// FailCheck takes the fault of calling a function whose names a later cell has declared again.
func FailCheck(string) {}

// A Launcher passes over the cells that are programs of their own, as there are no processes.
type Launcher struct{}

// NewLauncher returns a Launcher.
func NewLauncher() Launcher { return Launcher{} }

// Run does nothing.
func (Launcher) Run(int, bool) {}
