package browser_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/compile/lower"
	"example.com/lectern/runner/internal/render/browsertest"
)

// editAndRun presses Edit on a step's cell unless its editor is open, takes some milliseconds to add a
// statement, and presses Run. It gives the other milliseconds until the page shows what the statement printed.
const editAndRun = `(async (step, round, typing) => {
	const cell = document.querySelector('.cell[data-step="' + step + '"]');
	const until = async (find) => {
		while (!find()) await new Promise((resolve) => setTimeout(resolve, 10));
		return find();
	};
	const button = (name) => [...cell.querySelectorAll("button")].find((b) => b.textContent === name && !b.disabled);
	const began = performance.now();
	if (!cell.querySelector("textarea")) button("Edit").click();
	const box = await until(() => cell.querySelector("textarea"));
	await new Promise((resolve) => setTimeout(resolve, typing));
	box.value = 'fmt.Println("round" + "' + round + '")\n' + box.value;
	box.dispatchEvent(new Event("input", { bubbles: true }));
	(await until(() => button("Run"))).click();
	await until(() => cell.textContent.includes("round" + round) && button("Run") && !cell.querySelector("[aria-busy=true]"));
	return performance.now() - began - typing;
})(%d, %d, %d)`

// BenchmarkRun edits and runs the last shown cell that draws, in an early and a late chapter of the course,
// opened from a disk. It reports the first Run, the median of the later ones, and what the first one loaded.
// The first Run comes right after Edit, or after ten seconds of typing.
func BenchmarkRun(b *testing.B) {
	site, report := sitetest.Build(b, "../../../chapters")
	for _, page := range report.Pages {
		if !strings.HasPrefix(page.Name, "02") && !strings.HasPrefix(page.Name, "07") {
			continue
		}
		target := 0
		for i, step := range page.Browser.Sheet.Steps {
			draws := strings.Contains(step.Text, "figures.") && !strings.Contains(step.Text, "show.Live")
			if draws && step.Role == lower.Plain && !strings.Contains(step.Text, "Fit(") {
				target = i
			}
		}
		b.Run(page.Name+"/at-once", func(b *testing.B) { timeRuns(b, site, page.Name, target, 0) })
		b.Run(page.Name+"/typing", func(b *testing.B) { timeRuns(b, site, page.Name, target, 10*time.Second) })
	}
}

func timeRuns(b *testing.B, site, page string, step int, typing time.Duration) {
	browsertest.Each(b, func(b *testing.B, tab *browsertest.Tab) {
		tab.Patience = 5 * time.Minute
		tab.Open(browsertest.FileURL(filepath.Join(site, page+".html")))
		first := browsertest.Eval[float64](tab, fmt.Sprintf(editAndRun, step, 0, typing.Milliseconds()))
		loaded := packedBytes(b, site, tab.Requests())
		var later []float64
		for b.Loop() {
			later = append(later, browsertest.Eval[float64](tab, fmt.Sprintf(editAndRun, step, len(later)+1, 0)))
		}
		slices.Sort(later)
		b.ReportMetric(first, "first-ms")
		b.ReportMetric(later[len(later)/2], "later-ms")
		b.ReportMetric(loaded/1e6, "gzip-MB")
	})
}

// packedBytes returns how much gzip there is in the packed files among some of a site's addresses.
func packedBytes(b *testing.B, site string, addresses []string) (total float64) {
	for _, address := range addresses {
		_, name, isPacked := strings.Cut(address, "/live/packed/")
		if !isPacked {
			continue
		}
		info, err := fs.Stat(os.DirFS(site), "lectern-assets/live/packed/"+name)
		if err != nil {
			b.Fatal(err)
		}
		total += float64(info.Size()) * 3 / 4 // base64
	}
	return total
}
