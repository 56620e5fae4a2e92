package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/tools/txtar"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/source/answers"
	"example.com/lectern/runner/internal/source/chapter"
)

// The folder has an archive for each chapter of the course, and in that a file for each wrong answer:
//
//	-- exr-scale: it adds --
//	return x + 2
//	-- exr-scale: the wrong factor --
//	2 * x
//	=>
//	3 * x
//
// The first takes the place of all that lies between the exercise's first pair of solution markers.
// The second changes a text that occurs once in the solution.
const wrongAnswersDir = "testdata/wrong-answers"

// A codeExercise is an exercise with cells to finish.
type codeExercise struct {
	*chapter.Homework
	tasks []*chapter.Code
}

// A wrongAnswer is an exercise's cells, with a mistake that a student might make.
type wrongAnswer struct {
	name string
	answers.Answer
}

// courseChapters returns the instructor's edition of each chapter, as it is before anything runs.
func courseChapters(t *testing.T) []*chapter.Chapter {
	files, _ := filepath.Glob(repository + "/chapters/*.md")
	if len(files) < 10 {
		t.Fatalf("the course has only %d files", len(files))
	}
	var chapters []*chapter.Chapter
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(file), ".md")
		parsed, _ := chapter.Parse(name, file, data, chapter.Instructor) // TestTheCourse reports the faults
		chapters = append(chapters, parsed)
	}
	return chapters
}

// exerciseBlocks returns a chapter's exercises in order.
func exerciseBlocks(ch *chapter.Chapter) (blocks []*chapter.Callout) {
	_ = ast.Walk(ch.Doc, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if callout, ok := node.(*chapter.Callout); ok && entering && callout.Homework != nil {
			blocks = append(blocks, callout)
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

func codeExercises(ch *chapter.Chapter) (exercises []codeExercise) {
	for i, block := range exerciseBlocks(ch) {
		exercise := codeExercise{Homework: block.Homework}
		for _, code := range ch.Code {
			if code.Exercise == i+1 && code.Marked != nil {
				exercise.tasks = append(exercise.tasks, code)
			}
		}
		if exercise.tasks != nil {
			exercises = append(exercises, exercise)
		}
	}
	return exercises
}

// answer returns the exercise's cells, with each stretch of the solution passed through change.
func (e codeExercise) answer(change func(solution string) string) answers.Answer {
	answer := answers.Answer{Label: e.Label}
	for _, task := range e.tasks {
		code, copied := "", 0
		for _, region := range task.Marked {
			lines := strings.Split(strings.TrimSuffix(task.Text[region.Start:region.End], "\n"), "\n")
			betweenMarkers := strings.Join(lines[1:len(lines)-1], "\n")
			code += task.Text[copied:region.Start] + change(betweenMarkers) + "\n"
			copied = region.End
		}
		answer.Cells = append(answer.Cells, answers.Cell{Code: code + task.Text[copied:]})
	}
	return answer
}

// withMistake applies a file of the archive to the solution, and counts the places that it changes.
func (e codeExercise) withMistake(mistake string) (answer answers.Answer, places int) {
	right, wrong, isPartial := strings.Cut(mistake, "\n=>\n")
	answer = e.answer(func(solution string) string {
		switch {
		case isPartial:
			places += strings.Count(solution, right)
			return strings.ReplaceAll(solution, right, strings.TrimSuffix(wrong, "\n"))
		case places == 0:
			places++
			return mistake
		}
		return solution
	})
	return answer, places
}

func readWrongAnswers(t *testing.T, name string, exercises []codeExercise) (all []wrongAnswer) {
	archive, err := txtar.ParseFile(filepath.Join(wrongAnswersDir, name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, file := range archive.Files {
		label, _, _ := strings.Cut(file.Name, ":")
		i := slices.IndexFunc(exercises, func(e codeExercise) bool { return e.Label == label })
		if i < 0 {
			t.Fatalf("%s: the chapter has no such code exercise", file.Name)
		}
		answer, places := exercises[i].withMistake(string(file.Data))
		if places != 1 {
			t.Fatalf("%s: the text to change occurs %d times in the solution", file.Name, places)
		}
		counts[label]++
		all = append(all, wrongAnswer{file.Name, answer})
	}
	for _, exercise := range exercises {
		if counts[exercise.Label] < 2 {
			t.Errorf("%s has %d wrong answers, and needs two", exercise.Label, counts[exercise.Label])
		}
	}
	return all
}

// readMarks returns the marks by student and exercise. One that waits for a person is missing.
func readMarks(t *testing.T, table []byte) map[[2]string]float64 {
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	marks := map[[2]string]float64{}
	for _, row := range rows[1:] {
		for i, label := range rows[0] {
			if mark, err := strconv.ParseFloat(row[i], 64); err == nil {
				marks[[2]string{row[0], label}] = mark
			}
		}
	}
	return marks
}

// markWrongAnswers hands in each wrong answer as a student's, and the solutions as one more's.
func markWrongAnswers(t *testing.T, file string, exercises []codeExercise, wrong []wrongAnswer) {
	w := newCourseWorkplace(t)
	var solutions []answers.Answer
	for _, exercise := range exercises {
		solutions = append(solutions, exercise.answer(func(solution string) string { return solution }))
	}
	w.write("class/right.md", answers.Write(solutions))
	for i, answer := range wrong {
		w.write(fmt.Sprintf("class/wrong%d.md", i), answers.Write([]answers.Answer{answer.Answer}))
	}
	file, _ = filepath.Abs(file)
	t.Log(w.run("lectern", "grade", file, "class"))

	written := readTree(w.path("marks"))
	marks, points := readMarks(t, written["marks.csv"]), map[string]float64{}
	for _, exercise := range exercises {
		points[exercise.Label] = exercise.Points
		if mark := marks[[2]string{"right", exercise.Label}]; mark != exercise.Points {
			t.Errorf("the solution of %s gets %v of %v", exercise.Label, mark, exercise.Points)
		}
	}
	for i, answer := range wrong {
		student := fmt.Sprint("wrong", i)
		mark, isMarked := marks[[2]string{student, answer.Label}]
		feedback := visible(string(written["feedback/"+student+".html"]))
		// An answer that never runs says nothing about the checks.
		neverRan := strings.Contains(feedback, "does not compile") || strings.Contains(feedback, "was not run")
		if !isMarked || feedback == "" || neverRan || mark >= points[answer.Label] {
			t.Errorf("%s: it gets %v of %v\n%s", answer.name, mark, points[answer.Label], feedback)
		}
	}
}

func TestWrongAnswersLoseMarks(t *testing.T) {
	for _, ch := range courseChapters(t) {
		exercises := codeExercises(ch)
		if exercises == nil {
			continue
		}
		t.Run(ch.Name, func(t *testing.T) {
			wrong := readWrongAnswers(t, ch.Name, exercises)
			t.Run("marked", func(t *testing.T) {
				citest.Only(t)
				markWrongAnswers(t, ch.File, exercises, wrong)
			})
		})
	}
}
