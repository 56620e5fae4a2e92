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

const (
	// spinTime is how long a member looks for news before it sleeps.
	spinTime = 60 * time.Microsecond
	// A wait longer than stallTime, and than the caller's own share of the work,
	// means that a helper lost its core in the middle of a task.
	stallTime = 500 * time.Microsecond
	// After a stall the caller works alone for up to this many times as long,
	// so that a busy machine spends little of its time on stalls.
	maxBackoff = 32
	maxAlone   = 250 * time.Millisecond
)

// A Team is the goroutine that calls Run, member 0, and helpers that start
// when first needed and end in Close.
type Team struct {
	members []member
	job     func(member, task int)
	helpers sync.WaitGroup
	started bool
	closed  atomic.Bool

	epoch      time.Time
	aloneUntil time.Duration
	backoff    time.Duration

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
	if tasks == 1 || len(t.members) == 1 || t.started && t.now() < t.aloneUntil {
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
	t.work(0)
	worked := t.now()
	t.await(0, func() bool { return t.unfinished.Load() == 0 })
	t.noteWait(worked-began, t.now()-worked)
}

// noteWait backs off further with each stall that follows soon after another.
func (t *Team) noteWait(worked, waited time.Duration) {
	if waited < max(stallTime, worked) {
		return
	}
	now := t.now()
	if calm := now - waited - t.aloneUntil; calm > 8*waited {
		t.backoff = 0
	}
	t.aloneUntil = now + min(t.backoff*waited, maxAlone)
	t.backoff = min(2*t.backoff+1, maxBackoff)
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
func (t *Team) work(self int) {
	for i := range t.members {
		owner := &t.members[(self+i)%len(t.members)]
		for task, ok := owner.take(i == 0); ok; task, ok = owner.take(i == 0) {
			t.job(self, task)
			if t.unfinished.Add(-1) == 0 {
				t.members[0].wake()
			}
		}
	}
}

func (t *Team) await(self int, ready func() bool) {
	for limit := t.now() + spinTime; !ready(); {
		if t.now() > limit {
			t.members[self].sleepUnless(ready)
			limit = t.now() + spinTime
		}
	}
}
