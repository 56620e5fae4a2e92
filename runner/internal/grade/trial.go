package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/lectern/runner/internal/grade/sandbox"
	"example.com/lectern/runner/internal/grade/worker"
	"example.com/lectern/runner/internal/guest/marking"
)

// What an answer may take with its checks: the least, or so many times what the solution takes.
const (
	LeastTime, timeFactor     = 5 * time.Second, 10
	LeastMemory, memoryFactor = 512 << 20, 4
	mostMemory                = 3 << 30 // of the 4 GiB that WebAssembly can address
)

// lessonFactor times a chapter's own limit of time is what its cells get in WebAssembly.
const lessonFactor = 5

// maxChecks is the most that one run may make.
const maxChecks = 100000

// A trial is what came of one run of a program.
type trial struct {
	program    *program
	isSolution bool
	checks     []trialCheck
	failures   []Failure
	printed    string
	inLesson   string // the first failure of one of its cells

	took     time.Duration // from the start of the answer
	memory   int64
	answered bool // the lesson came as far as the answer
	finished bool

	changed, undone []string // variables of the lesson's
	altered         []string // arguments that the checks handed to the answer
	spoilt          bool     // the answer has changed by name what the checks use
	touched         []sandbox.Access
	overread        []string
	lacked          []string

	began       time.Time
	counts      map[string]int // of checks, by their place
	outOfMemory bool
	trap        string // what wazero or Go gave as the cause of a sudden end
}

// A trialCheck is a check that was made.
type trialCheck struct {
	id      string // its place, and how often that had been reached
	passed  bool
	message string
}

// tryAnswer runs an answer's program. One that changes what a check hands it may have changed what the
// check wants, so it runs again on copies, and a check has to pass both times.
func (m *marker) tryAnswer(
	ctx context.Context, w *worker.Worker, q *question, p *program, solved *solvedRun,
) (*trial, error) {
	t, err := m.try(ctx, w, q, p, solved, marking.AsAnswer)
	if err != nil || t.altered == nil {
		return t, err
	}
	onCopies, err := m.try(ctx, w, q, p, solved, marking.OnCopies)
	if err != nil {
		return nil, err
	}
	again := map[string]trialCheck{}
	for _, check := range onCopies.checks {
		again[check.id] = check
	}
	failsOnCopies := false
	for i, check := range t.checks {
		if check.passed && !again[check.id].passed {
			t.checks[i] = trialCheck{check.id, false, cmp.Or(again[check.id].message, check.message)}
			failsOnCopies = true
		}
	}
	t.overread = append(t.overread, onCopies.overread...)
	if t.failures == nil {
		t.failures = onCopies.failures
	}
	if failsOnCopies {
		t.fail(Failure{Kind: ChangedArgument})
	}
	return t, nil
}

// try runs a program, within the limits that follow from the solution's run unless it is that.
// The mode is one of package marking's.
func (m *marker) try(
	ctx context.Context, w *worker.Worker, q *question, p *program, solved *solvedRun, mode string,
) (*trial, error) {
	s := q.sheet
	job := sandbox.Job{
		Module: p.module, Cells: p.Cells, Dir: workingDir, Files: s.files,
		Debug:     slices.Concat(m.toolsOf(s).module.Debug(), s.debug),
		Arguments: []string{strconv.Itoa(p.number), mode}, IsSolution: true, Memory: mostMemory,
	}
	forLesson := lessonFactor * s.solved.Timeout
	limit := forLesson
	if solved != nil {
		job.Arguments = append(job.Arguments, solved.Changed...)
		job.IsSolution, job.Allowed = false, map[sandbox.Access]int{}
		job.Memory = min(max(LeastMemory, memoryFactor*solved.Memory), mostMemory)
		limit = max(LeastTime, timeFactor*solved.Took).Round(time.Second)
		for _, access := range solved.Touched {
			if !slices.Contains(s.onlySolving, access.Path) {
				job.Allowed[access]++
			}
		}
	}
	t := &trial{program: p, isSolution: solved == nil, counts: map[string]int{}}
	err := w.Run(ctx, job, forLesson, func(r sandbox.Report) time.Duration {
		wasAnswered := t.answered
		t.hear(r)
		if t.answered && !wasAnswered {
			return limit
		}
		return 0
	})
	t.took = time.Since(t.began)
	switch {
	case errors.Is(err, worker.ErrTooSlow):
		t.fail(Failure{Kind: TookTooLong, Message: strconv.Itoa(int(limit.Seconds()))})
	case errors.Is(err, worker.ErrCrashed):
		t.fail(Failure{Kind: Unmarkable, Message: err.Error()})
	case err != nil:
		return nil, err
	case !t.finished:
		t.explainEnd(job.Memory)
	}
	return t, nil
}

func (t *trial) fail(f Failure) {
	if len(t.failures) < maxFailures || f.Kind != Panicked {
		t.failures = append(t.failures, f)
	}
}

func (t *trial) hear(r sandbox.Report) {
	switch r.Kind {
	case sandbox.Said:
		t.hearProgram(r)
	case sandbox.Printed:
		t.printed += r.Text
	case sandbox.Touched:
		t.touched = append(t.touched, r.Access)
	case sandbox.Overread:
		t.overread = append(t.overread, r.Access.Path)
	case sandbox.Lacked:
		t.lacked = append(t.lacked, r.Access.Path)
	case sandbox.OutOfMemory:
		t.outOfMemory = true
	case sandbox.Stopped:
		t.memory, t.trap = r.Memory, r.Text
	}
}

func (t *trial) hearProgram(r sandbox.Report) {
	cell := t.program.Cells[r.Cell]
	switch r.Event {
	case marking.Began:
		if !t.answered && cell.Role == marking.Answer {
			t.answered, t.began = true, time.Now()
		}
	case marking.Passed, marking.Missed:
		t.counts[r.Place]++
		if len(t.checks) < maxChecks {
			id := fmt.Sprint(r.Place, t.counts[r.Place])
			t.checks = append(t.checks, trialCheck{id, r.Event == marking.Passed && !t.spoilt, r.Text})
		}
	case marking.Failed:
		line, _ := strconv.Atoi(r.Place)
		if cell.Role == marking.Lesson { // which may be hidden, so the student is not told
			t.inLesson = cmp.Or(t.inLesson, r.Text)
		} else {
			t.fail(Failure{Kind: Panicked, Cell: cell.Answer, Line: line, Message: r.Text})
		}
	case marking.Undone:
		t.undone = append(t.undone, r.Text)
	case marking.Changed:
		t.changed = append(t.changed, r.Text)
		t.spoilt = !t.isSolution && overlap(t.changed, t.program.Used) && overlap(t.changed, t.program.Named)
	case marking.Altered:
		t.altered = append(t.altered, r.Text)
	case marking.Finished:
		t.finished = true
	}
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// explainEnd says why a program ended before its last cell did. What Go prints as it gives up is cut
// from the output, as its trace is of generated code.
func (t *trial) explainEnd(memory int64) {
	crash := ""
	for _, start := range []string{"runtime: ", "fatal error: ", "panic: "} {
		if at := strings.Index("\n"+t.printed, "\n"+start); at >= 0 {
			t.printed, crash = t.printed[:at], t.printed[at:]+crash
		}
	}
	for line := range strings.Lines(crash) {
		if t.trap == "" && (strings.HasPrefix(line, "fatal error: ") || strings.HasPrefix(line, "panic: ")) {
			t.trap = strings.TrimSpace(line)
		}
	}
	switch {
	case t.outOfMemory || strings.Contains(crash, "out of memory"):
		t.fail(Failure{Kind: TookTooMuch, Message: strconv.FormatInt(memory>>20, 10)})
	case t.trap != "":
		t.fail(Failure{Kind: Panicked, Message: t.trap})
	default:
		t.fail(Failure{Kind: Exited})
	}
}
