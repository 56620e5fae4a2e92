package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/lectern/runner/internal/grade/sandbox"
	"example.com/lectern/runner/internal/grade/worker"
	"example.com/lectern/runner/internal/guest/marking"
	"example.com/lectern/runner/internal/source/words"
)

// A reference is what a question's solution does in the sandbox. It says which checks there are.
type reference struct {
	Checks []referenceCheck // those that it passes, the shown ones first
	Runs   []*solvedRun     // parallel to an attempt's programs

	Refusal string   // why it would be refused if a student handed it in
	Faults  []string // why else it does not get full marks
}

// A referenceCheck is one that earns a share of the points.
type referenceCheck struct {
	ID      string // as in a trialCheck of its run
	Hidden  bool
	Message string // it may hold the solution's results, so it is for the instructor only
}

// A solvedRun is what answers' runs have to know of one of the solution's.
type solvedRun struct {
	IDs      []string // of all the checks that it made
	Took     time.Duration
	Memory   int64
	Changed  []string // variables of the lesson's, and arguments
	Touched  []sandbox.Access
	InLesson string // as in a trial
}

func (m *marker) runSolution(ctx context.Context, w *worker.Worker, a *attempt) error {
	q, ref := a.question, a.question.reference
	var trials []*trial
	for _, p := range a.programs {
		if !p.isRunnable() {
			ref.Refusal = ""
			ref.Faults = append(ref.Faults, "it does not compile for WebAssembly: "+p.Faults[0].Message)
			return nil // and it is not cached, as the cause may pass
		}
		t, err := m.try(ctx, w, q, p, nil, marking.AsSolution)
		if err != nil {
			return err
		}
		trials = append(trials, t)
		run := &solvedRun{Took: t.took, Memory: t.memory, Touched: t.touched, InLesson: t.inLesson}
		run.Changed = slices.Concat(t.changed, t.altered)
		for _, check := range t.checks {
			run.IDs = append(run.IDs, check.id)
		}
		ref.Runs = append(ref.Runs, run)
	}
	whole := trials[len(trials)-1]
	ref.add(trials[0].checks, false)
	if q.HasHidden {
		ref.add(hiddenAmong(whole.checks, trials[0].checks), true)
	}
	ref.explain(whole, q.sheet)
	if whole.finished {
		m.cache.Put(q.key, ref)
	}
	return nil
}

func (r *reference) add(checks []trialCheck, hidden bool) {
	for _, check := range checks {
		if check.passed {
			r.Checks = append(r.Checks, referenceCheck{check.id, hidden, check.message})
		} else if len(r.Faults) < maxFailures {
			r.Faults = append(r.Faults, "it fails a check: "+check.message)
		}
	}
}

func (r *reference) explain(t *trial, s *sheet) {
	for _, failure := range t.failures {
		r.Faults = append(r.Faults, failure.Text(words.New("en")))
	}
	if r.Faults != nil && t.inLesson != "" {
		r.Faults = append(r.Faults, "a cell of the lesson fails there: "+t.inLesson)
	}
	for _, access := range t.touched {
		if slices.Contains(s.onlySolving, access.Path) && r.Refusal == "" {
			r.Refusal = fmt.Sprintf("it reads %s, which students are not given; link to it",
				strings.TrimPrefix(access.Path, workingDir+"/"))
		}
	}
}

// hiddenAmong returns all checks less the shown ones. Where both kinds are made at one place, as from
// a table with hidden rows, their messages tell them apart, or else the shown ones come first.
func hiddenAmong(all, shown []trialCheck) []trialCheck {
	place := func(c trialCheck) string { return c.id[:strings.LastIndexByte(c.id, ' ')] }
	all, shown = slices.Clone(all), slices.Clone(shown)
	for _, keyOf := range []func(trialCheck) string{func(c trialCheck) string { return place(c) + c.message }, place} {
		unmatched, matched := map[string]int{}, map[string]int{}
		for _, c := range shown {
			unmatched[keyOf(c)]++
		}
		all = slices.DeleteFunc(all, func(c trialCheck) bool { return move(keyOf(c), unmatched, matched) })
		shown = slices.DeleteFunc(shown, func(c trialCheck) bool { return move(keyOf(c), matched, unmatched) })
	}
	return all
}

// move takes one from a count, if there is any, and adds it to another.
func move(key string, from, to map[string]int) bool {
	if from[key] == 0 {
		return false
	}
	from[key]--
	to[key]++
	return true
}
