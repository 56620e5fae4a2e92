package course

import (
	"os"
	"path/filepath"
	"slices"
)

// around returns the course that has a file as a chapter, or nil. Of the folders above the file, those
// count that have a course.yaml or are named "chapters".
func around(file string, info os.FileInfo) *Course {
	for dir := filepath.Dir(file); ; dir = filepath.Join(dir, "..") {
		absolute, _ := filepath.Abs(dir) // without one, the search ends here
		_, noConfig := os.Stat(filepath.Join(dir, ConfigFile))
		var c *Course
		if noConfig == nil || filepath.Base(absolute) == "chapters" {
			c, _ = Open(dir) // one that cannot be opened has no say
		}
		for i := 0; c != nil && i < len(c.Entries); i++ {
			other, err := os.Stat(c.Entries[i].File)
			if err == nil && os.SameFile(info, other) {
				c.Single, c.Chosen = true, c.Entries[i]
				return c
			}
		}
		if filepath.Dir(absolute) == absolute {
			return nil
		}
	}
}

// LeavesOut reports whether a chapter is there only for its number and its labels, as another was named.
func (c *Course) LeavesOut(entry Entry) bool { return c.Single && entry != c.Chosen }

// LeftOut returns the files of those chapters.
func (c *Course) LeftOut() (files []string) {
	for _, entry := range c.Entries {
		if c.LeavesOut(entry) {
			files = append(files, entry.File)
		}
	}
	return files
}

// Earlier returns the chapters before the chosen one. For a Loose file they are those that would be, if
// its folder were a course.
func (c *Course) Earlier() []Entry {
	if !c.Loose {
		return slices.Clone(c.Entries[:slices.Index(c.Entries, c.Chosen)])
	}
	beside := &Course{Dir: c.Dir}
	files, _ := os.ReadDir(c.Dir) // a folder that cannot be listed is no course
	slices.SortFunc(files, compareFiles)
	for _, file := range files {
		if file.Name() == filepath.Base(c.Chosen.File) {
			break
		}
		if _, isMarkdown := ChapterName(file.Name()); isMarkdown && file.Type().IsRegular() && !isPassedOver(file) {
			beside.add(file.Name(), Entry{Found: true})
		}
	}
	return beside.Entries
}
