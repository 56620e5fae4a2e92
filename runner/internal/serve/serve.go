// Package serve keeps a site up to date while its author works, and shows it in a browser.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"example.com/lectern/runner/internal/build"
)

// Options say what to serve.
type Options struct {
	Course, Output string
	Listener       net.Listener
	// Build builds the course once, and tells the user how that went.
	Build func(context.Context) (build.Report, error)
}

// Listen listens on loopback only. If the port is taken and not required, any free one will do.
func Listen(port int, required bool) (net.Listener, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil && !required {
		return Listen(0, true)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --port", err)
	}
	return listener, nil
}

// Serve builds, serves, and builds again after each change, until ctx ends.
func Serve(ctx context.Context, options Options) error {
	w, err := newWatcher(options.Course)
	if err != nil {
		return err
	}
	defer w.close()
	preview := newPreview(options.Output)
	server := &http.Server{Handler: preview, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() { stop(server.Serve(options.Listener)) }()

	l := &loop{Options: options, watcher: w, preview: preview}
	for ctx.Err() == nil {
		if err := l.turn(ctx); err != nil {
			return err
		}
	}
	if err := context.Cause(ctx); !errors.Is(err, ctx.Err()) {
		return err
	}
	return nil
}

const (
	// quiet is how long the files must rest before a build: saving one takes several steps.
	quiet = 20 * time.Millisecond
	// maxEchoes is how many builds in a row may be followed by another because their own
	// data changed under them. Any more, and it is the cells that change it.
	maxEchoes = 2
)

type loop struct {
	Options
	watcher *watcher
	preview *preview
	echoes  int
}

// turn builds once, or gives up that build as out of date, and waits until another is due.
func (l *loop) turn(ctx context.Context) error {
	building, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		report  build.Report
		failure error
	)
	go func() {
		report, failure = l.Build(building)
		l.watcher.events <- finished
	}()
	outdated := false
	for e := range l.watcher.events {
		if e == finished {
			break
		}
		if e == sourceChanged {
			l.echoes = 0
		}
		if !outdated && (e == sourceChanged || l.echo()) {
			outdated = true
			cancel()
		}
	}
	l.preview.update(report, failure, building.Err() == nil)
	if building.Err() == nil {
		changed, err := l.watcher.follow(report.Watched)
		if err != nil {
			return err
		}
		outdated = changed && l.echo()
	}
	if !l.settle(ctx) && !outdated {
		select {
		case <-l.watcher.events:
		case <-ctx.Done():
		}
		l.echoes = 0
		l.settle(ctx)
	}
	return nil
}

// echo reports whether data that changed during a build is to cause another.
func (l *loop) echo() bool {
	l.echoes++
	return l.echoes <= maxEchoes
}

// settle waits until the files rest, and reports whether what happened till then calls for a build.
func (l *loop) settle(ctx context.Context) (due bool) {
	for patience := time.After(time.Second); ; {
		select {
		case e := <-l.watcher.events:
			due = due || e == sourceChanged || l.echo()
		case <-time.After(quiet):
			return due
		case <-patience: // a log that is written without pause
			return due
		case <-ctx.Done():
			return due
		}
	}
}
