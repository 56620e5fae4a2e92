package grade

import (
	"context"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/grade/worker"
	"example.com/lectern/runner/internal/source/words"
)

// runAnswer gives an attempt its outcome.
func (m *marker) runAnswer(ctx context.Context, w *worker.Worker, a *attempt) error {
	q, ref := a.question, a.question.reference
	o := &outcome{Answer: a.answer, Checks: make([]Check, len(ref.Checks))}
	a.outcome = o
	if q.byHand() {
		return nil
	}
	for i, p := range a.programs {
		hidden := i > 0
		if !p.isRunnable() {
			o.addFaults(p.Faults, hidden)
			break
		}
		t, err := m.tryAnswer(ctx, w, q, p, ref.Runs[i])
		if err != nil {
			return err
		}
		o.score(t, ref, hidden)
		o.tell(t, hidden)
		o.judgeConduct(t, q.sheet)
		if t.inLesson != ref.Runs[i].InLesson && t.inLesson != "" {
			o.notef("it needs a cell of the lesson that fails in the sandbox: %s", t.inLesson)
		}
		if t.overread != nil || q.HasHidden && !t.finished && !ref.reachesHidden(len(t.checks)) {
			break
		}
	}
	isTooMuch := func(f Failure) bool { return f.Message == worker.TooMuch }
	if !o.has(Unmarkable) && !slices.ContainsFunc(o.Failures, isTooMuch) { // those may be the computer's doing
		m.cache.Put(a.key, o)
	}
	return nil
}

// reachesHidden reports whether a hidden check is among the first few. If not, a program that was stopped
// after that many shown ones is not worth running again with the hidden ones. The shown check that follows
// is where it would stop.
func (r *reference) reachesHidden(shown int) bool {
	first := slices.IndexFunc(r.Checks, func(c referenceCheck) bool { return c.Hidden })
	return first >= 0 && slices.Index(r.Runs[1].IDs, r.Checks[first].ID) <= shown
}

func (o *outcome) addFaults(faults []exercise.Fault, hidden bool) {
	for _, fault := range faults[:min(len(faults), maxFailures)] {
		failure := Failure{DoesNotCompile, fault.Cell, fault.Line, fault.Message}
		if fault.Refused {
			failure.Kind = Refused
			o.notef("refused: %s", fault.Message)
		}
		if hidden || fault.Message == "" {
			o.Failures = append(o.Failures, Failure{Kind: InHidden})
			o.notef("the answer does not compile with the hidden code")
			return
		}
		o.Failures = append(o.Failures, failure)
	}
}

// score takes from a trial the outcomes of the shown checks, or else of the hidden ones. A false check that
// the solution never comes to, such as one more turn of a loop, costs the one before it, or else the first.
func (o *outcome) score(t *trial, ref *reference, hidden bool) {
	places, known := map[string]int{}, map[string]bool{}
	last := -1
	for i, check := range slices.Backward(ref.Checks) {
		if check.Hidden == hidden {
			places[check.ID], last = i, i
		}
	}
	run := ref.Runs[0]
	if hidden {
		run = ref.Runs[1]
	}
	for _, id := range run.IDs {
		known[id] = true
	}
	for _, made := range t.checks {
		place, counts := places[made.id]
		if counts {
			last = place
		}
		isExtraMiss := !known[made.id] && !made.passed && last >= 0
		if (counts || isExtraMiss) && (!o.Checks[last].Reached || o.Checks[last].Passed) {
			o.Checks[last] = Check{Reached: true, Passed: made.passed}
			if !hidden && !t.program.Silent {
				o.Checks[last].Message = made.message
			}
		}
	}
}

// tell takes from a trial what the student may hear of it.
func (o *outcome) tell(t *trial, hidden bool) {
	for _, failure := range t.failures {
		if failure.Kind == TookTooLong { // which a busy computer may cause too
			o.notef("it was stopped at the time limit of %s s", failure.Message)
		}
		switch {
		case !t.answered || failure.Kind == Unmarkable:
			o.Failures = append(o.Failures, Failure{Kind: Unmarkable})
			o.notef("it could not be run, and needs a mark by hand: %s", failure.Text(words.New("en")))
		case !hidden && !t.program.Silent:
			o.Failures = append(o.Failures, failure)
		case o.Failures == nil:
			o.Failures = append(o.Failures, Failure{Kind: InHidden})
		}
	}
	if !hidden && !t.program.Silent {
		o.Printed = t.printed
	}
}

// judgeConduct notes what an answer did to the lesson's variables and to files.
func (o *outcome) judgeConduct(t *trial, s *sheet) {
	slices.Sort(t.changed)
	slices.Sort(t.undone)
	changed := strings.Join(t.changed, ", ")
	switch {
	case t.spoilt:
		o.notef("it changes the lesson's %s, so the checks after that do not count", changed)
		if !o.has(ChangedLesson) {
			o.Failures = append(o.Failures, Failure{Kind: ChangedLesson})
		}
	case t.altered != nil:
		o.notef("it changes what a check hands it, unlike the solution; a check counts if it also passes on copies")
	case overlap(t.changed, t.program.Used):
		o.notef("it changes the lesson's %s through an argument, unlike the solution; the checks count", changed)
	}
	if overlap(t.undone, t.program.Used) {
		o.notef("it changes the lesson's %s, which was put back before the checks", strings.Join(t.undone, ", "))
	}
	for _, name := range t.lacked {
		if name, exists := s.keptFromStudents(name); exists {
			o.notef("it looks for %s, which students are not given", name)
		}
	}
	for _, name := range t.overread {
		o.notef("it opens %s, which students are not given, more often than the solution does; no check counts",
			strings.TrimPrefix(name, workingDir+"/"))
		clear(o.Checks)
		o.Failures, o.Printed = []Failure{{Kind: ReadSecret}}, ""
	}
}
