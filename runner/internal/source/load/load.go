// Package load reads the chapters of a course for one edition. A chapter that has not changed since
// the last build is not parsed until something asks for its text.
package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/run/inputs"
	"example.com/lectern/runner/internal/run/store"
	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
)

// A Chapter is a chapter's file, with the little that a build needs of it if nothing has changed.
// It is for one goroutine at a time.
type Chapter struct {
	course.Entry
	Summary
	Dir         string // its folder, absolute
	Broken      bool   // it has faults, so only its Outline is of use
	CodeChanged bool   // since the last build
	ForMarking  bool   // answers to its exercises are to be run
	InBrowser   bool   // readers may run some of its code on the page

	edition chapter.Edition
	reading course.Reading
	data    []byte
	parsed  *chapter.Chapter
}

// A Summary is what the cache keeps of a chapter.
type Summary struct {
	Sum     string // of the file, and of the course's settings by which it is read
	Outline chapter.Outline
	Solved  bool
	Quotes  []chapter.Quote
	CodeSum string
}

// Chapters reads the chapters of an edition, in order. With fresh, it takes nothing from the cache.
// The outlines are also those that it leaves out: drafts, and the others of a chapter that is built alone.
func Chapters(
	c *course.Course, edition chapter.Edition, cache *store.Store, fresh bool,
) ([]*Chapter, []chapter.Outline, diag.List) {
	root, _ := filepath.Abs(c.Dir)
	key := store.NewKey("summaries", root, c.Dir, string(edition))
	var known map[string]Summary
	if cached := store.Get[map[string]Summary](cache, key); cached != nil && !fresh {
		known = *cached
	}
	chapters := make([]*Chapter, len(c.Entries))
	faults := make([]diag.List, len(chapters))
	Each(len(chapters), func(i int) {
		chapters[i] = &Chapter{Entry: c.Entries[i], edition: edition, reading: c.Reading}
		faults[i] = diag.From(chapters[i].read(known[c.Entries[i].File]))
		chapters[i].Broken = faults[i] != nil
		chapters[i].InBrowser = chapters[i].Outline.IsLive(c.Live) || chapters[i].Outline.NamesLive
	})
	summaries, changed := map[string]Summary{}, false
	for _, ch := range chapters {
		if !ch.Broken {
			summaries[ch.File] = ch.Summary
			changed = changed || known[ch.File].Sum != ch.Sum
		}
	}
	if changed {
		cache.Put(key, summaries)
	}
	outlines := make([]chapter.Outline, len(chapters))
	for i, ch := range chapters {
		if c.LeavesOut(ch.Entry) {
			ch.Outline.Withheld, faults[i] = true, nil
		}
		outlines[i] = ch.Outline
	}
	chapters = slices.DeleteFunc(chapters, func(ch *Chapter) bool { return ch.Outline.Withheld })
	return chapters, outlines, slices.Concat(faults...)
}

// Each calls do for each number below n, as many at once as there are cores.
func Each(n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // none returns an error
}

func (c *Chapter) read(known Summary) (err error) {
	c.Outline = chapter.Outline{Name: c.Name, File: c.File}
	c.Dir, err = filepath.Abs(filepath.Dir(c.File))
	if err == nil {
		c.data, err = readFile(c.File)
	}
	if err != nil {
		return err
	}
	sum := fmt.Sprint(inputs.Sum(c.data), c.reading, c.Entry)
	if known.Sum == sum {
		c.Summary = known
		return nil
	}
	parsed, faults := chapter.ParseEntry(c.Entry, c.reading, c.data, c.edition)
	if parsed != nil {
		c.parsed = parsed
		c.Summary = Summary{sum, parsed.Outline(), parsed.Solved, parsed.Quotes, parsed.CodeSum()}
		c.CodeChanged = known.Sum != "" && known.CodeSum != c.CodeSum
	}
	return faults.Err()
}

func readFile(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err == nil && info.Size() > chapter.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name},
			"the chapter is larger than the limit of %d MiB: split it", chapter.MaxBytes>>20)
	}
	data, err := os.ReadFile(name)
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, diag.Errorf(diag.Pos{File: name}, "%v", fault.Err)
	}
	return data, err
}

// Parsed returns the whole chapter. It is nil only for one that is Broken.
func (c *Chapter) Parsed() *chapter.Chapter {
	if c.parsed == nil && c.data != nil {
		c.parsed, _ = chapter.ParseEntry(c.Entry, c.reading, c.data, c.edition) // read has reported its faults
	}
	return c.parsed
}

// Release frees the chapter's tree. A course's trees would be most of its memory.
func (c *Chapter) Release() { c.parsed = nil }

// InOrder returns diagnostics in reading order, each once and with its source line. Those that are
// in no chapter, such as a missing toolchain, come first.
func InOrder(chapters []*Chapter, all diag.List) (ordered diag.List) {
	byFile, seen := map[string]diag.List{}, map[diag.Diagnostic]bool{}
	for _, ch := range chapters {
		byFile[ch.File] = nil
	}
	for _, d := range all {
		_, inChapter := byFile[d.File]
		switch {
		case seen[d]:
		case inChapter:
			byFile[d.File] = append(byFile[d.File], d)
		default:
			ordered = append(ordered, d)
		}
		seen[d] = true
	}
	for _, ch := range chapters {
		own := byFile[ch.File].Sorted()
		if len(own) > 0 && ch.Parsed() != nil {
			own = own.Quote(ch.File, ch.Parsed().Source)
		}
		ordered = append(ordered, own...)
	}
	return ordered
}
