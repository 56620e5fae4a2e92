package browsertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// longest bounds any one command, so that a browser that hangs fails its test.
const longest = 5 * time.Minute

// A session is a running browser with its driver.
type session struct {
	setup    setup
	address  string    // of the driver, and once there is a session, of that
	lifeline io.Closer // closing it ends the driver and the browser
	bidi     *bidi     // nil in WebKit
	home     string    // the first window, which stays open between tests
}

// supervise runs a driver until its own input closes, as it does however the test binary ends. Then it ends the
// driver's process group and removes the scratch folder.
const supervise = `set -m
"$@" >"$TMPDIR/log" 2>&1 </dev/null &
trap '' INT TERM HUP
read -r
kill -- -$!
sleep 2
kill -KILL -- -$!
rm -rf "$TMPDIR"`

// deadEnd is a proxy that refuses everything. It keeps browsers, and pages, off the network.
var deadEnd = sync.OnceValue(func() string {
	return httptest.NewServer(http.NotFoundHandler()).Listener.Addr().String()
})

// newSession starts a browser. WebKit gets more tries, as now and then it ends at once and its driver waits for ever.
func newSession(wanted setup) (s *session, err error) {
	if wanted.browser != WebKit {
		return launch(wanted, longest)
	}
	for range 5 {
		s, err = launch(wanted, 40*time.Second)
		if err == nil {
			break
		}
	}
	return s, err
}

// launch starts a driver and its browser, and gives up after a time.
func launch(wanted setup, limit time.Duration) (*session, error) {
	recipe, err := recipeFor(wanted)
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "browser")
	if err != nil {
		return nil, err
	}
	arguments := append([]string{"-c", supervise, "supervise"}, recipe.driver...)
	supervisor := exec.Command("bash", append(arguments, fmt.Sprint("--port=", port))...)
	supervisor.Env = append(os.Environ(), "TMPDIR="+scratch, "HOME="+scratch)
	s := &session{setup: wanted, address: fmt.Sprint("http://127.0.0.1:", port)}
	s.lifeline, err = supervisor.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := supervisor.Start(); err != nil {
		return nil, err
	}
	go func() { _ = supervisor.Wait() }()

	giveUp := time.AfterFunc(limit, func() { s.lifeline.Close() })
	defer giveUp.Stop()
	if err := s.connect(recipe.capabilities); err != nil {
		log, _ := os.ReadFile(filepath.Join(scratch, "log"))
		s.lifeline.Close()
		return nil, fmt.Errorf("starting %s: %w\n%s", wanted.browser, err, log)
	}
	return s, nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port, nil
}

// connect waits for the driver, and has it start the browser.
func (s *session) connect(capabilities object) error {
	if err := retry(time.Minute, func() error { return s.call("/status", nil, nil) }); err != nil {
		return err
	}
	capabilities["timeouts"] = object{"script": longest.Milliseconds(), "pageLoad": longest.Milliseconds()}
	capabilities["proxy"] = object{
		"proxyType": "manual", "httpProxy": deadEnd(), "sslProxy": deadEnd(),
		"noProxy": []string{"127.0.0.1", "localhost"},
	}
	var created struct {
		SessionID    string
		Capabilities struct{ WebSocketURL any }
	}
	if err := s.call("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &created); err != nil {
		return err
	}
	s.address += "/session/" + created.SessionID
	if socket, ok := created.Capabilities.WebSocketURL.(string); ok {
		var err error
		s.bidi, err = dial(socket)
		if err != nil {
			return err
		}
	}
	return s.call("/window", nil, &s.home)
}

// call sends a WebDriver command, by GET if it has no parameters, and decodes its value into result.
func (s *session) call(path string, parameters object, result any) error {
	method, body := http.MethodGet, []byte(nil)
	if parameters != nil {
		var err error
		method = http.MethodPost
		body, err = json.Marshal(parameters)
		if err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, s.address+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: longest}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		var failure struct {
			Value struct{ Error, Message string }
		}
		_ = json.NewDecoder(response.Body).Decode(&failure)
		return fmt.Errorf("%s: %s: %s", path, failure.Value.Error, failure.Value.Message)
	}
	return json.NewDecoder(response.Body).Decode(&struct{ Value any }{result})
}

// retry tries until it succeeds or the time is up, and returns the last error.
func retry(limit time.Duration, try func() error) error {
	deadline := time.Now().Add(limit)
	for {
		err := try()
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
}
