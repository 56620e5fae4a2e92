package course

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/lectern/runner/internal/diag"
)

func (c *Course) path(file string) string { return filepath.Join(c.Dir, filepath.FromSlash(file)) }

// add makes a file a chapter, at a place in the book.
func (c *Course) add(file string, place Entry) {
	place.Name, _ = ChapterName(file)
	place.File = c.path(file)
	c.Entries = append(c.Entries, place)
}

// discover makes every Markdown file a chapter, in natural order.
func (c *Course) discover() diag.List {
	files, faults := c.walk(".")
	for _, file := range files {
		c.add(file, Entry{Found: true})
	}
	return faults
}

func (c *Course) markdownFiles() []string {
	files, _ := c.walk(".") // only for a suggestion
	return files
}

// Unlisted returns the Markdown files that would be chapters if course.yaml listed them.
func (c *Course) Unlisted() (files []string) {
	if c.Single {
		return nil
	}
	listed := map[string]bool{}
	for _, entry := range c.Entries {
		listed[entry.File] = true
	}
	for _, file := range c.markdownFiles() {
		if !listed[c.path(file)] && !strings.EqualFold(file, "README.md") && path.Base(file) != summaryFile {
			files = append(files, c.path(file))
		}
	}
	return files
}

// walk returns the chapters in and below a folder of the course. It enters no linked folder.
func (c *Course) walk(folder string) (files []string, faults diag.List) {
	entries, err := os.ReadDir(c.path(folder))
	if err != nil {
		return nil, fileFault(c.path(folder), err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	isImported := path.Base(folder) == "node_modules" || path.Base(folder) == "vendor" && has("modules.txt")
	if folder != "." && has(SiteMarker) || isImported {
		return nil, nil
	}
	if c.isBundle(folder) {
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() != Index+".md" })
	}
	slices.SortFunc(entries, compareFiles)
	for _, e := range entries {
		file := path.Join(folder, e.Name())
		switch _, markdown := ChapterName(file); {
		case isPassedOver(e):
		case e.IsDir():
			below, more := c.walk(file)
			files, faults = append(files, below...), append(faults, more...)
		case markdown:
			if !e.Type().IsRegular() {
				if err := c.checkFile(file); err != nil {
					faults = append(faults, fileFault(c.path(file), err)...)
				}
			}
			files = append(files, file)
		}
	}
	if folder != "." && len(files) == 1 && strings.EqualFold(files[0], folder+"/README.md") {
		return nil, faults // a note on the folder's data or code
	}
	if folder != "." && len(files) > 0 && has(ConfigFile) {
		faults.Addf(diag.Pos{File: c.path(path.Join(folder, ConfigFile))},
			"these settings would be ignored, since the course's folder is %q: name %q as the course, or move this file up", c.Dir, c.path(folder))
	}
	return files, faults
}

func isPassedOver(e fs.DirEntry) bool { return e.Name()[0] == '.' || e.Name()[0] == '_' }

func compareFiles(a, b fs.DirEntry) int {
	return cmp.Or(compareNatural(sortKey(a), sortKey(b)), cmp.Compare(a.Name(), b.Name()))
}

// sortKey puts a folder's index.md before its other files.
func sortKey(e fs.DirEntry) string {
	key := strings.ToLower(e.Name())
	if name, ok := ChapterName(key); ok {
		key = name
	}
	if key == Index {
		return ""
	}
	return key
}

// checkFile says why file, a path in the course, cannot be a chapter.
func (c *Course) checkFile(file string) error {
	outside := errors.New("it leads out of the course's folder; copy the file into the course")
	if !filepath.IsLocal(file) {
		return outside
	}
	root, err := realPath(c.Dir)
	if err != nil {
		return err
	}
	target, err := realPath(c.path(file))
	if err != nil {
		return err
	}
	if rel, err := filepath.Rel(root, target); err != nil || !filepath.IsLocal(rel) {
		return outside
	}
	info, err := os.Stat(target)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	return err
}

func realPath(file string) (string, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(file)
}

// compareNatural orders runs of digits by their value, so that 2 comes before 10.
func compareNatural(a, b string) int {
	const digits = "0123456789"
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		order := cmp.Compare(a[0], b[0])
		if len(restA) < len(a) && len(restB) < len(b) {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		} else {
			restA, restB = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}
