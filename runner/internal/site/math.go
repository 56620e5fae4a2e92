package site

import (
	"strings"

	"example.com/lectern/runner/internal/chapter"
	"example.com/lectern/runner/internal/tex"
)

// A glyphSet holds the glyphs of a page, each once, in the order of first use.
type glyphSet struct {
	list []tex.Glyph
	has  map[string]bool
}

func (s *glyphSet) add(glyphs []tex.Glyph) {
	for _, g := range glyphs {
		if s.has == nil {
			s.has = map[string]bool{}
		}
		if !s.has[g.ID] {
			s.has[g.ID], s.list = true, append(s.list, g)
		}
	}
}

func (s *glyphSet) write(b *buffer) {
	if len(s.list) == 0 {
		return
	}
	b.put(`<svg class="glyphs" aria-hidden="true"><defs>`)
	for _, g := range s.list {
		b.put(g.Definition)
	}
	b.put("</defs></svg>\n")
}

func (r *renderer) formula(f *chapter.Formula, at int) {
	labels := f.Labels()
	var source, spoken strings.Builder
	for _, part := range f.Parts {
		drawn, said := part.TeX, part.TeX
		if part.Value != nil {
			said = r.value(part.Value)
			drawn = tex.Literal(said)
		} else if part.Label != nil && len(labels) > 1 { // each on its own row
			said = "(" + r.place.Numbered(part.Label.Number) + ")"
			drawn = `\qquad` + tex.Literal(said)
		}
		source.WriteString(drawn)
		spoken.WriteString(said)
	}
	drawing, err := r.site.math.Draw(source.String(), f.Display)
	if err != nil {
		r.faults.Addf(r.ch.PosAt(blame(f, err.Error(), at)), "bad TeX: %v", err)
		return
	}
	r.glyphs.add(drawing.Glyphs)
	if f.Display {
		r.put(`<span class="equation">`)
		for _, label := range labels {
			r.anchor(label.ID)
		}
		r.put(`<span class="scroll">`)
	}
	r.put(`<svg class="m" role="img" aria-label="`, escape(strings.Join(strings.Fields(spoken.String()), " ")), `" `,
		drawing.Attrs, ">", drawing.Body, "</svg>")
	if f.Display {
		if r.put("</span>"); len(labels) == 1 {
			r.put(`<span class="equation-number">(`, r.place.Numbered(labels[0].Number), ")</span>")
		}
		r.put("</span>")
	}
}

// blame returns the offset of the command that message calls undefined, or else start.
func blame(f *chapter.Formula, message string, start int) int {
	if command, ok := strings.CutPrefix(message, "Undefined control sequence "); ok {
		for _, part := range f.Parts {
			if i := tex.Index(part.TeX, command); i >= 0 {
				return part.At + i
			}
		}
	}
	return start
}
