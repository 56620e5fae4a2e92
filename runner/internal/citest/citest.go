// Package citest tells tests whether they run in CI.
package citest

import (
	"os"
	"testing"
)

// Running reports whether the variable CI is set.
func Running() bool { return os.Getenv("CI") != "" }

// Only leaves a slow test to CI.
func Only(t testing.TB) {
	t.Helper()
	if !Running() {
		t.Skip("skipped, as it is slow; CI=true runs it")
	}
}
