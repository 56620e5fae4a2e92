package marking

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
)

// A Call is one of an answer's functions, called by a check. Package exercise starts each of them with
//
//	if call := Enter(); call != nil { defer call.Leave(); x = Take(call, 0, x) }
type Call struct {
	arguments map[string]*snapshot // by their place and kind, which hold whatever an answer names its functions
	copies    map[address]reflect.Value
}

// maxCalls is how many calls are watched before each check, as watching copies the arguments.
const maxCalls = 20

var (
	calls   int  // since the last check
	inCall  bool // spares the calls that the answer makes itself a look at the stack
	altered = map[string]bool{}
)

// Enter returns nil unless the function that calls it is to be watched.
func Enter() *Call {
	if inCall || calls >= maxCalls {
		return nil
	}
	return enter()
}

func enter() *Call {
	if os.Args[1] != OnCopies {
		calls++
	}
	const ownFrames = 3 // this, Enter and the answer's function
	cell, _, _ := caller(ownFrames, Answer, Checks, Helper)
	if cell < 0 || Role(program.Roles[cell]) == Answer {
		return nil
	}
	inCall = true
	return &Call{map[string]*snapshot{}, map[address]reflect.Value{}}
}

// Take watches an argument and returns it, or else returns a copy of it. A receiver has the place -1.
func Take[T any](call *Call, place int, argument T) T {
	v := reflect.ValueOf(&argument).Elem()
	name := fmt.Sprint(place, " ", v.Kind())
	switch {
	case slices.Contains(os.Args[2:], name):
	case os.Args[1] == OnCopies:
		detach(v, call.copies)
	case !altered[name]:
		call.arguments[name] = newSnapshot(new(argument))
	}
	return argument
}

// Leave reports the arguments that are no longer as they were, each only once.
func (call *Call) Leave() {
	inCall = false
	for name, s := range call.arguments {
		if !s.holds() {
			altered[name] = true
			send(Altered, running, "", name)
		}
	}
}

// detach makes a value point to copies of all that a snapshot of it would hold.
func detach(v reflect.Value, copies map[address]reflect.Value) {
	visit(v, func(holder, live reflect.Value) {
		at := addressOf(live)
		duplicate, isKnown := copies[at]
		if !isKnown {
			duplicate = copyOf(live)
			copies[at] = duplicate
			eachPart(duplicate, func(part reflect.Value) { detach(part, copies) })
		}
		if holder.Kind() == reflect.Pointer {
			duplicate = duplicate.Index(0).Addr()
		}
		holder.Set(duplicate)
	})
}

// turnsPerYield is how many turns of an answer's loops a goroutine gets before the others have theirs.
const turnsPerYield = 1 << 14

var turns int

// Turn starts each turn of an answer's loops. WebAssembly never interrupts a goroutine, so without it
// one that polls for another would wait for ever.
func Turn() {
	turns++
	if turns%turnsPerYield == 0 {
		runtime.Gosched()
	}
}
