package document

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/yuin/goldmark/ast"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/words"
	"example.com/lectern/runner/internal/source/xref"
)

// A referent is what a label stands for.
type referent struct {
	name   string // "Figure 2.3"
	number string // "2.3", or the name if it has none
	link   xref.Link
}

func (c *Course) reference(in *words.Catalogue, label string) (referent, error) {
	target, link, err := c.index.Ref(label)
	if err != nil {
		return referent{}, err
	}
	of := link.Chapter
	to := referent{number: of.NumberOf(target), link: link}
	switch {
	case target.Top && of.Prefix != "":
		to.name, to.number = of.Heading(in), of.Prefix
	case to.number != "":
		to.name = target.Kind.Name(in).Numbered(to.number)
	case of.Withheld && of.Draft: // its titles are not given away
		to.name = cmp.Or(of.Heading(in), in.Unreleased)
	default:
		to.name = words.Fill(in.QuotedTitle, "title", target.Title)
	}
	to.number = cmp.Or(to.number, to.name)
	return to, nil
}

// nameOf returns what one of the chapter's own numbered things is called: "Figure 2.3".
func (r *resolver) nameOf(target *chapter.Target) string {
	return target.Kind.Name(r.doc.Words).Numbered(r.doc.Place.NumberOf(target))
}

// isLabel tells a reference from a citation. A work's key may start as a label does.
func (r *resolver) isLabel(n *chapter.Ref) bool {
	return n.IsLabel() && r.doc.Course.works[n.Label] == nil
}

// ref resolves "@label" or "@key". Without a bibliography, or in the text of a link, a key may be someone's handle.
func (r *resolver) ref(n *chapter.Ref) []Inline {
	c := r.doc.Course
	switch {
	case r.isLabel(n):
		return r.labelRef(n, false)
	case c.library == nil || r.inLink && c.works[n.Label] == nil:
		return []Inline{typedText([]byte(n.Typed))}
	}
	return r.citeInText(chapter.CitationItem{Ref: n})
}

// labelRef returns a link with a target's name, or if short with only its number.
func (r *resolver) labelRef(n *chapter.Ref, short bool) []Inline {
	to, err := r.doc.Course.reference(r.doc.Words, n.Label)
	if err != nil {
		r.errorf(n, "%v", err)
	}
	text := to.name
	if short {
		text = to.number
	}
	return r.appendLink(nil, &Link{To: to.link, Reference: true, Text: plain(text)})
}

// bracketed resolves references in brackets. Those that are neither all works nor only labels stay as typed.
func (r *resolver) bracketed(n *chapter.Citation) []Inline {
	isKey := func(item chapter.CitationItem) bool { return !r.isLabel(item.Ref) }
	hasMore := func(item chapter.CitationItem) bool {
		return isKey(item) || slices.ContainsFunc(slices.Concat(item.Prefix, item.Suffix), r.hasWords)
	}
	first := n.Items[0]
	switch {
	case !slices.ContainsFunc(n.Items, hasMore):
		var inlines []Inline
		for _, item := range n.Items {
			inlines = joined(", ", inlines, r.labelRef(item.Ref, item.Short))
		}
		return inlines
	case !slices.ContainsFunc(n.Items, isKey):
	case r.inLink && r.doc.Course.works[first.Ref.Label] == nil:
	case r.doc.Course.library != nil && n.InText:
		return r.citeInText(first)
	case r.doc.Course.library != nil:
		return r.citeInBrackets(n.Items)
	case !n.InText && len(first.Prefix) == 0 && isKey(first):
		r.errorOf(diag.NoBibliography, n, `this cites %s, and the course has no bibliography: name a BibTeX file in `+
			`course.yaml, as in "bibliography: references.bib"; if this is no citation, write \@`, first.Ref.Label)
	}
	return r.inlines(n)
}

// hasWords reports whether a node is more than space and commas.
func (r *resolver) hasWords(n ast.Node) bool {
	text, isText := n.(*ast.Text)
	return !isText || len(bytes.Trim(text.Value(r.source.Source), " \t,;")) > 0
}

func plain(text string) []Inline { return []Inline{&Text{Text: text}} }

// joined puts a separator between two texts, unless one is empty.
func joined(separator string, a, b []Inline) []Inline {
	if len(a) == 0 || len(b) == 0 {
		return append(a, b...)
	}
	return append(append(a, &Text{Text: separator}), b...)
}
