package chapter

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// findFloat recognises Quarto's "![Caption](file){#fig-x}", and its ": Caption {#tbl-x}" below a table.
func (c *collector) findFloat(n ast.Node) {
	if n.Kind() != ast.KindParagraph && n.Kind() != ast.KindTextBlock {
		return
	}
	switch first := n.FirstChild().(type) {
	case *ast.Image:
		next, ok := first.NextSibling().(*ast.Text)
		if !ok || !bytes.HasPrefix(bytes.TrimLeft(c.Source[next.Segment.Start:], " "), []byte("{#")) {
			return
		}
		label, at := c.takeLabel(n)
		if label == "" || n.ChildCount() > 1 {
			c.errorf(at, "a numbered image is a paragraph of its own, of the form ![Caption](file){#fig-name}")
			return
		}
		replace(n, &Float{Target: &Target{Kind: Figure, ID: label}})
	case *ast.Text:
		table, ok := n.PreviousSibling().(*extast.Table)
		if !ok || !bytes.HasPrefix(c.Source[first.Segment.Start:], []byte(": ")) {
			return
		}
		first.Segment.Start = min(first.Segment.Start+len(": "), first.Segment.Stop)
		label, _ := c.takeLabel(n)
		float, caption := &Float{Target: &Target{Kind: Table, ID: label}}, &Caption{}
		adopt(caption, n)
		replace(n, float)
		float.AppendChild(float, table)
		float.AppendChild(float, caption)
	}
}
