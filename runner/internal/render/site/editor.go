package site

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/source/course"
)

// firstWords are the editor's phrases that a page needs before the editor is loaded.
var firstWords = []string{"Edit", "WriteAnswer", "YourAnswers", "Download", "Load", "NotLoaded"}

// editor ends a chapter that can be edited with the element from which the page's script starts, and adds
// the file that the editor loads.
func (r *renderer) editor() {
	if !r.doc.Live {
		return
	}
	data := newEditorData(r.doc)
	r.editorStart(data, "")
	r.files = append(r.files, File{course.Assets + "/cells/" + r.place.Name + ".js", parcel.Of(data)})
}

// editableList returns the file that names the chapters that can be edited, if there are any. By it the editor
// tells a chapter that is gone from one that has failed to load.
func (s *Site) editableList() []File {
	var names []string
	for _, c := range s.course.Chapters {
		if c.IsLive(s.course.Live) {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []File{{course.Assets + "/editable.js", parcel.Of(names)}}
}

// editorStart writes the element that becomes the panel of the reader's work. In the one-page edition it
// names the page on which the chapter is edited.
func (r *renderer) editorStart(data editorData, attributes string) {
	phrases := map[string]string{}
	for _, name := range firstWords {
		phrases[name] = r.words.Editor[name]
	}
	encoded, _ := json.Marshal(phrases) // strings cannot fail
	r.put(`<div class="work"`, attributes)
	r.attr("data-chapter", r.place.Name)
	r.attr("data-version", data.Version)
	r.attr("data-code", r.codeVersion())
	r.attr("data-phrases", string(encoded))
	if len(r.doc.Exercises) > 0 {
		r.put(" data-exercises")
	}
	r.either("", ` data-page="`+escape(address(onePageFile, r.place.Page()))+`"`)
	r.put("></div>\n")
}

// answerable writes the attributes by which the editor knows an exercise's box. The exercise may be nil.
func (r *renderer) answerable(exercise *document.Exercise) {
	if exercise == nil || !r.doc.Live {
		return
	}
	r.attr("data-exercise", exercise.Label)
	if exercise.Written() {
		r.put(" data-written")
	}
}

// formulaWithValues writes a formula so that the editor can mark it, if it has values that an edit may outdate.
func (r *renderer) formulaWithValues(f *document.Formula) {
	steps := f.Steps()
	if !r.doc.Live || len(steps) == 0 || r.copying {
		r.formula(f)
		return
	}
	r.put(`<span data-step="`, strings.Trim(fmt.Sprint(steps), "[]"), `">`)
	r.formula(f)
	r.put("</span>")
}
