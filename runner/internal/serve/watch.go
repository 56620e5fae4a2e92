package serve

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"example.com/lectern/runner/internal/course"
	"example.com/lectern/runner/internal/inputs"
)

// An event is something that the build loop waits for.
type event int

const (
	sourceChanged event = iota // a chapter, course.yaml or Go source
	dataChanged                // something else that the last build read
	finished                   // the build has ended
)

// A watcher watches folders, never files, so that it outlasts an editor that saves by renaming.
type watcher struct {
	events chan event
	notify *fsnotify.Watcher
	root   string // the course's folder
	single string // the course's one file, if that is all it is

	mutex   sync.Mutex
	files   map[string]bool // what the last build read, and the folders above
	folders map[string]bool // those whose list of names it read
}

func newWatcher(path string) (*watcher, error) {
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	w := &watcher{events: make(chan event, 64), root: root}
	if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	} else if !info.IsDir() {
		w.root, w.single = filepath.Dir(root), root
	}
	if w.notify, err = fsnotify.NewWatcher(); err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	go w.listen()
	if w.single != "" {
		return w, w.add(w.root)
	}
	return w, w.addTree(w.root)
}

func (w *watcher) close() { _ = w.notify.Close() }

func (w *watcher) add(dir string) error {
	if err := w.notify.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("cannot watch %s for changes: %w", dir, err)
	}
	return nil
}

// addTree watches a folder and those in it, less hidden ones and built sites.
func (w *watcher) addTree(root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		dir := filepath.Join(root, name)
		if name != "." && (strings.HasPrefix(entry.Name(), ".") || isSite(dir)) {
			return fs.SkipDir
		}
		return w.add(dir)
	})
}

func isSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, course.SiteMarker))
	return err == nil
}

// follow watches what a build read, and reports whether any of it has changed already.
func (w *watcher) follow(read []inputs.Input) (changed bool, err error) {
	files, folders, watched := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, input := range read {
		real, _ := filepath.EvalSymlinks(input.Name)
		for _, name := range []string{filepath.Clean(input.Name), real} {
			if name == "" || strings.HasPrefix(name, "/dev/") || strings.HasPrefix(name, "/proc/") || strings.HasPrefix(name, "/sys/") {
				continue
			}
			if info, err := os.Stat(name); err == nil && info.IsDir() && input.Kind != inputs.Status {
				watched[name], folders[name] = true, folders[name] || input.Kind == inputs.Content
			}
			// Up to the first folder that exists, as an absent file may come with its folder.
			for exists := false; !exists; name = filepath.Dir(name) {
				files[name], watched[filepath.Dir(name)] = true, true
				_, err := os.Stat(filepath.Dir(name))
				exists = err == nil || filepath.Dir(name) == name
			}
		}
	}
	w.mutex.Lock()
	w.files, w.folders = files, folders
	w.mutex.Unlock()
	for dir := range watched {
		err = errors.Join(err, w.add(dir))
	}
	return new(inputs.Snapshot).Changed(read) != nil, err
}

func (w *watcher) listen() {
	for {
		select {
		case change, open := <-w.notify.Events:
			if !open {
				return
			}
			if e, matters := w.classify(change); matters {
				w.events <- e
			}
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			w.events <- sourceChanged // events were lost, so anything may have changed
		}
	}
}

func (w *watcher) classify(change fsnotify.Event) (e event, matters bool) {
	name, base := change.Name, filepath.Base(change.Name)
	w.mutex.Lock()
	read := w.files[name] || w.folders[filepath.Dir(name)] && change.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename)
	w.mutex.Unlock()
	if w.inSite(name) {
		return e, false
	}
	if change.Op == fsnotify.Chmod || strings.HasPrefix(base, ".") {
		return dataChanged, read
	}
	_, isChapter := course.ChapterName(base)
	if isChapter && (w.single == "" || w.single == name) || base == course.ConfigFile || inputs.IsSource(base) {
		return sourceChanged, true
	}
	info, err := os.Lstat(name)
	if err == nil && info.IsDir() && change.Has(fsnotify.Create) && w.single == "" {
		_ = w.addTree(name) // the next follow reports a lack of watches
		return dataChanged, true
	}
	// A folder that has gone may have held chapters.
	return dataChanged, read || err != nil && filepath.Ext(base) == "" && change.Has(fsnotify.Remove|fsnotify.Rename)
}

// inSite reports whether name is, or is in, an output folder, which builds themselves change.
func (w *watcher) inSite(name string) bool {
	for ; name != w.root && name != filepath.Dir(name); name = filepath.Dir(name) {
		if isSite(name) {
			return true
		}
	}
	return false
}
