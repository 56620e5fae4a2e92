package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/lectern/runner/internal/browser/sitetest"
	"example.com/lectern/runner/internal/citest"
	"example.com/lectern/runner/internal/render/browsertest"
)

// newLiveWorkplace returns a workplace whose course can be edited in the browser.
func newLiveWorkplace(t *testing.T) *workplace {
	skipIfShort(t)
	w := newWorkplace(t)
	w.env = []string{"LECTERN_CACHE=" + sitetest.SharedCache(t)}
	w.write("chapters/course.yaml", "live: true\n")
	return w
}

var packedParts = regexp.MustCompile(`"parts":(\[.*?\])`)

// unpackedForBrowser returns the content of each packed file of a site, by the name of its first part.
func unpackedForBrowser(t *testing.T, site string) map[string][]byte {
	files, contents, used := readTree(site), map[string][]byte{}, map[string]bool{}
	for name, data := range files {
		if !strings.Contains(name, "/live/") || !bytes.HasPrefix(data, []byte("lectern.received({")) {
			continue
		}
		used[name] = true
		for _, match := range packedParts.FindAllSubmatch(data, -1) {
			var parts []string
			var zipped []byte
			err := json.Unmarshal(match[1], &parts)
			for _, part := range parts {
				used[part] = true
				zipped, _ = base64.StdEncoding.AppendDecode(zipped, bytes.Split(files[part], []byte(`"`))[1])
			}
			var reader io.Reader
			if err == nil {
				reader, err = gzip.NewReader(bytes.NewReader(zipped))
			}
			if err == nil {
				contents[parts[0]], err = io.ReadAll(reader)
			}
			if err != nil {
				t.Fatal(name, err)
			}
		}
	}
	for name, data := range files {
		if strings.Contains(name, "/packed/") && !used[name] || len(data) > 20e6 {
			t.Errorf("%s, of %d bytes, is too large or of no use", name, len(data))
		}
	}
	return contents
}

// browserSecrets hides secrets where only compiled code or kept values could give them away.
const browserSecrets = `
-- chapters/.private.txt --
PlantedDotFile
-- chapters/marked.py --
# BEGIN SOLUTION
PlantedMarkedFile
# END SOLUTION
-- embedded/embedded.go --
package embedded

import _ "embed"

const CellEffects = "pure: *"

//go:embed start.py
var Text string
-- embedded/start.py --
# BEGIN SOLUTION
PlantedEmbedded
# END SOLUTION
`

func TestNoPlantedSecretReachesTheBrowser(t *testing.T) {
	t.Parallel()
	w := newLiveWorkplace(t)
	w.write("go.mod", "module a.example/course\n\ngo 1.26\n")
	for name, text := range hiddenFiles {
		w.write(name, strings.ReplaceAll(text, "SECRET", "PlantedFile"))
	}
	for name, text := range readTree(sitetest.Write(t, browserSecrets)) {
		w.write(name, string(text))
	}
	figure := func(uses string) string {
		return cell("show.Live(func(c *show.Controls) { fmt.Println(c.Switch(\"on\", false), " + uses + ") })")
	}
	places := "# A\n" + cell("import \"a.example/course/lib\"") + figure("lib.Open")
	for _, name := range slices.Sorted(maps.Keys(hidingPlaces)) {
		places += "\nWords.\n" + cell("1") + strings.ReplaceAll(hidingPlaces[name], "SECRET", "Planted"+name)
	}
	w.write("chapters/a.md", places+figure("len(key)"))
	w.write("chapters/b.md", cell(`open := strings.ToLower("KEPTOPENLY")`)+
		cell(`private, _ := os.ReadFile(".private.txt")`)+cell(`marked, _ := os.ReadFile("marked.py")`)+
		cell(`copied := string(marked) + open`)+cell("//| include: false\nplantedName := \"Planted\" + \"Value\""))

	secrets := func(edition string) (found string) {
		w.run("lectern", "build", "--edition", edition, "-o", "site")
		for _, data := range unpackedForBrowser(t, w.path("site")) {
			for _, after := range bytes.Split(data, []byte("Planted"))[1:] {
				found += " " + string(after[:min(len(after), 12)])
			}
			if bytes.Contains(data, []byte("keptopenly")) {
				found += " open"
			}
		}
		for name, data := range readTree(w.path("site/lectern-assets/live/chapters")) {
			if bytes.Contains(bytes.ToLower(data), []byte("planted")) {
				found += " " + name
			}
		}
		return found
	}
	known := secrets("instructor")
	for _, name := range []string{"File", "MarkedFile", "a.js"} {
		if !strings.Contains(known, " "+name) {
			t.Errorf("the search does not find %s even in the instructor's edition, only %q", name, known)
		}
	}
	if found := secrets("student"); found != " open" {
		t.Errorf("the search must find only what is kept openly, and finds %q", found)
	}
	w.write("chapters/b.md", cell("import \"a.example/course/embedded\"\ntext := strings.Clone(embedded.Text)"))
	if found := secrets("student"); found != "" {
		t.Errorf("with an embedded file, the search finds %q", found)
	}
}

func TestLiveSitesAreTheSameFromBuildToBuild(t *testing.T) {
	citest.Only(t)
	t.Parallel()
	var sites []map[string][]byte
	for i := range 2 {
		w := newLiveWorkplace(t)
		if i == 1 { // which packs the compiler again
			w.env = []string{"LECTERN_CACHE=" + t.TempDir()}
		}
		// One cell is slow in one build only, and another leaves other values each time.
		w.write("chapters/a.md", cell("first := 1")+cell("second := []int{first}\n"+`for range runtime.GOMAXPROCS(0) / 3 {
			time.Sleep(50 * time.Millisecond)
		}`)+cell("third := rand.Int()")+cell("fourth := third + 1")+
			cell(`show.Live(func(c *show.Controls) { fmt.Println(c.Switch("on", false), second) })`))
		w.env = append(w.env, "GOMAXPROCS="+[]string{"2", "3"}[i])
		w.run("lectern", "build")
		sites = append(sites, siteFiles(w.path("site")))
	}
	for i, site := range sites {
		for name, data := range site {
			if !bytes.Equal(data, sites[1-i][name]) {
				t.Errorf("%s differs", name)
			}
		}
	}
}

func TestServeRunsTheLatestCodeInTheBrowser(t *testing.T) {
	citest.Only(t)
	t.Parallel()
	w := newLiveWorkplace(t)
	tab := browsertest.Start(t)
	tab.Patience = 5 * time.Minute
	save := func(number string) { w.write("chapters/a.md", cell("n := "+number)+cell(`fmt.Print("n=", n)`)) }
	save("1")
	tab.Open(startServing(w) + "a.html")
	for _, number := range []string{"1", "2"} {
		save(number)
		tab.WaitFor(`document.readyState === "complete" && document.body.innerText.includes("n=` + number + `")`)
		// This asks before the files are made, and would be cut short if their arrival reloaded the page.
		tab.Expect(`lectern.loadLive().then(() => lectern.openEngine("a").run([], ["1"]))
			.then(({ cells }) => cells[1].items[0].Text)`, "n="+number)
	}
}
