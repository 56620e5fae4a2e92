package browsertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// An object is a JSON object.
type object = map[string]any

// A setup says which browser to start, and what for.
type setup struct {
	browser Browser
	isTimed bool // by a benchmark, so it has to be as fast or slow as a reader's
}

// A recipe says how to start a browser.
type recipe struct {
	driver       []string // the driver's command, without its port
	capabilities object
}

// A notInstalled error lists the names under which a program was looked for.
type notInstalled []string

func (names notInstalled) Error() string { return strings.Join(names, " or ") + " is not on PATH" }

// find returns the path of the first program that is on PATH, or among those that .ci/run has installed.
func find(names ...string) (string, error) {
	cache, _ := os.UserCacheDir()
	for _, name := range names {
		for _, candidate := range []string{name, filepath.Join(cache, "lectern-ci", name, "bin", name)} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path, nil
			}
		}
	}
	return "", notInstalled(names)
}

func recipeFor(wanted setup) (recipe, error) {
	switch wanted.browser {
	case Chromium:
		return chromiumRecipe(wanted.isTimed)
	case Firefox:
		return firefoxRecipe()
	case WebKit:
		return webKitRecipe()
	}
	return recipe{}, fmt.Errorf("LECTERN_BROWSERS has %q, and the browsers are chromium, firefox and webkit",
		wanted.browser)
}

func chromiumRecipe(isTimed bool) (recipe, error) {
	program, err := find("chromium", "chromium-browser", "google-chrome")
	if err != nil {
		return recipe{}, err
	}
	driver, err := find("chromedriver")
	flags := []string{
		"--headless", "--disable-gpu", "--hide-scrollbars", "--disable-quic", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--disable-extensions",
		"--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup", // unseen, and half the cost of starting
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
	}
	if !isTimed {
		// Optimise only the hottest WebAssembly. A test's page closes before the rest would pay off.
		flags = append(flags, "--js-flags=--wasm-tiering-budget=1000000000")
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // or Chromium refuses to start
	}
	return recipe{[]string{driver}, object{
		"webSocketUrl":       true,
		"goog:chromeOptions": object{"binary": program, "args": flags},
	}}, err
}

func firefoxRecipe() (recipe, error) {
	program, err := find("firefox-esr", "firefox")
	if err != nil {
		return recipe{}, err
	}
	driver, err := find("geckodriver")
	preferences := object{
		"network.dns.disabled":                    true,
		"network.proxy.failover_direct":           false,
		"network.proxy.allow_bypass":              false,
		"network.connectivity-service.enabled":    false,
		"network.captive-portal-service.enabled":  false,
		"security.fileuri.strict_origin_policy":   true, // as readers have it; the driver would relax it
		"ui.primaryPointerCapabilities":           6,    // a mouse, which is precise and can hover
		"ui.allPointerCapabilities":               6,
		"ui.useOverlayScrollbars":                 1, // which take no room, as in Chromium here
		"browser.download.alwaysOpenPanel":        false,
		"dom.ipc.processPrelaunch.enabled":        false,
		"browser.translations.automaticallyPopup": false,
	}
	// System access lets setInFirefox emulate what WebDriver has no command for.
	return recipe{[]string{driver, "--websocket-port=0", "--allow-system-access"}, object{
		"webSocketUrl":       true,
		"moz:firefoxOptions": object{"binary": program, "args": []string{"-headless"}, "prefs": preferences},
	}}, err
}

func webKitRecipe() (recipe, error) {
	screen, err := find("xvfb-run")
	if err != nil {
		return recipe{}, err
	}
	driver, err := find("WebKitWebDriver")
	// The search for a free display starts at random, as two that start together would pick the same one.
	display := fmt.Sprint("--server-num=", 100+rand.IntN(10_000))
	command := []string{screen, display, "--auto-servernum", "--server-args=-noreset -screen 0 1920x1200x24", driver}
	return recipe{command, object{}}, err
}
