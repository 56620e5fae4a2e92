package site

import (
	"html/template"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/render/math"
	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/words"
	"example.com/lectern/runner/internal/source/xref"
)

// Shared returns the files that belong to no chapter. It takes the Part of every page, in reading order.
func (s *Site) Shared(parts []Part) []File {
	files := []File{
		{course.Assets + "/site.css", slices.Concat(commonStyle(), s.styleWords(), s.styleAccent())},
		{course.Assets + "/site.js", slices.Concat(commonScript(), s.scriptWords())},
		{course.Assets + "/search.js", joinAssets("search/*.js")},
		{course.Assets + "/icon.svg", joinAssets("icon.svg")},
		{course.Assets + "/chapters.js", s.chapterList()},
		{onePageFile, s.onePage(parts)},
		{".nojekyll", nil}, // so that GitHub Pages serves every file as it is
	}
	files = append(files, s.editableList()...)
	if !s.course.HasHome {
		f := s.frame(homeFile, s.course.Title, nil)
		f.Body = template.HTML(execute("title", s.course))
		files = append(files, File{homeFile, execute("page.html", f)})
	}
	return files
}

// onePage holds the whole course if that fits, and otherwise a link to each chapter.
func (s *Site) onePage(parts []Part) []byte {
	if s.isSmall() {
		page := s.articles(parts)
		if len(page) <= MaxPageBytes {
			return page
		}
	}
	return s.articles(make([]Part, len(parts)))
}

// An article is a chapter in the one-page edition.
type article struct {
	ID    string
	HTML  template.HTML
	Link  entry
	Part  string           // the title of the part that it starts, if any
	Words *words.Catalogue // nil if they are the course's
}

func (s *Site) articles(parts []Part) []byte {
	var glyphs math.GlyphSet
	articles := make([]article, len(parts))
	links := s.entries(onePageFile, s.course.Chapters, nil)
	for i, c := range s.course.Chapters {
		articles[i] = article{ID: idPrefix(c), HTML: template.HTML(parts[i].HTML), Link: s.entry(onePageFile, c)}
		if links[i].StartsPart {
			articles[i].Part = c.Part
		}
		if own := s.course.WordsOf(c); own != s.course.Words {
			articles[i].Words = own
		}
		glyphs.Add(parts[i].Glyphs...)
	}
	f := s.frame(onePageFile, s.course.Words.OnePage, nil)
	if !s.course.HasHome && len(articles) > 1 {
		f.Body = template.HTML(execute("title", s.course))
	}
	f.Body += template.HTML(execute("articles", articles))
	f.Glyphs = glyphDefinitions(glyphs.List)
	return execute("page.html", f)
}

// The search and the one-page edition load a chapter as a script, the one way that works from file://.
// With a file for each chapter, an edit rewrites no more in a large course than in a small one.
func chapterScriptPath(c *xref.Chapter) string { return course.Assets + "/text/" + c.Name + ".js" }

var templateEscaper = strings.NewReplacer(`\`, `\x5c`, "`", "\\`", "${", `\${`)

func chapterScript(c *xref.Chapter, part Part) File {
	var b buffer
	b.put("`", templateEscaper.Replace(string(part.HTML)))
	b.put(string(glyphDefinitions(part.Glyphs)), "`")
	return File{chapterScriptPath(c), parcel.Expression(b.Bytes())}
}

func (s *Site) chapterList() []byte {
	list := make([][3]string, len(s.course.Chapters))
	for i, c := range s.course.Chapters {
		list[i] = [3]string{c.Title, address(homeFile, c.Page()), address(homeFile, chapterScriptPath(c))}
	}
	return parcel.Of(list)
}
