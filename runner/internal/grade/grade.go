// Package grade marks homework.
//
// The chapter is run as a build runs it (open.go), and described as a sheet of questions (sheet.go). Package
// handin finds each student's answers. An attempt is an answer in the place of a solution: it is compiled
// (attempt.go), linked with many others (link.go) and run in a sandbox (trial.go), all by workers that can be
// killed. The solution goes the same way first, and its run is the reference that says which checks there
// are and what limits hold (reference.go, score.go). Package report writes the marks.
package grade

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"example.com/lectern/runner/internal/compile/exercise"
	"example.com/lectern/runner/internal/grade/handin"
	"example.com/lectern/runner/internal/grade/report"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/words"
)

// Options say what to mark.
type Options struct {
	Chapter  string
	HandedIn []string // files, folders and archives
	Output   string
	Force    bool // run every answer, whatever the cache holds
	Progress Progress
}

// A Result is what marking did.
type Result struct {
	*report.Book
	Ran int // different answers
}

// Grade marks what was handed in, and writes the marks. No hand-in can cause an error.
func Grade(ctx context.Context, options Options) (Result, error) {
	output, err := report.OpenFolder(options.Output)
	if err != nil {
		return Result{}, err
	}
	cache, err := store.Open()
	if err != nil {
		return Result{}, err
	}
	defer cache.Trim()
	s, err := openSheet(ctx, options, cache)
	if err != nil {
		return Result{}, err
	}
	book := s.newBook()
	entered, err := report.ReadHandMarks(options.Output, book.Exercises)
	if err != nil {
		return Result{}, err
	}
	students, err := handin.Collect(ctx, options.HandedIn, s.forHandIns(), options.Output, options.Chapter)
	if err != nil {
		return Result{}, err
	}
	if students == nil {
		return Result{}, fmt.Errorf("%s: there are no hand-ins here", strings.Join(options.HandedIn, ", "))
	}

	m := &marker{cache: cache, progress: options.Progress, force: options.Force}
	attempts := map[*handin.Answer]*attempt{}
	for _, q := range s.questions {
		m.addQuestion(q)
		for _, student := range students {
			if answer := student.Answers[q.Label]; answer != nil && q.HasChecks {
				attempts[answer] = m.add(q, answer.Cells)
			}
		}
	}
	err = m.finish(ctx)
	if err != nil {
		return Result{}, err
	}

	s.addChecks(book)
	for _, student := range students {
		book.Students = append(book.Students, s.row(student, attempts))
	}
	book.Enter(entered)
	return Result{book, len(m.answers)}, output.Write(book)
}

func openSheet(ctx context.Context, options Options, cache *store.Store) (*sheet, error) {
	const order = "name the chapter first, and then what was handed in"
	source, faults := course.Open(options.Chapter)
	switch {
	case faults != nil:
		return nil, faults
	case !source.Single:
		return nil, fmt.Errorf("%s is a folder: name the chapter that has the exercises", options.Chapter)
	case isAnswersFile(options.Chapter):
		return nil, fmt.Errorf("%s is an answers file; %s", options.Chapter, order)
	}
	source.Single = false // students had it as a part of the whole
	o := &opening{cache: cache, progress: options.Progress, force: options.Force, handedIn: options.HandedIn}
	sheets, err := o.open(ctx, source, &source.Chosen)
	if err != nil {
		return nil, err
	}
	if sheets[0].questions == nil {
		return nil, fmt.Errorf("%s has no exercises; %s", options.Chapter, order)
	}
	return sheets[0], nil
}

func (s *sheet) newBook() *report.Book {
	book := &report.Book{Title: s.asSet.PlainTitle, Words: s.asSet.Words}
	for _, q := range s.questions {
		book.Exercises = append(book.Exercises, report.Exercise{Label: q.Label, Heading: q.Heading(), Points: q.Points})
	}
	return book
}

// addChecks tells the book what the solutions' runs have shown.
func (s *sheet) addChecks(book *report.Book) {
	book.Notes = append(book.Notes, missingFiles(s.run)...)
	for i, q := range s.questions {
		for _, fault := range q.solutionFaults() {
			book.Notes = append(book.Notes, fault.Error())
		}
		if q.byHand() {
			continue
		}
		for _, check := range q.reference.Checks {
			known := report.Question{Hidden: check.Hidden, Message: check.Message}
			book.Exercises[i].Checks = append(book.Exercises[i].Checks, known)
		}
	}
}

func (s *sheet) row(student *handin.Student, attempts map[*handin.Answer]*attempt) *report.Student {
	row := &report.Student{Name: student.Name, Unread: student.Files == nil}
	for _, note := range student.Notes {
		row.Notes = append(row.Notes, report.Note(note))
	}
	for _, q := range s.questions {
		var entry report.Entry
		answer := student.Answers[q.Label]
		switch {
		case answer == nil && !q.byHand() && !row.Unread:
			entry.Mark = new(0.0)
		case answer == nil:
		case q.byHand():
			entry.Text, entry.Code = answer.Text, textsOf(answer.Cells)
		default:
			o := attempts[answer].outcome
			entry = o.entry(q.Points, s.asSet.Words)
			for _, note := range o.Notes {
				row.Notes = append(row.Notes, report.Note{Label: q.Label, Message: note})
			}
		}
		row.Entries = append(row.Entries, entry)
	}
	return row
}

// entry shares the points equally among the checks.
func (o *outcome) entry(points float64, in *words.Catalogue) report.Entry {
	entry := report.Entry{Code: textsOf(o.Answer), Printed: strings.ToValidUTF8(o.Printed, "\ufffd")}
	if !o.has(Unmarkable) {
		entry.Mark = report.Rounded(points * float64(o.passed()) / float64(len(o.Checks)))
	}
	for _, check := range o.Checks {
		check.Message = strings.ToValidUTF8(check.Message, "\ufffd")
		entry.Checks = append(entry.Checks, report.Check(check))
	}
	for _, failure := range o.Failures {
		text := strings.ToValidUTF8(failure.Text(in), "\ufffd")
		if len(o.Answer) > 1 && failure.Line > 0 {
			text = words.Fill(in.Homework.InCell, "n", strconv.Itoa(failure.Cell), "text", text)
		}
		entry.Failures = append(entry.Failures, text)
	}
	return entry
}

func textsOf(cells []exercise.AnswerCell) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, cell.Text)
	}
	return texts
}
