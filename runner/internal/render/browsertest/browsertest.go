// Package browsertest runs a test in real browsers, through W3C WebDriver.
//
//	browsertest.Each(t, func(t *testing.T, tab *browsertest.Tab) {
//		tab.Open(browsertest.FileURL(page))
//		tab.Click(".theme")
//		tab.Expect(`document.documentElement.dataset.theme`, "dark")
//	})
//
// The variable LECTERN_BROWSERS picks the browsers, as in "chromium,firefox,webkit". Without it a test runs in
// Chromium, and where CI is set in Firefox too. A page that logs an error, or asks for anything but a local file or
// a loopback address, fails the test.
//
// A browser is started when no idle one is left, and ends with the test binary. Each test gets a tab with empty
// storage. WebKit's driver lacks WebDriver BiDi, so there each test starts a browser, errors are heard only once a
// page has loaded, and a test is skipped at the first thing that the driver cannot do.
package browsertest

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/lectern/runner/internal/citest"
)

// A Browser is the name of a browser, as LECTERN_BROWSERS spells it.
type Browser string

const (
	Chromium Browser = "chromium"
	Firefox  Browser = "firefox"
	WebKit   Browser = "webkit"
)

// Browsers returns the browsers that the environment picks.
func Browsers() []Browser {
	usual := "chromium"
	if citest.Running() {
		usual = "chromium,firefox"
	}
	var browsers []Browser
	for name := range strings.SplitSeq(cmp.Or(os.Getenv("LECTERN_BROWSERS"), usual), ",") {
		browsers = append(browsers, Browser(strings.TrimSpace(name)))
	}
	return browsers
}

// A Runner is a *testing.T or a *testing.B.
type Runner[T any] interface {
	testing.TB
	Run(name string, f func(T)) bool
}

// Each runs a subtest, or a sub-benchmark, in each of the [Browsers].
func Each[T Runner[T]](t T, test func(t T, tab *Tab)) {
	t.Helper()
	SkipIfShort(t)
	for _, browser := range Browsers() {
		runIn(t, browser, test)
	}
}

// runIn runs a subtest in a browser. The tab closes before the test's folders and servers go, as its page may still
// be loading from them.
func runIn[T Runner[T]](t T, browser Browser, test func(t T, tab *Tab)) {
	t.Run(string(browser), func(t T) {
		tab := StartIn(t, browser)
		defer tab.close()
		test(t, tab)
	})
}

// Once is [Each] for a slow test of what is the same in all browsers. Unless LECTERN_BROWSERS picks them,
// it runs only in Chromium, in CI too.
func Once[T Runner[T]](t T, test func(t T, tab *Tab)) {
	t.Helper()
	if os.Getenv("LECTERN_BROWSERS") != "" {
		Each(t, test)
		return
	}
	SkipIfShort(t)
	runIn(t, Chromium, test)
}

// Start opens a tab in Chromium, whatever the environment picks, until the test ends.
func Start(t testing.TB) *Tab {
	t.Helper()
	return StartIn(t, Chromium)
}

// SkipIfShort skips the test under -short. Call it before slow preparations for [Each].
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped by -short, as it needs a browser")
	}
}

// FileURL returns the address of a file, given by its absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Serve serves a folder on loopback until the test ends. The address has a sub-path, and ends in a slash.
func Serve(t testing.TB, dir string) string {
	routes := http.NewServeMux()
	routes.Handle("/some/path/", http.StripPrefix("/some/path", http.FileServer(http.Dir(dir))))
	routes.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL + "/some/path/"
}

// Roots returns a folder's address on disk and its address from [Serve]. Both end in a slash.
func Roots(t testing.TB, dir string) []string {
	return []string{FileURL(dir) + "/", Serve(t, dir)}
}

// missing skips the test, or fails it in CI, where everything is meant to be installed.
func missing(t testing.TB, what string) {
	t.Helper()
	if citest.Running() {
		t.Fatal(what)
	}
	t.Skip(what)
}
