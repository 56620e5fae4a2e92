package marking

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// cellFile starts the name under which the compiler knows a cell. Its index follows.
const cellFile = "lectern-cell-"

// caller finds the innermost call that lies in a cell with one of some roles, but for the first few frames.
// It returns that cell, or -1, and the line in it. The place lists the lines of cells from there inwards.
func caller(skip int, roles ...Role) (cell, line int, place string) {
	var counters [100]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(2+skip, counters[:])])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		_, number, _ := strings.Cut(frame.File, cellFile)
		index, err := strconv.Atoi(strings.TrimSuffix(number, ".go"))
		if err != nil {
			continue
		}
		place = fmt.Sprintf("%d:%d %s", program.Origins[index], frame.Line, place)
		if slices.Contains(roles, Role(program.Roles[index])) {
			return index, frame.Line, place
		}
	}
	return -1, 0, ""
}
