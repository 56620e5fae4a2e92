package course

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/settings"
)

// contents are the files that course.yaml lists.
type contents struct{ chapters, appendices []listing }

// A listing is a chapter's file as the author names it, with its place in the book.
type listing struct {
	Setting
	Entry // without Name and File
}

func (l listing) file() string { return path.Clean(strings.ReplaceAll(l.Text, `\`, "/")) }

func readListings(v settings.Value, place Entry) (listed []listing) {
	for _, item := range v.List() {
		listed = append(listed, listing{readSetting(item), place})
	}
	return listed
}

// readChapters reads the setting "chapters", whose items are files and parts.
func readChapters(v settings.Value) (listed []listing) {
	for _, item := range v.List() {
		if item.IsMap() {
			listed = append(listed, readPart(item)...)
		} else {
			listed = append(listed, listing{Setting: readSetting(item)})
		}
	}
	return listed
}

// readPart reads a title and its chapters. In place of the title there may be a file that introduces the part.
func readPart(v settings.Value) []listing {
	var title Setting
	var listed []listing
	v.Apply(map[string]func(settings.Value){
		"part":     func(v settings.Value) { title = readSetting(v) },
		"chapters": func(v settings.Value) { listed = readListings(v, Entry{}) },
	})
	if title.Text == "" || listed == nil {
		v.Errorf(`a part has a line "- part: TITLE", and below the word "part" a line "chapters: [FILE, FILE]"`)
	}
	if _, isFile := ChapterName(title.Text); isFile {
		listed = slices.Insert(listed, 0, listing{title, Entry{OpensPart: true, Unnumbered: true}})
	}
	for i := range listed {
		listed[i].Part = title.Text
	}
	return listed
}

// findChapters makes the entries. Without a list, every Markdown file but the appendices is a chapter.
func (c *Course) findChapters(listed contents) (faults diag.List) {
	if listed.chapters == nil {
		listed.chapters, faults = c.readSummary()
	}
	if faults != nil {
		return faults
	}
	faults = c.addListed(c.withFolders(slices.Concat(listed.chapters, listed.appendices)))
	named := c.Entries
	if listed.chapters == nil {
		c.Entries = nil
		faults = append(faults, c.discover()...)
		isNamed := func(e Entry) bool {
			return slices.ContainsFunc(named, func(n Entry) bool { return n.File == e.File })
		}
		c.Entries = append(slices.DeleteFunc(c.Entries, isNamed), named...)
	}
	return faults
}

// withFolders puts in a folder's place the chapters in it that are not listed by themselves.
func (c *Course) withFolders(listed []listing) (all []listing) {
	taken := map[string]bool{}
	for _, item := range listed {
		taken[item.file()] = true
	}
	for _, item := range listed {
		var files []string
		if c.isFolder(item.file()) && !c.HasFile(c.fileOf(item.file())) {
			files, _ = c.walk(item.file()) // addListed reports a file's faults
		}
		if files == nil {
			all = append(all, item)
		}
		item.Found = true
		for _, file := range files {
			if !taken[file] {
				all = append(all, listing{Setting{file, item.Pos}, item.Entry})
			}
			taken[file] = true
		}
	}
	return all
}

func (c *Course) isFolder(folder string) bool {
	info, err := os.Lstat(c.path(folder))
	return filepath.IsLocal(folder) && err == nil && info.IsDir()
}

// addListed makes the listed files chapters. The home page need not be listed.
func (c *Course) addListed(listed []listing) (faults diag.List) {
	if listed == nil {
		return nil
	}
	seen := map[string]bool{}
	for _, item := range listed {
		file := item.file()
		name, ok := ChapterName(file)
		if !ok {
			name, file = file, c.fileOf(file)
		}
		switch err := c.checkFile(file); {
		case errors.Is(err, fs.ErrNotExist):
			faults.Addf(item.Pos, "the chapter %s does not exist%s", file, settings.Suggest(file, c.markdownFiles()))
		case err != nil:
			faults.Addf(item.Pos, "the chapter %s: %v", file, err)
		case seen[name]:
			faults.Addf(item.Pos, "the chapter %s is listed twice", file)
		}
		seen[name] = true
		c.add(file, item.Entry)
	}
	if home := c.fileOf(Index); !seen[Index] && c.checkFile(home) == nil {
		c.add(home, Entry{})
	}
	return faults
}

// fileOf returns the file of a chapter that is named without an extension.
func (c *Course) fileOf(name string) string {
	if c.checkFile(name+".md") != nil && c.checkFile(name+".markdown") == nil {
		return name + ".markdown"
	}
	return name + ".md"
}
