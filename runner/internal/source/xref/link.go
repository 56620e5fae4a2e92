package xref

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/settings"
)

// NotebooksZip is the site's archive of all notebooks.
const NotebooksZip = "notebooks.zip"

// A Kind says what a link leads to.
type Kind int

// The kinds of Link.
const (
	External  Kind = iota // Path is the address as written
	Page                  // a chapter's page
	File                  // a file of the author's, which may not exist
	Generated             // a notebook, or a page that is no chapter's
	Withheld              // a chapter that the edition leaves out, so there is no address
)

// A Link is a resolved address.
type Link struct {
	Kind     Kind
	Path     string   // from the root of the site, not escaped
	Chapter  *Chapter // of a Page, or the one that is Withheld
	Query    string   // with its "?"
	Fragment string   // without its "#"; for a Page, not escaped
	Rooted   bool     // it is a File whose address was written from the root
}

// Page returns the path of the chapter's page in the site.
func (c *Chapter) Page() string { return c.Name + ".html" }

// Notebook returns the path of the chapter's notebook in the site.
func (c *Chapter) Notebook() string { return "notebooks/" + c.Name + ".ipynb" }

// source returns the path of the chapter's file in the course.
func (c *Chapter) source() string { return c.Name + path.Ext(c.File) }

func (c *Chapter) link(fragment string) Link {
	if c.Withheld {
		return Link{Kind: Withheld, Chapter: c}
	}
	return Link{Kind: Page, Path: c.Page(), Chapter: c, Fragment: fragment}
}

// From returns the address of the link in the file whose path in the site is given.
func (l Link) From(file string) string {
	if l.Kind == External || l.Kind == Withheld {
		return l.Path
	}
	address := l.Query
	if l.Path != file || l.Fragment == "" {
		folder, target := path.Dir(file), l.Path
		up := ""
		for ; folder != "." && !strings.HasPrefix(target, folder+"/"); folder = path.Dir(folder) {
			up += "../"
		}
		address = (&url.URL{Path: up + strings.TrimPrefix(target, folder+"/")}).String() + l.Query
	}
	if l.Fragment != "" {
		address += "#" + l.Fragment
	}
	return address
}

var (
	hasScheme = regexp.MustCompile(`^(?:[a-zA-Z][a-zA-Z0-9+.-]+:|//)`)
	onDisk    = regexp.MustCompile(`^(?i:file:|[a-z]:[/\\])`)
)

// Resolve reads an address that the chapter from gives. The error of a dead link says why it is dead.
func (x *Index) Resolve(from *Chapter, address string) (Link, error) {
	switch {
	case onDisk.MatchString(address):
		return Link{}, fmt.Errorf("the link to %s works only on this computer: put the file in the course", address)
	case address == "" || address == "#" || hasScheme.MatchString(address):
		return Link{Path: address}, nil
	}
	rest, fragment, _ := strings.Cut(address, "#")
	file, _, _ := strings.Cut(rest, "?")
	link := Link{Kind: File, Query: rest[len(file):], Fragment: fragment}
	file = strings.ReplaceAll(unescape(file), `\`, "/")
	if file == "" {
		return from.anchor(address, fragment)
	}
	link.Rooted = file[0] == '/'
	link.Path = x.locate(from, file)
	if link.Path == ".." || strings.HasPrefix(link.Path, "../") {
		return Link{}, fmt.Errorf("the link to %s leads out of the course, and nothing from there is published", address)
	}
	name, isMarkdown := pageName(link.Path)
	switch to := x.byName[name]; {
	case link.Path == name+".html" && slices.Contains(x.course.Shadowed, name):
		return Link{}, fmt.Errorf("the link to %s is ambiguous: the course has a file %s, and the site has a page of that name in its place; "+
			"rename the file, or link to the chapter's Markdown file", address, link.Path)
	case to != nil:
		return to.anchor(address, fragment)
	case !isMarkdown && (name == course.Index || name == course.OnePage):
		link.Kind, link.Path = Generated, name+".html"
	case x.draftOf(link.Path) != nil:
		return x.draftOf(link.Path).link(""), nil
	case isMarkdown && !strings.HasSuffix(link.Path, "/README.md"):
		return Link{}, x.noChapter(address, link.Path)
	case x.isNotebook(link.Path) || x.isDeck(link.Path):
		link.Kind = Generated
	}
	return link, nil
}

func (c *Chapter) anchor(address, fragment string) (Link, error) {
	fragment = unescape(fragment)
	if fragment == "" || c.Withheld {
		return c.link(""), nil
	}
	// GitHub lets a link to a heading differ from its id in letter case.
	for _, id := range []string{fragment, strings.ToLower(fragment)} {
		if _, found := slices.BinarySearch(c.Anchors, id); found {
			return c.link(id), nil
		}
	}
	// Hugo and GitBook make one hyphen of a run of spaces and signs.
	loosely := func(id string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(id), func(r rune) bool { return r == '-' }), "-")
	}
	alike := slices.DeleteFunc(slices.Clone(c.Anchors), func(id string) bool { return loosely(id) != loosely(fragment) })
	if len(alike) == 1 {
		return c.link(alike[0]), nil
	}
	if fragment == "top" {
		return c.link(""), nil
	}
	return Link{}, fmt.Errorf("dead link to %s: %s has no heading or label %q%s", address, c.source(), fragment, settings.Suggest(fragment, c.Anchors))
}

// draftOf returns the withheld chapter whose notebook or slides would have a path, or nil.
func (x *Index) draftOf(file string) *Chapter {
	_, rest, _ := strings.Cut(file, "/")
	c := x.byName[strings.TrimSuffix(rest, path.Ext(rest))]
	if c != nil && c.Withheld && (file == c.Notebook() || file == slidesFolder+c.Page()) {
		return c
	}
	return nil
}

func (x *Index) isNotebook(file string) bool {
	c := x.byName[strings.TrimSuffix(strings.TrimPrefix(file, "notebooks/"), ".ipynb")]
	return file == NotebooksZip || c != nil && c.Notebook() == file
}

// noChapter says why a Markdown file cannot be linked to.
func (x *Index) noChapter(address, file string) error {
	if !x.course.HasFile(file) {
		return fmt.Errorf("dead link to %s: the course has no such chapter%s", address, x.suggestChapter(file))
	}
	return diag.Diagnostic{Kind: diag.UnlistedChapter, Message: fmt.Sprintf("dead link to %s: the course has no such "+
		"chapter; to make it one, list %s in course.yaml, under chapters or appendices", address, file)}
}

func (x *Index) suggestChapter(file string) string {
	files := make([]string, len(x.Chapters))
	for i, c := range x.Chapters {
		files[i] = c.source()
	}
	return settings.Suggest(file, files)
}

// unescape takes a "%" that starts no escape as itself, as browsers do.
func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}
