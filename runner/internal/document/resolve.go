package document

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"

	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/run/output"
	"example.com/lectern/runner/internal/source/chapter"
)

// Results are what came of a chapter's code. After a failed run there are none, and the
// document then serves only to find the faults of the prose.
type Results struct {
	Lowered *lower.Chapter
	Outputs []output.Cell     // parallel to the chapter's Code
	Quotes  map[string]string // the source of each declaration that it quotes
}

// A resolver makes one document.
type resolver struct {
	doc     *Document
	source  *chapter.Chapter
	results Results
	faults  diag.List
	inLink  bool
	section string // the last heading
}

// Resolve makes the document of one of the course's chapters. It is whole even with faults.
func (c *Course) Resolve(ch *chapter.Chapter, results Results) (*Document, diag.List) {
	doc := &Document{
		Course:     c,
		Place:      c.index.Chapter(ch.Name),
		Title:      &Heading{Level: 1, Text: []Inline{&Text{Text: ch.Title}}},
		PlainTitle: ch.Title,
		Subtitle:   ch.Subtitle,
		Byline:     strings.Trim(ch.Author+" · "+ch.Date, " ·"),
		Lowered:    results.Lowered,
	}
	doc.Words = c.WordsOf(doc.Place)
	doc.Live = doc.Place.IsLive(c.Live)
	r := &resolver{doc: doc, source: ch, results: results}
	doc.Steps = r.steps()
	doc.Blocks = r.blocks(ch.Doc)
	r.addReferences()
	for _, note := range ch.Footnotes {
		doc.Footnotes = append(doc.Footnotes, r.blocks(note))
	}
	r.finishExercises()
	r.checkSlides()
	return doc, r.faults.Sorted()
}

func (r *resolver) errorf(at ast.Node, format string, args ...any) {
	r.faults.Addf(r.source.PosAt(at.Pos()), format, args...)
}

// errorOf reports a fault of a kind that has a cure.
func (r *resolver) errorOf(kind diag.Kind, at ast.Node, format string, args ...any) {
	r.errorf(at, format, args...)
	r.faults[len(r.faults)-1].Kind = kind
}

// unknown reports a node that the parser makes and this package has not learnt.
func (r *resolver) unknown(n ast.Node) { r.errorf(n, "Lectern has no way to show this (%T)", n) }

func (r *resolver) blocks(parent ast.Node) (blocks []Block) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		block := r.block(n)
		if block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (r *resolver) block(n ast.Node) Block {
	switch n := n.(type) {
	case *ast.Paragraph:
		return &Paragraph{Text: r.inlines(n)}
	case *ast.TextBlock:
		return &Paragraph{Text: r.inlines(n), Tight: true}
	case *ast.Blockquote:
		return &Quotation{r.blocks(n)}
	case *ast.ThematicBreak:
		return &Rule{}
	case *ast.List:
		return r.list(n)
	case *extast.Table:
		return r.table(n)
	case *chapter.Heading:
		return r.heading(n)
	case *chapter.Cell:
		return r.cell(n)
	case *chapter.Listing:
		return &Listing{n.Language, r.doc.Translated(n.Shown)}
	case *chapter.Callout:
		return r.callout(n)
	case *chapter.Float:
		return r.float(n)
	case *chapter.MathBlock:
		return &Equation{r.formula(&n.Formula, n.Pos())}
	case *chapter.HTMLBlock:
		return &HTMLBlock{r.markup(n.Markup)}
	case *chapter.GeneratedList:
		if n.Of == chapter.ChapterList {
			return &Contents{}
		}
		return r.references()
	case *chapter.Caption, *chapter.Footnote: // resolved with what they belong to
	default:
		r.unknown(n)
	}
	return nil
}

func (r *resolver) heading(n *chapter.Heading) *Heading {
	h := &Heading{
		Level: n.Level, ID: n.ID, Alias: n.Alias, Nested: n.Nested,
		Number: r.doc.Place.Numbered(n.Number), Text: r.inlines(n), Plain: r.plainText(n),
	}
	r.section = strings.TrimSpace(h.Number + " " + h.Plain)
	if n == r.source.TitleHeading {
		r.doc.Title = h
		r.doc.TitleInBlocks = true
		r.doc.PlainTitle = h.Plain
	}
	return h
}

func (r *resolver) list(n *ast.List) *List {
	list := &List{Ordered: n.IsOrdered(), Start: n.Start, Marker: n.Marker, Tight: n.IsTight}
	for item := n.FirstChild(); item != nil; item = item.NextSibling() {
		list.Items = append(list.Items, r.blocks(item))
	}
	return list
}

func (r *resolver) table(n *extast.Table) *Table {
	table := &Table{Align: make([]string, len(n.Alignments))}
	for i, alignment := range n.Alignments {
		if alignment != extast.AlignNone {
			table.Align[i] = alignment.String()
		}
	}
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		var cells [][]Inline
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, r.inlines(cell))
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func (r *resolver) callout(n *chapter.Callout) *Callout {
	name := n.Class.Name(r.doc.Words)
	if n.Target != nil {
		name = r.nameOf(n.Target)
	}
	callout := &Callout{Class: string(n.Class), ID: n.ID, Name: name, Title: r.inlines(n.Title), Blocks: r.blocks(n)}
	r.homework(n, callout)
	return callout
}

func (r *resolver) float(n *chapter.Float) *Float {
	float := &Float{}
	switch content := n.FirstChild().(type) {
	case *ast.Image:
		float.Image = r.image(content)
	case *extast.Table:
		float.Table = r.table(content)
	}
	float.Caption = r.caption(n.Target)
	float.Caption.Text = r.inlines(n.LastChild())
	return float
}

func (r *resolver) caption(target *chapter.Target) *Caption {
	name := r.nameOf(target)
	return &Caption{OfTable: target.Kind == chapter.Table, ID: target.ID, Name: name}
}
