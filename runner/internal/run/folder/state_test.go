package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Chapters run at once, so one may remove a file just as the runner reads it for another.
func TestAFileThatGoesWhileItIsReadIsAbsent(t *testing.T) {
	f := &Folder{work: t.TempDir()}
	name := filepath.Join(t.TempDir(), "model.txt")
	var done atomic.Bool
	var writer sync.WaitGroup
	defer writer.Wait()
	defer done.Store(true)
	writer.Go(func() {
		for i := 0; !done.Load(); i++ {
			_ = os.WriteFile(name, fmt.Append(nil, i), 0o666) // new each time, so that it is copied
			time.Sleep(time.Duration(i%50) * time.Microsecond)
			_ = os.Remove(name)
		}
	})
	// What counts is how often the file is seen to go, however busy the computer is.
	existed, deadline := false, time.Now().Add(5*time.Second)
	for removals := 0; removals < 300 && time.Now().Before(deadline); {
		state, err := f.capture(name)
		if err != nil || state.Exists && !exists(f.copyOf(state)) {
			t.Fatalf("got %+v, %v; want a copy of the file, or no file", state, err)
		}
		if existed && !state.Exists {
			removals++
		}
		existed = state.Exists
	}
}
