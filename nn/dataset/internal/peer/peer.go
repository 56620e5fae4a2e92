// Package peer benchmarks a loader beside its counterpart in Python.
package peer

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

//go:embed load.py
var script string

// Compare times load, in turns with the named function of load.py on the same
// path. The metric "speedup" is Python's time divided by Go's.
func Compare(b *testing.B, function, path string, load func() error) {
	python := exec.Command("python", "-c", script, function, path)
	python.Stderr = os.Stderr
	requests, err := python.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	replies, err := python.StdoutPipe()
	if err != nil {
		b.Fatal(err)
	}
	var seconds, total float64
	if err = python.Start(); err == nil {
		defer func() { _ = python.Wait() }()
		defer requests.Close()
		_, err = fmt.Fscanln(replies, &seconds)
	}
	if err != nil {
		if os.Getenv("CI") == "true" {
			b.Fatalf("python: %v", err)
		}
		b.Skipf("needs python with numpy, pillow and openpyxl: %v", err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if err := load(); err != nil {
			b.Fatal(err)
		}
		b.StopTimer()
		fmt.Fprintln(requests)
		if _, err := fmt.Fscanln(replies, &seconds); err != nil {
			b.Fatalf("python: %v", err)
		}
		total += seconds
		b.StartTimer()
	}
	b.ReportMetric(total*1e9/float64(b.N), "python-ns/op")
	b.ReportMetric(total/b.Elapsed().Seconds(), "speedup")
}
