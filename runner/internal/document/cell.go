package document

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/guest/display"
	"example.com/lectern/runner/internal/source/chapter"
)

// A Cell is a Go fence with what it shows.
type Cell struct {
	ID         string
	Visibility Visibility
	Code       string // empty unless it is shown
	Quoted     string // the name of the declaration that Code quotes, if it does
	Summary    string // what stands for the code while it is folded
	Step       *Step  // nil if it does not run

	Output []Output
	Alt    string // of its pictures
	// HandsOn is nil unless its output has a hands-on figure.
	HandsOn *HandsOn
}

// An Output is some of what a cell shows, under one caption or none.
type Output struct {
	Caption *Caption
	Items   []display.Item
}

// pinnedOutput is the comment that ends a cell with what it must print.
var pinnedOutput = regexp.MustCompile(`(?m)^// ?(?:Unordered o|O)utput:.*(?:\n//.*)*\s*\z`)

// placeholder matches the comment that stands for a solution, in any language's syntax.
var placeholder = regexp.MustCompile(`(?m)^[ \t]*\S+ ` + regexp.QuoteMeta(chapter.Placeholder) + `$`)

// Translated returns code with that comment in the chapter's language. Lowering knows it only in English.
func (d *Document) Translated(code string) string {
	if d.Words.Homework.YourCode == chapter.Placeholder {
		return code
	}
	return placeholder.ReplaceAllStringFunc(code, func(line string) string {
		return strings.TrimSuffix(line, chapter.Placeholder) + d.Words.Homework.YourCode
	})
}

func (r *resolver) cell(n *chapter.Cell) *Cell {
	cell := &Cell{ID: n.ID, Visibility: visibility(n.Options)}
	if n.Code != nil {
		cell.Step = r.doc.Steps[n.Code.Index]
		cell.Visibility = cell.Step.Visibility
	}
	items := display.FoldLive(r.items(n.Code))
	cell.HandsOn = r.handsOn(cell.Step)
	code, quoted := n.Shown, n.Options.Source
	if quoted != "" {
		code = r.results.Quotes[quoted]
	} else if len(items) > 0 && strings.Contains(code, "utput:") {
		code = pinnedOutput.ReplaceAllString(code, "") // the output itself follows
	}
	if cell.Visibility.ShowsCode() && strings.TrimSpace(code) != "" {
		cell.Code = r.doc.Translated(code)
		cell.Summary = cmp.Or(n.Options.CodeSummary, r.doc.Words.Code)
		cell.Quoted = quoted[strings.LastIndexByte(quoted, '/')+1:]
	}
	cell.Output = r.captioned(n, items)
	cell.Alt = r.altText(n, items)
	if step := cell.Step; step != nil {
		step.Source, step.Pinned = cell.Code, strings.TrimSpace(pinnedOutput.FindString(n.Shown))
		step.Starter = cell.Code
		if cell.Code != "" && step.Role == lower.Task && !step.Runs {
			step.Starter = r.doc.Translated(step.Text)
		}
		step.Section, step.Alt = cmp.Or(r.section, r.doc.PlainTitle), cell.Alt
	}
	return cell
}

// A captionSpan is the range of a cell's items that a caption is for.
type captionSpan struct {
	caption    *Caption
	start, end int
}

// captioned groups a cell's items, in order, so that each caption has its tables or pictures.
func (r *resolver) captioned(n *chapter.Cell, items []display.Item) (groups []Output) {
	var spans []captionSpan
	if n.Table != nil {
		spans = append(spans, r.span(n.Table, n.TableCaption, items, display.Tabular))
	}
	if n.Figure != nil {
		spans = append(spans, r.span(n.Figure, n.FigureCaption, items, display.Picture, display.Frames))
	}
	slices.SortStableFunc(spans, func(a, b captionSpan) int { return a.start - b.start })
	done := 0
	for i, span := range spans {
		if i+1 < len(spans) {
			span.end = min(span.end, spans[i+1].start)
		}
		groups = append(groups, Output{Items: items[done:span.start]}, Output{span.caption, items[span.start:span.end]})
		done = span.end
	}
	return append(groups, Output{Items: items[done:]})
}

// span reaches from the first item of some kinds to the last. If there is none, what the cell
// printed is the table or the figure.
func (r *resolver) span(
	target *chapter.Target, text *chapter.Caption, items []display.Item, kinds ...display.Kind,
) captionSpan {
	span := captionSpan{caption: r.caption(target)}
	if text != nil {
		span.caption.Text = r.inlines(text)
	}
	for i, item := range items {
		if !isOfKind(item, kinds) {
			continue
		}
		if span.end == 0 {
			span.start = i
		}
		span.end = i + 1
	}
	if span.end == 0 {
		span.end = len(items)
	}
	return span
}

// altText makes do with the caption if the author gave no fig-alt, and notes the lack.
func (r *resolver) altText(n *chapter.Cell, items []display.Item) string {
	if n.AltText != nil {
		return r.plainText(n.AltText)
	}
	if slices.ContainsFunc(items, display.Item.HasPicture) {
		r.doc.NoAlt = append(r.doc.NoAlt, n.Code.Pos)
	}
	if n.FigureCaption != nil {
		return r.plainText(n.FigureCaption)
	}
	return r.doc.Words.UndescribedPicture
}
