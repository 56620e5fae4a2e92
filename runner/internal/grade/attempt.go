package grade

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/grade/worker"
	"example.com/lectern/runner/internal/run/store"
)

// An attempt is one answer to one question. Students whose answers are the same share it.
//
// If the question has hidden checks, it has two programs. The first has nothing of those, and all that
// the student is told in words comes from it. Of the second, only which hidden checks pass is told.
type attempt struct {
	question   *question
	answer     []exercise.AnswerCell
	isSolution bool
	key        store.Key

	programs []*program
	outcome  *outcome // once it is known
}

// A program is an attempt, compiled with or without the hidden checks.
type program struct {
	*worker.Compiled
	pkg, archive string
	module       string // the file that it is linked into
	number       int    // in that
}

func (p *program) isRunnable() bool { return p.Faults == nil }

// compile gives an attempt its programs.
func (m *marker) compile(ctx context.Context, w *worker.Worker, a *attempt) error {
	first, err := m.compileOne(ctx, w, a, a.answer, false)
	if err != nil {
		return err
	}
	// In a file written by hand, a helper may follow the cell that uses it.
	if joined := inOneCell(a.answer); !first.isRunnable() && len(joined) < len(a.answer) {
		other, err := m.compileOne(ctx, w, a, joined, false)
		if err != nil {
			return err
		}
		if other.isRunnable() {
			first, a.answer = other, joined
		}
	}
	if a.isSolution && !first.isRunnable() {
		a.question.reference.Refusal = first.Faults[0].Message
		first, err = m.compileOne(ctx, w, a, a.answer, false)
	}
	a.programs = []*program{first}
	if err != nil || !first.isRunnable() || !a.question.HasHidden {
		return err
	}
	second, err := m.compileOne(ctx, w, a, a.answer, true)
	a.programs = append(a.programs, second)
	return err
}

func (m *marker) compileOne(
	ctx context.Context, w *worker.Worker, a *attempt, answer []exercise.AnswerCell, withHidden bool,
) (*program, error) {
	q, s := a.question, a.question.sheet
	name := fmt.Sprint("answer", m.compiled.Add(1))
	p := &program{pkg: "marked/" + name, archive: filepath.Join(m.scratch, name+".a")}
	source := worker.Source{Dir: s.dir, Tools: m.toolsOf(s).Tools, Archive: p.archive}
	source.Attempt = exercise.Attempt{
		Code: s.solved.Code, Exercise: q.number, Answer: answer, Package: p.pkg, WithHidden: withHidden,
		Trusted: a.isSolution && q.reference.Refusal != "",
	}
	for _, cell := range s.run.Result.Lowered.Cells {
		source.Names = append(source.Names, cell.Names)
	}
	var err error
	p.Compiled, err = w.Compile(ctx, source)
	if errors.Is(err, worker.ErrTooSlow) || errors.Is(err, worker.ErrCrashed) {
		p.refuse(worker.TooMuch)
		return p, nil
	}
	return p, err
}

func (p *program) refuse(message string) {
	p.Compiled = &worker.Compiled{Faults: []exercise.Fault{{Cell: 1, Refused: true, Message: message}}}
}

// inOneCell joins the cells that stand at the same task.
func inOneCell(answer []exercise.AnswerCell) (joined []exercise.AnswerCell) {
	for _, cell := range answer {
		if last := len(joined) - 1; last >= 0 && joined[last].Task == cell.Task {
			joined[last].Text += "\n" + cell.Text
		} else {
			joined = append(joined, cell)
		}
	}
	return joined
}

// runnable returns those of an attempt's programs that have compiled.
func (a *attempt) runnable() []*program {
	return slices.DeleteFunc(slices.Clone(a.programs), func(p *program) bool { return !p.isRunnable() })
}
