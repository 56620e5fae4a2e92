package browsertest

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
)

// listenInPage collects errors where the driver does not tell of them.
const listenInPage = `if (!window.heardErrors) {
	window.heardErrors = [];
	addEventListener("error", event => heardErrors.push(event.message));
	addEventListener("unhandledrejection", event => heardErrors.push(String(event.reason)));
	console.error = (...values) => heardErrors.push(values.join(" "));
}`

// reportFiles runs before each page in Firefox, which has no events for files on disk. It tells through the console
// of those that the page's elements load.
const reportFiles = `() => {
	const report = event => {
		const address = event.target.src ?? event.target.href;
		if (typeof address !== "string" || !address.startsWith("file:")) return;
		console.debug("` + fileRequested + `" + address);
		if (event.type === "error") console.debug("` + fileFailed + `" + address);
	};
	document.addEventListener("load", report, true);
	document.addEventListener("error", report, true);
}`

const (
	fileRequested = "browsertest saw a request for "
	fileFailed    = "browsertest saw a failure of "
)

// askPage stands in for the driver's events.
const askPage = `({
	errors: window.heardErrors?.splice(0),
	requests: [location.href, ...performance.getEntriesByType("resource").map(entry => entry.name)],
})`

// Requests returns the addresses asked for since the last Open, Reload or Back began, but for data: and blob: ones.
func (tab *Tab) Requests() []string {
	tab.gather()
	return slices.Clone(tab.requests)
}

// TakeProblems returns the console errors, the files not found and the requests to the network so far,
// which then do not fail the test.
func (tab *Tab) TakeProblems() []string {
	tab.gather()
	problems := tab.problems
	tab.problems = nil
	return problems
}

// gather brings the tab's requests and problems up to date.
func (tab *Tab) gather() {
	if tab.session.bidi == nil {
		tab.gatherFromPage()
		return
	}
	// Events that the page has already caused arrive before the reply to this.
	target := object{"context": tab.window}
	_ = tab.session.bidi.call("script.evaluate", object{"expression": "0", "target": target, "awaitPromise": false}, nil)
	for _, event := range tab.session.bidi.takeEvents() {
		address := event.Params.Request.URL
		switch {
		case event.Params.Level == "error":
			tab.problems = append(tab.problems, "console: "+event.Params.Text)
		case strings.HasPrefix(event.Params.Text, fileRequested):
			tab.noteRequest(strings.TrimPrefix(event.Params.Text, fileRequested))
		case strings.HasPrefix(event.Params.Text, fileFailed):
			tab.noteFailure(strings.TrimPrefix(event.Params.Text, fileFailed))
		case event.Method == "network.beforeRequestSent":
			tab.noteRequest(address)
		case event.Params.Response.Status >= http.StatusBadRequest && !strings.HasSuffix(address, "/favicon.ico"):
			tab.problems = append(tab.problems, fmt.Sprintf("status %d: %s", event.Params.Response.Status, address))
		case strings.HasSuffix(event.Params.ErrorText, "FILE_NOT_FOUND"):
			tab.problems = append(tab.problems, "no such file: "+address)
		}
	}
}

func (tab *Tab) gatherFromPage() {
	var heard struct{ Errors, Requests []string }
	_ = tab.eval(askPage, "value", &heard) // a page that is being replaced has nothing to tell
	for _, text := range heard.Errors {
		tab.problems = append(tab.problems, "console: "+text)
	}
	for _, address := range heard.Requests {
		if !slices.Contains(tab.requests, address) {
			tab.noteRequest(address)
		}
	}
}

func (tab *Tab) noteRequest(address string) {
	scheme, _, _ := strings.Cut(address, ":")
	if !slices.Contains([]string{"file", "http", "https"}, scheme) {
		return
	}
	tab.requests = append(tab.requests, address)
	if !isLocal(address) {
		tab.problems = append(tab.problems, "request to the network: "+address)
	}
}

// noteFailure takes a file that Firefox did not load. That is a problem only if the disk lacks it, since a load also
// fails when the page is left before it ends.
func (tab *Tab) noteFailure(address string) {
	u, err := url.Parse(address)
	if err == nil {
		_, err = os.Stat(u.Path)
	}
	if err != nil {
		tab.problems = append(tab.problems, "no such file: "+address)
	}
}

func isLocal(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "file" || u.Hostname() == "127.0.0.1" || u.Hostname() == "localhost")
}
