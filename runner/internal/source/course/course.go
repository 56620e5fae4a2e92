// Package course finds the chapters of a course and reads its course.yaml.
package course

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/bibtex"
	"example.com/lectern/runner/internal/source/words"
)

const (
	// ConfigFile is the optional file of settings in a course's folder.
	ConfigFile = "course.yaml"
	// SiteMarker is the file by which a folder is known to be a built site.
	SiteMarker = ".lectern-site"
	// Index is the name of the home page.
	Index = "index"
	// OnePage is the name of the page that holds the whole course.
	OnePage = "one-page"
	// Assets is the site's folder for the files that Lectern makes. GitHub Pages would drop
	// a name that starts with an underscore.
	Assets = "lectern-assets"
)

// A Course is a folder of chapters, or a single one.
type Course struct {
	Dir    string // as the user gave it; for a single file, the folder of its course
	Single bool   // the user named one file
	Chosen Entry  // that file
	Loose  bool   // it is a chapter of no course, and so a course by itself

	Title       string // empty unless course.yaml gives one
	Description string
	Author      string
	Language    string         // a BCP 47 tag
	Words       []words.Phrase // the author's, for that language
	Macros      []Macro
	Slides      bool // each chapter has slides, unless it says otherwise
	Live        bool // readers can edit and run cells, unless a chapter says otherwise
	Reading
	ResourcePath []string // more folders in which to look for what is linked to
	Look         Look

	BibliographyFiles []Setting
	Bibliography      bibtex.Library // empty until ReadBibliography

	Entries []Entry // in reading order, the home page first
	// Shadowed names the pages for which the folder has an HTML file of the author's at the same path.
	Shadowed []string
}

// An Entry is a chapter that has not been read.
type Entry struct {
	Name string // its path in the course, with slashes and without its extension
	File string // the path to open, and to give in messages

	Found      bool   // in a folder, as no list names it
	Title      string // its name in a SUMMARY.md
	Part       string // the title of the part that it is in, or the file that opens that part
	OpensPart  bool
	Depth      int // how many chapters a SUMMARY.md has above it
	Appendix   bool
	Unnumbered bool
}

// Reading has the settings that bear on how a chapter's text is read.
type Reading struct {
	Execute    Execute
	Shortcodes Shortcodes
	Unnumbered bool // the default for chapters, but not for appendices
	Hugo       bool // the course is a Hugo site
}

// A Macro is a TeX command that every formula of the course may use.
type Macro struct {
	Name string // without the backslash
	Body string // with #1 to #9 for its arguments
}

// Open finds the chapters at path, a folder or one Markdown file, which has those of its course around it.
// It reads none of them. The course is nil if there are faults.
func Open(path string) (*Course, diag.List) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.List{diag.Errorf(diag.Pos{File: path},
			`no such file or folder: name the course's folder, as in "lectern build notes", or start a course with "lectern new DIR"`)}
	} else if err != nil {
		return nil, fileFault(path, err)
	}
	c := &Course{Dir: chaptersOf(path), Language: "en", Reading: Reading{Execute: DefaultExecute}}
	if !info.IsDir() {
		name, ok := ChapterName(filepath.Base(path))
		if !ok {
			return nil, diag.List{diag.Errorf(diag.Pos{File: path}, "a course is a folder or a Markdown file whose name ends in .md")}
		}
		if whole := around(path, info); whole != nil {
			return whole, nil
		}
		c.Dir, c.Single, c.Loose = filepath.Dir(path), true, true
		c.Chosen = Entry{Name: name, File: path}
		c.Entries = []Entry{c.Chosen}
	}
	hugoSettings := c.hugoSettings()
	c.Hugo = hugoSettings != nil
	listed, faults := c.readConfig()
	if len(faults) == 0 && !c.Single {
		faults = c.findChapters(listed)
	}
	if len(faults) == 0 && !c.Single {
		faults = c.checkCascades(hugoSettings)
	}
	if len(faults) == 0 {
		faults = c.checkNames()
	}
	if len(faults) > 0 {
		return nil, faults
	}
	if i := slices.IndexFunc(c.Entries, func(e Entry) bool { return e.Name == Index }); i > 0 {
		home := c.Entries[i]
		c.Entries = slices.Insert(slices.Delete(c.Entries, i, i+1), 0, home)
	}
	c.findShadowed()
	return c, nil
}

// chaptersOf returns the folder "chapters" of a course's repository, and any other path as it is.
func chaptersOf(path string) string {
	_, own := os.Stat(filepath.Join(path, ConfigFile))
	_, inner := os.Stat(filepath.Join(path, "chapters", ConfigFile))
	if own != nil && inner == nil {
		return filepath.Join(path, "chapters")
	}
	return path
}

// Home returns the name of the page to open first.
func (c *Course) Home() string {
	if c.Single {
		return c.Chosen.Name
	}
	return Index
}

// HasFile reports whether a path in the course, with slashes, is that of anything but a folder.
func (c *Course) HasFile(file string) bool {
	info, err := os.Stat(c.path(file))
	return err == nil && !info.IsDir()
}

func (c *Course) findShadowed() {
	for _, e := range append([]Entry{{Name: Index}, {Name: OnePage}}, c.Entries...) {
		if _, err := os.Stat(c.path(e.Name + ".html")); err == nil {
			c.Shadowed = append(c.Shadowed, e.Name)
		}
	}
}

// ChapterName returns the path of a Markdown file without its extension.
func ChapterName(file string) (name string, ok bool) {
	ext := filepath.Ext(file)
	return strings.TrimSuffix(file, ext), strings.EqualFold(ext, ".md") || strings.EqualFold(ext, ".markdown")
}

// checkNames refuses chapters whose pages would be one file on macOS or Windows.
func (c *Course) checkNames() (faults diag.List) {
	if len(c.Entries) == 0 {
		faults.Addf(diag.Pos{File: c.Dir}, "no chapters: this folder has no Markdown (.md) files")
	}
	seen := make(map[string]string, len(c.Entries))
	for _, e := range c.Entries {
		folded, pos := strings.ToLower(e.Name), diag.Pos{File: e.File}
		switch other, taken := seen[folded]; {
		case taken && !strings.EqualFold(other, e.File):
			faults.Addf(pos, "this chapter and %s would be the same page: rename one", other)
		case taken:
			faults.Addf(pos, "this chapter and %s would be the same page where letter case is ignored: rename one", other)
		case folded == Index && e.Name != Index:
			faults.Addf(pos, "this chapter's page would collide with index.html: name it index.md to make it the home page")
		case folded == OnePage || strings.HasPrefix(folded, Assets+"/"):
			faults.Addf(pos, "the site uses the name %s itself: rename this chapter", e.Name)
		}
		seen[folded] = e.File
	}
	return faults
}

func fileFault(path string, err error) diag.List {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return diag.List{diag.Errorf(diag.Pos{File: path}, "%v", err)}
}

// IsSite reports whether dir is an output folder.
func IsSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, SiteMarker))
	return err == nil
}
