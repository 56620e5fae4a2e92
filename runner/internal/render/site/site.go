// Package site renders documents as web pages that work offline, from any folder, and without
// JavaScript. It touches no disk.
package site

import (
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/render/math"
)

// MaxPageBytes is the size that Lectern keeps a page's HTML under, as far as that is up to it.
const MaxPageBytes = 1_000_000

// A Site renders one edition of a course. It is safe for concurrent use.
type Site struct {
	course *document.Course
	memo   Memo
	math   math.Renderer
}

// A Memo keeps each chapter's typeset formulas from one build to the next. It changes no result,
// but without it every edit of a chapter typesets all its formulas again, at about 0.2 ms each.
// What it keeps holds for any source, macros and edition, but only for this version of the
// program. Its methods are called concurrently.
type Memo interface {
	// Load returns what was last stored for a chapter's name, or nil.
	Load(name string) []byte
	Store(name string, data []byte)
}

// A File is one file of the site.
type File struct {
	Path string // from the site's root, with slashes
	Data []byte
}

// A Page is all that one chapter adds to the site.
type Page struct {
	// Files starts with the HTML. Pictures are named by their content, so two pages may bring the same one.
	Files []File
	Part  Part
}

// A Part is a chapter's share of the one-page edition. It is empty in a course too large
// for that edition to be one HTML file.
type Part struct {
	HTML   []byte
	Glyphs []math.Glyph
}

// New returns the site of a course. The memo may be nil.
func New(course *document.Course, memo Memo) *Site {
	// These are made while the first document is resolved.
	go templates()
	go commonScript()
	return &Site{course: course, memo: memo}
}
