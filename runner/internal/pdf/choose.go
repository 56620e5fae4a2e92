package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"example.com/lectern/runner/internal/build"
	"example.com/lectern/runner/internal/document"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/settings"
)

// findChapter returns the name of the one chapter to print, or "" for all. A user may give its name,
// its path in the course, or the path of its file.
func findChapter(coursePath, given string) (string, error) {
	source, faults := course.Open(coursePath)
	switch {
	case faults != nil:
		return "", faults
	case given == "" && source.Single:
		return source.Chosen.Name, nil
	case given == "":
		return "", nil
	}
	var names []string
	for _, entry := range source.Entries {
		inCourse := path.Clean(filepath.ToSlash(given))
		if inCourse == entry.Name || inCourse == entry.Name+filepath.Ext(entry.File) || sameFile(given, entry.File) {
			return entry.Name, nil
		}
		names = append(names, entry.Name)
	}
	return "", fmt.Errorf("%s has no chapter %q%s", coursePath, given, settings.Suggest(given, names))
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// printedDocuments returns the chapter of that name, or else all but the decks that were written by hand.
func printedDocuments(pages []*build.Page, name string) (docs []*document.Document, _ error) {
	for _, page := range pages {
		if page.Name == name || name == "" && !page.Document.IsDeck() {
			docs = append(docs, page.Document)
		}
	}
	switch {
	case docs != nil:
		return docs, nil
	case name != "":
		return nil, fmt.Errorf("the chapter %s is a draft, so only \"--edition instructor\" prints it", name)
	}
	return nil, errors.New("the course has only slides: print them from a browser, or name one deck with --chapter")
}

// outputFile returns the file to write. It refuses one that would take the place of anything but a PDF.
func outputFile(options Options, chapterName string) (string, error) {
	file := options.Output
	if file == "" {
		file = "course"
		if chapterName != "" {
			file = path.Base(chapterName)
		}
		if options.Build.Edition == chapter.Instructor {
			file += "-instructor"
		}
		file += ".pdf"
	}
	info, err := os.Stat(file)
	switch {
	case file != "" && os.IsPathSeparator(file[len(file)-1]):
		return "", fmt.Errorf("%s names a folder; give -o the name of a file", file)
	case errors.Is(err, fs.ErrNotExist):
		return file, nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular() || info.Size() > 0 && !isPDF(file):
		return "", fmt.Errorf("%s exists and is not a PDF file, so it is not replaced; choose another name with -o", file)
	}
	return file, nil
}

func isPDF(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 5)) // what cannot be read is no PDF
	return bytes.Equal(start, []byte("%PDF-"))
}

func write(file string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(file), 0o777)
	if err != nil {
		return err
	}
	return maybe.WriteFile(file, data, 0o666)
}
