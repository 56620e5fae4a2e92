// Package reads tells Lectern which files and environment variables a chapter uses.
//
// It registers with internal/testlog, the hook by which "go test" caches results.
// That is no public API: programs are linked with -checklinkname=0, and where the
// hook is missing they are built without this package and never cached.
//
// To see what other packages read as they are initialised, it has to be ready before
// package os, so it imports only what os does.
package reads

import (
	"runtime"
	"sync/atomic"
	"syscall"
	_ "unsafe" // for go:linkname

	"example.com/lectern/runner/internal/guest/wire"
)

// hook has the methods of testlog.Interface.
type hook interface {
	Getenv(key string)
	Stat(file string)
	Open(file string)
	Chdir(dir string)
}

//go:linkname setLogger internal/testlog.SetLogger
func setLogger(hook)

func init() { setLogger(&logger{}) }

type logger struct {
	// lastVariable spares a loop around os.Getenv a system call each time.
	lastVariable atomic.Pointer[string]
}

func (l *logger) Getenv(key string) {
	if last := l.lastVariable.Swap(&key); last == nil || *last != key {
		wire.Send(wire.Getenv, key)
	}
}

const resume = wire.Module + "/runner/internal/guest/resume"

func (*logger) Stat(file string) {
	stack := callers()
	switch {
	case calls(stack, resume+".sumFiles"), calls(stack, resume+".copyFile"):
		// They ask only what kind of file it is, and then read it. Its time is nothing to the chapter.
	case calls(stack, "os.rename"): // it looks at what it is about to replace
		wire.SendPath(wire.Replace, file)
	case calls(stack, "os.MkdirAll"):
		wire.SendPath(wire.Folder, file)
	default:
		wire.SendPath(wire.Stat, file)
	}
}

func (*logger) Chdir(dir string) { wire.SendPath(wire.Stat, dir) }

func (*logger) Open(file string) {
	for _, kind := range intent(callers()) {
		wire.SendPath(kind, file)
	}
}

func callers() string {
	var stack [2048]byte
	return string(stack[:runtime.Stack(stack[:], false)])
}

// update is what a file that is opened for both reading and writing is reported as.
var update = []wire.Kind{wire.Open, wire.Append}

// intent tells why a file is opened. The hook is not told, but the stack shows the
// caller and its arguments. When in doubt it is an update, which is never wrong, only slow.
func intent(stack string) []wire.Kind {
	switch {
	case calls(stack, "os.removeAll"): // it opens the folder above only to delete from it
		return nil
	case calls(stack, "os.Open"), calls(stack, "os.openDir"), calls(stack, "os.OpenRoot"):
		return []wire.Kind{wire.Open}
	case calls(stack, "os.StartProcess"):
		return []wire.Kind{wire.Process}
	case calls(stack, "os.CreateTemp"):
		return []wire.Kind{wire.Create}
	}
	arguments, ok := after(stack, "\nos.OpenFile(")
	if !ok {
		arguments, _ = after(stack, "\nos.(*Root).OpenFile(")
	}
	digits, _ := after(arguments, "}, 0x") // the flag follows the name
	flag := 0
	for _, c := range digits {
		switch {
		case '0' <= c && c <= '9':
			flag = flag<<4 | int(c-'0')
		case 'a' <= c && c <= 'f':
			flag = flag<<4 | int(c-'a'+10)
		case c == ',':
			return intentOf(flag)
		default: // "?" marks a value that the runtime is not sure of
			return update
		}
	}
	return update
}

func intentOf(flag int) []wire.Kind {
	switch {
	case flag&syscall.O_EXCL != 0: // what comes of it depends on whether the file is there
		return update
	case flag&syscall.O_TRUNC != 0:
		return []wire.Kind{wire.Create}
	case flag&syscall.O_WRONLY != 0:
		return []wire.Kind{wire.Append}
	case flag&(syscall.O_RDWR|syscall.O_CREAT) != 0:
		return update
	}
	return []wire.Kind{wire.Open}
}

func calls(stack, function string) bool {
	_, found := after(stack, "\n"+function+"(")
	return found
}

// after returns the rest of the line that follows the first match in text.
func after(text, match string) (string, bool) {
	for i := 0; i+len(match) <= len(text); i++ {
		if text[i:i+len(match)] == match {
			start := i + len(match)
			end := start
			for end < len(text) && text[end] != '\n' {
				end++
			}
			return text[start:end], true
		}
	}
	return "", false
}
