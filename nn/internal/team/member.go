package team

import "sync/atomic"

// A member holds one goroutine's tasks and the means to wake it.
type member struct {
	tasks    atomic.Uint64 // the range not yet begun, as hi<<32 | lo
	sleeping atomic.Bool
	alarm    chan struct{}
	_        [104]byte // keeps members out of each other's cache lines
}

func (m *member) assign(lo, hi int) { m.tasks.Store(uint64(hi)<<32 | uint64(lo)) }

func (m *member) hasTasks() bool {
	tasks := m.tasks.Load()
	return uint32(tasks) < uint32(tasks>>32)
}

// take claims the first task for its owner, or the last for another member.
func (m *member) take(owner bool) (task int, ok bool) {
	for {
		tasks := m.tasks.Load()
		lo, hi := int(uint32(tasks)), int(tasks>>32)
		switch {
		case lo >= hi:
			return 0, false
		case owner && m.tasks.CompareAndSwap(tasks, tasks+1):
			return lo, true
		case !owner && m.tasks.CompareAndSwap(tasks, tasks-1<<32):
			return hi - 1, true
		}
	}
}

// sleepUnless may return early. It tests ready after announcing the sleep, so
// whoever makes it true later sees the announcement and rings.
func (m *member) sleepUnless(ready func() bool) {
	m.sleeping.Store(true)
	if !ready() {
		<-m.alarm
	}
	m.sleeping.Store(false)
}

func (m *member) wake() {
	if m.sleeping.Load() {
		select {
		case m.alarm <- struct{}{}:
		default:
		}
	}
}
