package kernel

import (
	"runtime"

	"example.com/lectern/nn/internal/team"
)

// A Worker computes products on one goroutine. The zero value is ready to use.
type Worker struct {
	Index int // within its crew

	job    product
	tile   tile
	panels []float64
	next   lookahead

	crew *Crew // if set, large products are shared with it
	_    [64]byte
}

// A Crew is a worker for each core worth using. It must be closed.
type Crew struct {
	team    *team.Team
	workers []Worker
	lead    Worker

	job     func(k *Worker, task int)
	runTask func(member, task int)
	share   func(k *Worker, task int)
	shares  int
}

// workWorthAWorker returns the least number of multiply-adds that repays handing them to another core.
func workWorthAWorker() int {
	if vectorized() {
		return 50_000 * active.lanes
	}
	return 40_000
}

// NewCrew returns a crew for jobs of up to so many multiply-adds.
func NewCrew(work int) *Crew {
	if work < 2*workWorthAWorker() {
		return newCrewOfSize(1)
	}
	return newCrewOfSize(min(work/workWorthAWorker(), runtime.GOMAXPROCS(0)))
}

func newCrewOfSize(size int) *Crew {
	c := &Crew{team: team.New(size), workers: make([]Worker, size)}
	for i := range c.workers {
		c.workers[i].Index = i
	}
	if size > 1 {
		c.lead.crew = c
	}
	c.runTask = func(member, task int) { c.job(&c.workers[member], task) }
	c.share = c.computeShare
	return c
}

// Size returns the number of workers.
func (c *Crew) Size() int { return len(c.workers) }

// Worth returns how many of the workers a job of so many multiply-adds should use.
func (c *Crew) Worth(work int) int { return max(min(work/workWorthAWorker(), c.Size()), 1) }

// Close ends the crew's goroutines.
func (c *Crew) Close() { c.team.Close() }

// Run calls job for each task from 0 up to tasks, side by side.
func (c *Crew) Run(tasks int, job func(k *Worker, task int)) { c.RunIf(tasks > 1, tasks, job) }

// RunIf is like Run if shared is true. Otherwise the tasks run in turn on the
// calling goroutine, and only their large products are shared among the crew.
func (c *Crew) RunIf(shared bool, tasks int, job func(k *Worker, task int)) {
	if shared {
		c.job = job
		c.team.Run(tasks, c.runTask)
		return
	}
	for task := range tasks {
		job(&c.lead, task)
	}
}

// Share returns the bounds of share i, when n things are dealt into so many
// shares whose sizes are multiples of grain. Late shares may be empty.
func Share(n, grain, i, shares int) (lo, hi int) {
	grains := ceilDiv(n, grain)
	return min(ceilDiv(grains*i, shares)*grain, n), min(ceilDiv(grains*(i+1), shares)*grain, n)
}

func (k *Worker) multiply() {
	if c, p := k.crew, &k.job; c != nil {
		// Few rows leave the product waiting on memory, so they count as more.
		if c.shares = c.Worth(max(p.c.Rows, 8) * p.c.Cols * p.depth); c.shares > 1 {
			c.Run(c.shares, c.share)
			return
		}
	}
	k.compute()
}

// computeShare splits by columns where it can, so that each worker reads only its part of b.
func (c *Crew) computeShare(k *Worker, task int) {
	k.job = c.lead.job
	p, panel := &k.job, active.panelCols()
	if p.c.Cols >= 2*panel*c.shares || p.c.Rows < c.shares {
		if lo, hi := Share(p.c.Cols, panel, task, c.shares); lo < hi {
			p.keepCols(lo, hi)
			k.compute()
		}
		return
	}
	p.keepRows(Share(p.c.Rows, 1, task, c.shares))
	k.compute()
}
