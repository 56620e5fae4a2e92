package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/source/course"
)

// WrittenDir is the folder, in the repository of a course whose cells write files, that tells those from the
// author's own. It holds a list of them, and under its sum each file of the author's that they replaced.
const WrittenDir = ".lectern-written"

// A written is an entry of the list, which has them by their paths from the repository's root.
type written struct {
	Left     State  `json:"left"`
	Original State  `json:"original"`
	By       Writer `json:"by"`
}

func (f *Folder) writtenFile(name string) string { return filepath.Join(f.root, WrittenDir, name) }

// HidesAny reports whether Open has hidden anything.
func (f *Folder) HidesAny() bool { return len(f.paths) > 0 }

// Leftover says so if a file is hidden because it is an earlier build's. Otherwise it returns "".
func (f *Folder) Leftover(name string) string {
	c := f.paths[name]
	if c == nil || !c.found.IsFile() || c.foundBy.File == "" || c.history != nil {
		return ""
	}
	return "an earlier build wrote it, from " + c.foundBy.File + ", and no chapter of this build does; " +
		"to use it as your own, copy it to another name"
}

// hideEarlier undoes what earlier builds left, except where the author has changed it since. What
// chapters outside this build wrote stays, for a chapter that is built alone, unless a draft wrote it.
func (f *Folder) hideEarlier(c *course.Course) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	// A part of the course that was built alone may have a list of its own, which is the later one.
	var dirs []string
	for _, entry := range c.Entries {
		for dir := path.Dir(entry.Name); dir != "." && !slices.Contains(dirs, dir); dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range dirs {
		err := f.hideListed(c, filepath.Join(f.Dir, filepath.FromSlash(dir)))
		if err != nil {
			return err
		}
	}
	return f.hideListed(c, f.root)
}

// hideListed is hideEarlier for the list in one folder.
func (f *Folder) hideListed(c *course.Course, dir string) error {
	listFile := filepath.Join(dir, WrittenDir, "files.json")
	data, err := os.ReadFile(listFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var list map[string]written
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", listFile, err)
	}
	hidden := Changes{}
	for _, name := range Tree(filepath.Dir(listFile)) {
		own, err := f.look(name)
		if err != nil {
			return err
		}
		own.found, own.pristine, hidden[name] = State{}, State{}, State{}
	}
	for listed, entry := range list {
		name := filepath.Join(dir, filepath.FromSlash(listed))
		writer := filepath.Join(dir, filepath.FromSlash(entry.By.File))
		entry.By = f.Writer(writer, entry.By.Draft)
		err := f.hide(name, filepath.Join(dir, WrittenDir, filepath.Base(entry.Original.Sum)), entry, hidden)
		if err != nil {
			return err
		}
		_, inBuild := Inside(f.Dir, writer)
		if c.Single {
			inBuild = RealPath(c.Chosen.File) == writer
		}
		if _, isHidden := hidden[name]; isHidden && !inBuild && !entry.By.Draft {
			delete(hidden, name)
			f.paths[name].history = []version{{State: f.paths[name].found, by: entry.By, chapter: -1}}
		}
	}
	return f.place(hidden)
}

// hide adds a written file's earlier state to hidden, if the file is as it was left. Original is its copy.
func (f *Folder) hide(name, original string, entry written, hidden Changes) error {
	inRepository := f.Holds(filepath.Join(RealPath(filepath.Dir(name)), filepath.Base(name)))
	if !inRepository || entry.Original.IsFile() && !exists(original) { // as in a list copied without its files
		return nil
	}
	now, err := Look(name)
	switch {
	case err != nil:
		return err
	case now.Same(entry.Left):
		c, err := f.look(name)
		if err == nil {
			c.pristine, c.foundBy, hidden[name] = entry.Original, entry.By, entry.Original
		}
		return err
	case entry.Original.IsFile() && !now.Same(entry.Original):
		return f.rescue(name, original, replacedThenEdited)
	}
	return nil
}

// leave gives each changed path its final state, and lists those that differ from the author's.
func (f *Folder) leave() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	final, kept, list := Changes{}, Changes{}, map[string]written{}
	for name := range f.paths {
		if !f.Holds(name) {
			continue
		}
		c, err := f.look(name)
		if err != nil {
			return err
		}
		entry := c.final()
		final[name] = entry.Left
		if entry.Left.Same(entry.Original) {
			continue
		}
		listed, _ := Inside(f.root, name)
		list[listed] = entry
		if entry.Original.IsFile() {
			kept[f.writtenFile(entry.Original.Sum)] = entry.Original
		}
	}
	err := f.restore(final)
	if err != nil || len(list) == 0 {
		return err
	}
	data, _ := json.MarshalIndent(list, "", "\t") // plain data cannot fail
	return errors.Join(
		os.MkdirAll(f.writtenFile(""), 0o777),
		f.restore(kept),
		os.WriteFile(f.writtenFile(".gitignore"), []byte("*\n"), 0o666),
		os.WriteFile(f.writtenFile("files.json"), data, 0o666),
	)
}

// final is what the last chapter to write a path left. A cached chapter does not bring back a
// file that the author has deleted, and what no chapter wrote this time stays as it was found.
func (c *changed) final() written {
	v, isWritten := c.last(math.MaxInt)
	if isWritten && (v.fresh || c.found.Exists) {
		return written{v.State, c.pristine, v.by}
	}
	return written{c.found, c.pristine, c.foundBy}
}
