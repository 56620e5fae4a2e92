package folder

import (
	"maps"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/run/inputs"
)

// A Writer is the chapter that wrote a file.
type Writer struct {
	File  string `json:"file"` // from the repository's root, with slashes
	Draft bool   `json:"draft,omitempty"`
}

// Writer describes the chapter in a file.
func (f *Folder) Writer(file string, draft bool) Writer {
	path, _ := Inside(f.root, RealPath(file))
	return Writer{path, draft}
}

// A version is what one chapter left at a path.
type version struct {
	State
	by      Writer
	chapter int  // -1 for one that is no part of this build
	fresh   bool // the chapter ran in this build
	undone  bool // an exercise wrote it, so it did not last
}

// Apply makes the changes of a chapter, and notes those that its exercises made for a while.
// Chapters come in the course's order, with their numbers. Fresh is false for one from the cache.
func (f *Folder) Apply(chapter int, by Writer, changes, undone Changes, fresh bool) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for i, states := range []Changes{undone, changes} {
		for name, state := range states {
			c, err := f.look(name)
			if err != nil {
				return err
			}
			c.history = append(c.history, version{state, by, chapter, fresh, i == 0})
		}
	}
	return f.place(changes)
}

// last returns the latest lasting version that chapters before a given one wrote.
func (c *changed) last(before int) (version, bool) {
	for _, v := range slices.Backward(c.history) {
		if !v.undone && v.chapter < before {
			return v, true
		}
	}
	return version{}, false
}

// Before returns a file with the content that a path had when a chapter began, or "" if it had none.
func (f *Folder) Before(chapter int, name string) string {
	c := f.paths[name]
	if c == nil {
		return name
	}
	state := c.pristine
	if v, written := c.last(chapter); written {
		state = v.State
	}
	switch {
	case state.Mode.IsDir():
		return name
	case state.IsFile():
		return f.Content(state)
	}
	return ""
}

// Linked returns a file with the content that a chapter's link to a path means: what the path held
// when the chapter ended, or else what an exercise of the chapter, or a later chapter, wrote there.
func (f *Folder) Linked(chapter int, name string) string {
	file := f.Before(chapter+1, name)
	if exists(file) || f.paths[name] == nil {
		return file
	}
	for _, v := range f.paths[name].history {
		if v.IsFile() && (v.undone && v.chapter == chapter || !v.undone && v.chapter > chapter) {
			return f.Content(v.State)
		}
	}
	return ""
}

// Watchable returns inputs as a watcher of the closed folder needs them: less the files that the
// build itself changes, and with the folders above those as they are now.
func (f *Folder) Watchable(all []inputs.Input) (watchable []inputs.Input) {
	if len(f.paths) == 0 {
		return all
	}
	above := map[string]bool{}
	for name := range f.paths {
		above[filepath.Dir(name)] = true
	}
	for _, input := range all {
		name := RealPath(input.Name)
		if above[name] {
			input, _ = inputs.Observe(input.Subject) // without a state it counts as changed
		}
		if f.paths[name] == nil {
			watchable = append(watchable, input)
		}
	}
	return watchable
}

// Changed returns the paths that have changed since Open, if only for a while.
func (f *Folder) Changed() []string { return slices.Collect(maps.Keys(f.paths)) }
