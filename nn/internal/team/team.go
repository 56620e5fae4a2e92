// Package team shares short tasks among goroutines.
//
// A training step lasts from ten microseconds to a millisecond, less than it
// can take to wake a thread. So members spin briefly before they sleep, and
// nobody waits for a task that has not begun: whoever is free takes it.
package team

import (
	"sync"
	"sync/atomic"
	"time"
)

// spinTime is how long a member looks for news before it sleeps.
const spinTime = 60 * time.Microsecond

// A Team is the goroutine that calls Run, member 0, and helpers that start
// when first needed and end in Close.
type Team struct {
	members []member
	job     func(member, task int)
	helpers sync.WaitGroup
	started bool
	closed  atomic.Bool

	epoch time.Time
	pace  pace

	_          [64]byte
	unfinished atomic.Int64
	_          [64]byte
}

// New returns a team of size members.
func New(size int) *Team {
	return &Team{members: make([]member, size)}
}

// Run calls job once for each task from 0 up to tasks, and returns when all
// are done. Each member starts on the same range of tasks every time, which
// keeps their data in its cache. Only one Run may be under way.
func (t *Team) Run(tasks int, job func(member, task int)) {
	if tasks == 1 || len(t.members) == 1 || t.started && t.now() < t.pace.aloneUntil {
		for task := range tasks {
			job(0, task)
		}
		return
	}
	t.start()
	began := t.now()
	t.job = job
	t.unfinished.Store(int64(tasks))
	size := len(t.members)
	for i := range t.members {
		if lo, hi := (i*tasks+size-1)/size, ((i+1)*tasks+size-1)/size; lo < hi {
			t.members[i].assign(lo, hi)
			t.members[i].wake()
		}
	}
	mine := t.work(0)
	worked := t.now()
	t.await(0, func() bool { return t.unfinished.Load() == 0 })
	t.pace.note(began, worked, t.now(), 0 < mine && mine < tasks)
}

// Close ends the helpers and waits for them.
func (t *Team) Close() {
	t.closed.Store(true)
	for i := range t.members {
		t.members[i].wake()
	}
	t.helpers.Wait()
}

func (t *Team) now() time.Duration { return time.Since(t.epoch) }

func (t *Team) start() {
	if t.started {
		return
	}
	t.started, t.epoch = true, time.Now()
	for i := range t.members {
		t.members[i].alarm = make(chan struct{}, 1)
	}
	for i := 1; i < len(t.members); i++ {
		t.helpers.Go(func() {
			for !t.closed.Load() {
				t.work(i)
				t.await(i, func() bool { return t.members[i].hasTasks() || t.closed.Load() })
			}
		})
	}
}

// work does the member's own tasks, then any that others have not begun.
func (t *Team) work(self int) (done int) {
	for i := range t.members {
		owner := &t.members[(self+i)%len(t.members)]
		for task, ok := owner.take(i == 0); ok; task, ok = owner.take(i == 0) {
			t.job(self, task)
			done++
			if t.unfinished.Add(-1) == 0 {
				t.members[0].wake()
			}
		}
	}
	return done
}

func (t *Team) await(self int, ready func() bool) {
	for limit := t.now() + spinTime; !ready(); {
		if t.now() > limit {
			t.members[self].sleepUnless(ready)
			limit = t.now() + spinTime
		}
	}
}
