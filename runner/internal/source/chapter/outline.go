package chapter

import (
	"slices"
	"strings"

	"example.com/lectern/runner/internal/source/words"
)

// An Outline is all that other pages need to know of a chapter, and all that it asks of them.
// It is plain data without maps, so equal outlines have equal encodings.
type Outline struct {
	Name, File  string
	Title       string
	Description string
	Draft       bool
	Unnumbered  bool
	HasCode     bool
	Slides      SlideMode
	NamesLive   bool   // its code mentions show.Live
	Language    string // empty for the course's
	Words       []words.Phrase
	Live        *bool // nil for the course's setting
	// Withheld is set if it has no page: for a draft in the student's edition, or as another is built alone.
	Withheld bool

	Counts  []Count // of what is numbered
	Lists   []ListKind
	Labels  []Target // what references may point to
	Aliases []string // the paths in the course that other tools give its page
	Anchors []string // the ids on its page, sorted

	Refs  []string // the labels and the works that it refers to, sorted
	Links []string // the addresses of its links and images as written, sorted
}

// Outline returns the chapter's outline.
func (c *Chapter) Outline() Outline {
	namesLive := slices.ContainsFunc(c.Code, func(code *Code) bool { return strings.Contains(code.Text, ".Live(") })
	return Outline{
		NamesLive: namesLive,
		Name:      c.Name, File: c.File, Title: c.Title, Description: c.Description,
		Draft: c.Draft, Unnumbered: c.Unnumbered, HasCode: len(c.Code) > 0,
		Language: c.Language, Words: c.Words, Live: c.Live,
		Slides:   c.Slides,
		Withheld: c.withheld, Counts: c.sortedCounts(), Lists: c.lists, Aliases: c.aliases,
		Labels: c.labels, Anchors: sortedSet(c.anchors), Refs: sortedSet(c.refs), Links: sortedSet(c.links),
	}
}

func sortedSet(s []string) []string { return slices.Compact(slices.Sorted(slices.Values(s))) }

// IsLive reports whether readers can edit and run the chapter's cells, given the course's setting.
func (o *Outline) IsLive(ofCourse bool) bool {
	if o.Live == nil {
		return ofCourse && o.HasCode
	}
	return *o.Live && o.HasCode
}
