package site

import (
	"strconv"

	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/guest/display"
	"example.com/lectern/runner/internal/render/highlight"
)

func (r *renderer) Listing(l *document.Listing) { r.code(l.Language, l.Code) }

func (r *renderer) code(language, source string) {
	r.put(`<div class="code"><pre><code>`)
	highlight.Write(&r.Buffer, language, asShown(source))
	r.put("</code></pre></div>\n")
}

func (r *renderer) Cell(cell *document.Cell) {
	if cell.Visibility == document.Absent {
		r.anchor(cell.ID)
		return
	}
	r.put(`<div class="cell"`)
	r.id(cell.ID)
	if cell.Step != nil && r.doc.Live {
		r.attr("data-step", strconv.Itoa(cell.Step.Index))
	}
	r.put(">")
	r.line("source", cell.Quoted)
	switch {
	case cell.Code == "":
	case cell.Visibility == document.Folded:
		r.put(`<details class="fold"`)
		if r.doc.IsAside(cell) {
			r.put(" data-aside") // so print leaves it out
		}
		r.put("><summary>", escape(cell.Summary), "</summary>\n")
		r.code("go", cell.Code)
		r.put("</details>\n")
	default:
		r.code("go", cell.Code)
	}
	for _, output := range cell.Output {
		r.captioned(output.Caption, func() {
			for _, item := range output.Items {
				if item.Kind == display.LiveEnd {
					r.handsOn(cell, item)
				} else {
					r.item(item, cell.Alt)
				}
			}
		})
	}
	r.put("</div>\n")
}

func (r *renderer) item(item display.Item, alt string) {
	switch item.Kind {
	case display.Text:
		r.printedText("output", item.Text)
	case display.Error:
		r.printedText("output error", item.Text)
	case display.HTML:
		r.put(`<div class="shown scroll">`, item.Text, "</div>\n")
	case display.Tabular:
		r.put(`<div class="shown scroll">`, item.Table.HTML(), "</div>\n")
	case display.Picture:
		for _, image := range item.Images {
			r.picture(image, alt)
		}
	case display.Frames:
		r.frames(item, alt)
	}
}
