package browsertest

import (
	"errors"
	"sync"
	"testing"
	"time"
)

// A Tab belongs to one test. Its methods end the test if they fail.
type Tab struct {
	Browser Browser
	// Patience is how long to wait for a condition, an element or a download.
	Patience time.Duration

	t         testing.TB
	session   *session
	profile   string // BiDi's "user context", which holds the storage
	window    string
	downloads string
	problems  []string
	requests  []string
	closed    bool
}

// idle holds the browsers that no test is using.
var idle = struct {
	sync.Mutex
	sessions map[setup][]*session
}{sessions: map[setup][]*session{}}

func acquire(wanted setup) (*session, error) {
	idle.Lock()
	waiting := idle.sessions[wanted]
	if len(waiting) == 0 {
		idle.Unlock()
		return newSession(wanted)
	}
	defer idle.Unlock()
	idle.sessions[wanted] = waiting[1:]
	return waiting[0], nil
}

// StartIn opens a tab until the test ends. It is 1400 by 900 pixels, in the light theme.
func StartIn(t testing.TB, browser Browser) *Tab {
	t.Helper()
	SkipIfShort(t)
	_, isTimed := t.(*testing.B)
	s, err := acquire(setup{browser, isTimed})
	if errors.As(err, new(notInstalled)) {
		missing(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}
	tab := &Tab{Browser: browser, Patience: time.Minute, t: t, session: s}
	t.Cleanup(tab.close)
	if s.bidi != nil {
		var created struct{ UserContext, Context string }
		tab.callBidi("browser.createUserContext", object{}, &created)
		tab.callBidi("browsingContext.create", object{"type": "window", "userContext": created.UserContext}, &created)
		tab.profile, tab.window = created.UserContext, created.Context
		tab.call("/window", object{"handle": tab.window}, nil)
		tab.allowDownloads()
		s.bidi.takeEvents()
	}
	if browser == Firefox {
		script := object{"functionDeclaration": reportFiles, "userContexts": []string{tab.profile}}
		tab.callBidi("script.addPreloadScript", script, nil)
	}
	tab.Resize(1400, 900)
	tab.Emulate("screen", "light")
	return tab
}

// close reports the tab's problems, and leaves the browser to the next test if it is sound.
func (tab *Tab) close() {
	if tab.closed {
		return
	}
	tab.closed = true
	for _, problem := range tab.TakeProblems() {
		tab.t.Error(problem)
	}
	s := tab.session
	sound := s.bidi != nil && !tab.t.Failed() &&
		s.call("/window", object{"handle": s.home}, nil) == nil &&
		s.bidi.call("browser.removeUserContext", object{"userContext": tab.profile}, nil) == nil
	if !sound {
		s.lifeline.Close()
		return
	}
	idle.Lock()
	defer idle.Unlock()
	idle.sessions[s.setup] = append(idle.sessions[s.setup], s)
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

func (tab *Tab) call(path string, parameters object, result any) {
	tab.t.Helper()
	tab.check(tab.session.call(path, parameters, result))
}

func (tab *Tab) callBidi(method string, parameters object, result any) {
	tab.t.Helper()
	tab.check(tab.session.bidi.call(method, parameters, result))
}

// skipInWebKit skips the rest of a test that needs what WebKit's driver lacks.
func (tab *Tab) skipInWebKit(what string) {
	tab.t.Helper()
	if tab.Browser == WebKit {
		tab.t.Skip("WebKit's driver cannot " + what)
	}
}

// Open loads a page.
func (tab *Tab) Open(address string) {
	tab.t.Helper()
	tab.navigate("/url", object{"url": address})
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.navigate("/refresh", object{})
}

// Back goes one step back in the history.
func (tab *Tab) Back() {
	tab.t.Helper()
	tab.navigate("/back", object{})
}

func (tab *Tab) navigate(command string, parameters object) {
	tab.t.Helper()
	tab.gather()
	tab.requests = nil
	tab.call(command, parameters, nil)
	if tab.session.bidi == nil {
		tab.Do(listenInPage)
	}
}
