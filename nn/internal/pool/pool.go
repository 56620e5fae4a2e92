// Package pool shares short tasks among goroutines.
//
// A training step lasts from ten microseconds to a millisecond, less than it
// can take to wake a thread. So workers spin briefly before they sleep, and
// nobody waits for a task that has not begun: whoever is free takes it.
package pool

import (
	"sync"
	"sync/atomic"
	"time"
)

// spinTime is how long a worker looks for news before it sleeps. It may wake on
// the other's core, far from its data, so this outlasts the usual wait within a step.
const spinTime = 250 * time.Microsecond

// A Pool is the goroutine that calls Run, worker 0, and helpers that start
// when first needed and end in Close. Each worker has a state of type S.
type Pool[S any] struct {
	states  []S
	inboxes []inbox[S]
	helpers sync.WaitGroup
	started time.Time
	closed  atomic.Bool

	_    [128]byte // keeps what each Run writes from what the helpers read
	pace pace
}

// New returns a pool with a worker for each of the states.
func New[S any](states []S) *Pool[S] {
	return &Pool[S]{states: states, inboxes: make([]inbox[S], len(states))}
}

// Size returns the number of workers.
func (p *Pool[S]) Size() int { return len(p.states) }

// Run calls job once for each task from 0 up to tasks, and returns when all
// are done. Each worker starts on the same range of tasks every time, which
// keeps their data in its cache. Only one Run may be under way.
func (p *Pool[S]) Run(tasks int, job func(state *S, task int)) {
	size := p.Size()
	if p.started.IsZero() {
		p.start()
	}
	began := p.now()
	if size == 1 || began < p.pace.aloneUntil {
		for task := range tasks {
			job(&p.states[0], task)
		}
		return
	}
	for i := size - 1; i >= 0; i-- {
		if lo, hi := (i*tasks+size-1)/size, ((i+1)*tasks+size-1)/size; lo < hi {
			p.inboxes[i].assign(job, lo, hi)
		}
	}
	mine := p.work(0)
	worked := p.now()
	for i := range p.inboxes {
		p.await(0, p.inboxes[i].isDone)
	}
	p.pace.note(began, worked, p.now(), 0 < mine && mine < tasks)
}

// Close ends the helpers and waits for them.
func (p *Pool[S]) Close() {
	p.closed.Store(true)
	for i := range p.inboxes {
		p.inboxes[i].wake()
	}
	p.helpers.Wait()
}

func (p *Pool[S]) now() time.Duration { return time.Since(p.started) }

func (p *Pool[S]) start() {
	p.started = time.Now()
	for i := range p.inboxes {
		p.inboxes[i].alarm = make(chan struct{}, 1)
	}
	for i := 1; i < p.Size(); i++ {
		p.helpers.Go(func() {
			for !p.closed.Load() {
				p.work(i)
				p.await(i, func() bool { return p.inboxes[i].hasTasks() || p.closed.Load() })
			}
		})
	}
}

// work does the worker's own tasks, then any that others have not begun.
func (p *Pool[S]) work(self int) (done int) {
	for i := range p.inboxes {
		in := &p.inboxes[(self+i)%p.Size()]
		for task, ok := in.take(i == 0); ok; task, ok = in.take(i == 0) {
			in.job(&p.states[self], task)
			done++
			in.finished.Add(1)
			p.inboxes[0].wake()
		}
	}
	return done
}

func (p *Pool[S]) await(self int, ready func() bool) {
	if ready() {
		return
	}
	for limit := p.now() + spinTime; !ready(); {
		if p.now() > limit {
			p.inboxes[self].sleepUnless(ready)
			limit = p.now() + spinTime
		}
	}
}
