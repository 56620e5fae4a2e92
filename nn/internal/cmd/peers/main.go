// Peers times package nn beside NumPy, scikit-learn, PyTorch and plain gonum,
// and prints a Markdown table. It leaves out any that are not installed.
//
//	go run ./nn/internal/cmd/peers [-run REGEXP] [-rounds N] [-kernel NAME] [-python PROGRAM]
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/lectern/nn/internal/kernel"
	"example.com/lectern/nn/internal/workload"
)

var (
	only       = flag.String("run", "", "time only the workloads that match this")
	against    = flag.String("peers", "", "time only the peers that match this")
	rounds     = flag.Int("rounds", 5, "runs of each; the fastest counts")
	kernelName = flag.String("kernel", kernel.Names()[0], "nn's kernel: "+strings.Join(kernel.Names(), ", "))
	pythonName = flag.String("python", "python3", "the Python that has the peers")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	workloads, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	wanted, err := regexp.Compile("(?i)" + *against)
	if err != nil {
		return err
	}
	if !slices.Contains(kernel.Names(), *kernelName) || *rounds < 1 {
		return fmt.Errorf("-kernel must be one of %v, and -rounds at least 1", kernel.Names())
	}
	kernel.Use(*kernelName)
	python, err := startPython(*pythonName)
	if err != nil {
		return err
	}
	defer python.close()
	unwanted := func(name string) bool { return !wanted.MatchString(name) }
	peers := slices.DeleteFunc(append(python.Peers, "gonum"), unwanted)

	fmt.Printf("nn: %s kernel, %d threads, %s\n%s\n\n", *kernelName, runtime.GOMAXPROCS(0), runtime.Version(),
		python.About)
	fmt.Printf("| Workload | nn | GFLOP/s | Of peak | %s |\n|---|%s\n", strings.Join(peers, " | "),
		strings.Repeat("--:|", len(peers)+3))
	peak := 0.0 // the highest so far, as other programs or a host's other guests can only lower it
	for _, w := range workload.All {
		if !workloads.MatchString(w.Name) {
			continue
		}
		best, seen, err := race(w, python, append([]string{"nn"}, peers...))
		if err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
		peak = max(peak, seen)
		flops := w.Flops() / best["nn"]
		fmt.Printf("| `%s` | %.3f s | %.0f |", w.Name, best["nn"], flops/1e9)
		if peak == 0 {
			fmt.Print(" |")
		} else {
			fmt.Printf(" %.0f%% |", 100*flops/peak)
		}
		for _, peer := range peers {
			if best[peer] == 0 {
				fmt.Print(" |")
			} else {
				fmt.Printf(" %.3f s, %.1f× |", best[peer], best[peer]/best["nn"])
			}
		}
		fmt.Println()
	}
	if peak > 0 {
		fmt.Printf("\nPeak: %.0f GFLOP/s\n", peak/1e9)
	}
	return nil
}

// race has the runners take turns, so that they meet the same conditions, and
// returns the best seconds of each, or 0 for one that lacks a feature. It also
// returns the highest peak that the processor showed between the turns.
func race(w workload.Workload, python *python, runners []string) (best map[string]float64, peak float64, err error) {
	X, Y := w.Data()
	best = map[string]float64{}
	for round := range *rounds {
		peak = max(peak, peakFlops())
		for _, runner := range runners {
			runtime.GC()
			time.Sleep(150 * time.Millisecond) // the last runner's threads stop spinning
			var seconds float64
			switch start := time.Now(); {
			case runner == "nn":
				_, err = w.Run(X, Y)
				seconds = time.Since(start).Seconds()
			case runner != "gonum":
				seconds, err = python.time(runner, w)
			case !w.Adam && w.Dropout == 0 && w.Convolutions == nil:
				runGonum(w, X, Y)
				seconds = time.Since(start).Seconds()
			}
			if err != nil {
				return nil, 0, fmt.Errorf("%s: %w", runner, err)
			}
			if round == 0 || seconds < best[runner] {
				best[runner] = seconds
			}
		}
	}
	return best, peak, nil
}
