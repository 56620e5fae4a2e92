package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/guest/display"
	"example.com/lectern/runner/internal/run/terminal"
)

// Cell writes a Go fence with its captions.
func (w *writer) Cell(c *document.Cell) {
	if c.Visibility != document.Absent {
		w.paragraph(anchor(c.ID))
	}
	w.captions(c, true)
	if c.Step == nil {
		w.listing("go", c.Code)
	} else if w.written <= c.Step.Index { // a cell in a footnote has had its turn
		w.codeBefore(c.Step.Index + 1)
	}
	w.captions(c, false)
}

// captions writes those of a cell's tables, or else those of its figures.
func (w *writer) captions(c *document.Cell, ofTables bool) {
	for _, output := range c.Output {
		if output.Caption != nil && output.Caption.OfTable == ofTables {
			w.caption(output.Caption)
		}
	}
}

// codeBefore writes the code that runs before some, also that which has no place of its own,
// such as a value in prose that changes something.
func (w *writer) codeBefore(index int) {
	for ; w.written < index; w.written++ {
		// What does not compile on the page might under GoNB's rules, and replace what other cells need.
		if u := w.program.units[w.written]; u.Given && u.CompileError == "" {
			w.code(u)
		} else if !u.Value {
			w.fixed(u)
		}
	}
}

func (w *writer) code(u *unit) {
	cells := w.program.cells(u)
	if len(cells) > 0 {
		w.labelTask(cells[len(cells)-1], &u.Step)
	}
	for _, c := range cells {
		c["source"] = lines(w.doc.Translated(strings.Join(c["source"].([]string), "")))
		if u.Visibility != document.Open {
			c.collapse()
		}
		w.add(c)
	}
	if len(cells) > 0 && !u.Value {
		for _, item := range display.WithoutLive(u.Output.Items) {
			cells[len(cells)-1].addOutput(item, u.Alt)
		}
	}
}

var blankLine = regexp.MustCompile(`(?m)^[ \t]*$`)

// fixed writes as Markdown what the page has of a cell that cannot be run.
func (w *writer) fixed(u *unit) {
	w.listing("go", u.Source)
	if u.Source != "" && u.CompileError == "" && u.Role != lower.Solution {
		w.paragraph(w.words.NeedsHidden)
	}
	for _, item := range display.WithoutLive(u.Output.Items) {
		if u.CompileError != "" {
			w.paragraph(w.words.DoesNotCompile)
		}
		if item.Kind == display.Text || item.Kind == display.Error {
			w.listing("text", terminal.Plain(terminal.Lines(item.Text)))
			continue
		}
		// It has a cell to itself, so that the prose stays fit to edit. An empty line would end the HTML.
		markup := blankLine.ReplaceAllString(strings.TrimSpace(item.Bundle(u.Alt)["text/html"]), "<!---->")
		w.endMarkdown()
		w.paragraph("<div>" + strings.ReplaceAll(markup, "$", "&#36;") + "</div>")
		w.endMarkdown()
	}
}

// cells returns the cell for a unit, after any that writes a file for it.
func (p *program) cells(u *unit) []cell {
	writeFile := func(name, code string) cell {
		return codeCell(fmt.Sprintf("%%%%writefile $GONB_TMP_DIR/%s\n%s", name, tidy(code)))
	}
	if u.alone {
		run := codeCell(p.source(u))
		if u.Expects {
			run.mayFail()
		}
		return []cell{writeFile(u.programFile(), u.Program), run}
	}
	if u.Program != "" {
		run := codeCell(strings.Replace(forKernel(u.Program), " package main", "package main", 1))
		if !u.Runs {
			run.mayFail()
		}
		return []cell{run}
	}
	source, misread := p.source(u), ""
	for _, d := range slices.Concat(u.declarations(), u.early) {
		if d.misread && !d.filed {
			d.filed, misread = true, misread+"\n"+d.text
		}
	}
	if misread != "" {
		name := fmt.Sprintf("declarations%d.go", u.Index+1)
		imports := slices.DeleteFunc(p.imports(), func(i lower.Import) bool { return !identifiers(misread)[i.Name] })
		file := "// " + p.phrases.MisreadComment + "\n\npackage main\n" + importBlock(imports) + misread
		return []cell{writeFile(name, file), codeCell("!*goimports -w " + name + "\n\n" + source)}
	}
	if source == "" {
		return nil
	}
	if u.Value {
		source = "// " + p.phrases.ValueComment + "\n" + source
	}
	return []cell{codeCell(source)}
}
