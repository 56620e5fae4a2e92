package training

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
)

// newSite returns a folder with the page, the worker's scripts, any further files,
// and as program.wasm what the go command makes of a package.
func newSite(t testing.TB, command, pkg string, files ...string) string {
	t.Helper()
	site := t.TempDir()
	arguments := append(strings.Fields(command), "-tags", "wasmkernel", "-o", filepath.Join(site, "program.wasm"), pkg)
	build := exec.Command("go", arguments...)
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	output, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	const worker = "../scripts/worker/"
	files = append(files, worker+"disk.js", worker+"files.js", worker+"machine.js")
	for _, name := range append(files, "testdata/index.html", "testdata/worker.js") {
		data, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(site, filepath.Base(name)), data, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return site
}

func open(t testing.TB, tab *browsertest.Tab, site string) {
	tab.Patience = 10 * time.Minute
	tab.Open(browsertest.Serve(t, site) + "index.html")
}

func TestBrowsersGiveTheBitsOfTheBuild(t *testing.T) {
	if testing.Short() || !citest.Running() {
		t.Skip("compiling for WebAssembly is slow; set CI=true to run this")
	}
	site := newSite(t, "test -c -vet=off", "example.com/lectern/nn")
	browsertest.Each(t, func(t *testing.T, tab *browsertest.Tab) {
		open(t, tab, site)
		output := browsertest.Eval[string](tab,
			`ask("runProgram", ["-test.short", "-test.v", "-test.run", "SameBitsOn/wasm|OnVectors"])`)
		kernels := []string{"wasm-unfused", "wasm-fused"}
		if tab.Browser == browsertest.WebKit { // it has no relaxed SIMD
			kernels = kernels[:1]
		}
		for _, kernel := range kernels {
			if !strings.Contains(output, "--- PASS: TestSameBitsOnEveryKernelAndThreadCount/"+kernel) {
				t.Errorf("%s did not pass:\n%s", kernel, output)
			}
		}
	})
}

// BenchmarkBesideTensorFlow has nn and TensorFlow.js take turns, and reports the best time of each.
// TENSORFLOW_JS names the folder node_modules/@tensorflow, with the packages tfjs and tfjs-backend-wasm.
// Without it, nn runs alone.
func BenchmarkBesideTensorFlow(b *testing.B) {
	var peer []string
	if folder := os.Getenv("TENSORFLOW_JS"); folder != "" {
		backEnd := filepath.Join(folder, "tfjs-backend-wasm", "dist")
		peer = []string{
			filepath.Join(folder, "tfjs", "dist", "tf.min.js"),
			filepath.Join(backEnd, "tf-backend-wasm.min.js"),
			filepath.Join(backEnd, "tfjs-backend-wasm-simd.wasm"),
		}
	}
	site := newSite(b, "build", "example.com/lectern/nn/internal/cmd/once", peer...)
	for _, workload := range []string{"digits-full", "mnist-30-short", "plane"} {
		b.Run(workload, func(b *testing.B) {
			browsertest.Each(b, func(b *testing.B, tab *browsertest.Tab) {
				open(b, tab, site)
				race(b, tab, workload, peer != nil)
			})
		})
	}
}

func race(b *testing.B, tab *browsertest.Tab, workload string, hasPeer bool) {
	var run struct {
		Flops, Seconds float64
		Kernel         string
	}
	ours, theirs := math.Inf(1), math.Inf(1)
	for b.Loop() {
		printed := browsertest.Eval[string](tab, fmt.Sprintf(`ask("runProgram", [%q])`, workload))
		err := json.Unmarshal([]byte(printed), &run)
		if err != nil {
			b.Fatalf("%v\n%s", err, printed)
		}
		ours = min(ours, run.Seconds)
		if hasPeer {
			theirs = min(theirs, browsertest.Eval[float64](tab, `ask("timeTensorFlow", `+printed+`)`))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours, "s/"+run.Kernel)
	b.ReportMetric(run.Flops/ours/1e9, "GFLOP/s")
	if hasPeer {
		b.ReportMetric(theirs, "s/TensorFlow.js")
		b.ReportMetric(theirs/ours, "times-as-fast")
	}
}
