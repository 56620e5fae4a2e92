package browsertest

import (
	"bytes"
	"errors"
	"image/color"
	"image/png"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func testdata(t *testing.T) string {
	dir, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// onPage runs a test on testdata/page.html, from disk.
func onPage(t *testing.T, test func(*testing.T, *Tab)) {
	Each(t, func(t *testing.T, tab *Tab) {
		tab.Open(FileURL(testdata(t)) + "/page.html")
		tab.Expect(`localStorage.length`, "0") // whatever the test before has left
		tab.Do(`localStorage.left = "behind"`)
		test(t, tab)
	})
}

func TestInput(t *testing.T) {
	onPage(t, func(t *testing.T, tab *Tab) {
		tab.Click("#text")
		tab.Press("Aη(x" + Backspace + ")")
		tab.Chord(Control, "a")
		tab.Chord(Control, "c")
		if got := tab.Clipboard(); got != "Aη()" {
			t.Errorf("copied %q", got)
		}
		pad := tab.Box("#pad")
		tab.Drag(pad.At(0.1, 0.5), pad.At(0.9, 0.5))
		tab.WaitFor(`heard.length === 2`)
		tab.Expect(`heard.splice(0)`, "true mouse 20,true mouse 180")
		tab.Touch(pad.At(0.5, 0.5), pad.At(0.2, 0.5))
		tab.WaitFor(`heard.length === 2`)
		tab.Expect(`heard`, "true touch 100,true touch 40")
	})
}

func TestFiles(t *testing.T) {
	onPage(t, func(t *testing.T, tab *Tab) {
		tab.Upload("#file", filepath.Join(testdata(t), "page.css"))
		tab.Expect(`file.files[0].text().then(text => text.slice(0, 4))`, "#pad")
		for range 2 {
			tab.Click("#save")
			if name, data := tab.Download(); name != "answers.md" || string(data) != "# Answers" {
				t.Errorf("downloaded %s: %q", name, data)
			}
		}
	})
}

func TestView(t *testing.T) {
	onPage(t, func(t *testing.T, tab *Tab) {
		padIs := func(want color.RGBA) {
			t.Helper()
			shot, err := png.Decode(bytes.NewReader(tab.Screenshot("#pad")))
			if err != nil {
				t.Fatal(err)
			}
			if got := color.RGBAModel.Convert(shot.At(50, 50)); got != want || shot.Bounds().Dx() != 200 {
				t.Errorf("the pad is %v and %v, want %v", got, shot.Bounds(), want)
			}
		}
		padIs(color.RGBA{R: 255, A: 255})
		tab.Resize(375, 700)
		tab.Emulate("screen", "dark")
		tab.Reload()
		tab.Expect(`[innerWidth, innerHeight]`, "375,700")
		padIs(color.RGBA{B: 255, A: 255})
		tab.Emulate("print", "light")
		padIs(color.RGBA{G: 255, A: 255})
		tab.DisableScripts()
		tab.Reload()
		tab.Expect(`typeof heard`, "undefined")
	})
}

func TestRequestsAndProblems(t *testing.T) {
	Each(t, func(t *testing.T, tab *Tab) {
		for _, root := range Roots(t, testdata(t)) {
			tab.Open(root + "page.html")
			got := tab.Requests()
			if !slices.Contains(got, root+"page.css") && tab.Browser != WebKit {
				t.Errorf("requests: %q", got)
			}
			tab.Do(`console.error("logged");
				document.head.append(Object.assign(document.createElement("script"), {text: "thrown()"}));
				new Promise(done => pad.append(Object.assign(new Image(), {onerror: done, src: "absent.png"})))`)
			wanted := []string{"logged", "thrown", "absent.png"}
			if tab.Browser == WebKit {
				wanted = wanted[:1]
			}
			var problems string
			_ = retry(tab.Patience/4, func() error {
				problems += strings.Join(tab.TakeProblems(), "\n")
				wanted = slices.DeleteFunc(wanted, func(word string) bool { return strings.Contains(problems, word) })
				if len(wanted) > 0 {
					return errors.New("not yet")
				}
				return nil
			})
			if len(wanted) > 0 {
				t.Errorf("%s: nothing of %q in %q", root, wanted, problems)
			}
		}
	})
}

func TestALoadThatIsCutShortIsNoProblem(t *testing.T) {
	Each(t, func(t *testing.T, tab *Tab) {
		tab.Open(FileURL(filepath.Join(testdata(t), "page.html")))
		tab.Do(`for (let n = 0; n < 50; n++) {
			document.head.append(Object.assign(document.createElement("script"), {src: "empty.js?" + n}));
		}
		stop()`)
		tab.Reload()
		problems := tab.TakeProblems()
		if len(problems) > 0 {
			t.Errorf("problems: %q", problems)
		}
	})
}

func TestARequestToTheNetworkIsAProblem(t *testing.T) {
	var tab Tab
	for _, address := range []string{"file:///a", "data:,a", "http://127.0.0.1:80/", "https://a.example/font"} {
		tab.noteRequest(address)
	}
	if want := []string{"request to the network: https://a.example/font"}; !slices.Equal(tab.problems, want) {
		t.Errorf("problems: %q", tab.problems)
	}
}
