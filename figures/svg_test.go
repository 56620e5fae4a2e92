package figures_test

import (
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/lectern/figures"
	"gonum.org/v1/plot/font"
)

// picture is an SVG file as a reader's program parses it.
type picture struct {
	file   []byte
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Style  string  `xml:"style"`
	Texts  []struct {
		X         float64 `xml:"x,attr"`
		Y         float64 `xml:"y,attr"`
		Class     string  `xml:"class,attr"`
		Transform string  `xml:"transform,attr"`
		Text      string  `xml:",chardata"`
	} `xml:"text"`
	Paths []struct {
		Data string `xml:"d,attr"`
	} `xml:"path"`
	Images []struct {
		Link string `xml:"href,attr"`
	} `xml:"image"`
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

func checkedSVG(t failer, f *figures.Figure) picture {
	t.Helper()
	file, err := f.SVG()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return parse(t, file)
}

var (
	fontSize = regexp.MustCompile(`font:[a-z ]*([\d.]+)px`)
	pathData = regexp.MustCompile(`^m[-\d. mlqcaz]*$`)
)

// parse checks that a file is well formed and themed, with its level text inside the picture.
func parse(t failer, file []byte) picture {
	t.Helper()
	p := picture{file: file}
	if err := xml.Unmarshal(file, &p); err != nil {
		t.Fatalf("not XML: %v", err)
	}
	if !(p.Width > 0 && p.Height > 0) || !strings.Contains(p.Style, "prefers-color-scheme: dark") || !strings.Contains(p.Style, "#16181d") {
		t.Fatalf("no size or no dark theme: %.300s", file)
	}
	for _, path := range p.Paths {
		if !pathData.MatchString(path.Data) {
			t.Fatalf("bad path %.100q", path.Data)
		}
	}
	for _, text := range p.Texts {
		_, rule, _ := strings.Cut(p.Style, "."+text.Class+"{")
		rule, _, _ = strings.Cut(rule, "}")
		size := must(strconv.ParseFloat(fontSize.FindStringSubmatch(rule)[1], 64))
		face := font.DefaultCache.Lookup(font.Font{Typeface: "Liberation", Variant: "Sans"}, font.Length(size))
		left, width := text.X, float64(face.Width(text.Text))
		if text.Transform != "" {
			width, size = 0, 0
		} else if strings.Contains(rule, "anchor:middle") {
			left -= width / 2
		} else if strings.Contains(rule, "anchor:end") {
			left -= width
		}
		if left < 0 || left+width > p.Width || text.Y-0.75*size < 0 || text.Y+0.2*size > p.Height {
			t.Fatalf("%q at (%v, %v) leaves the %v×%v picture", text.Text, text.X, text.Y, p.Width, p.Height)
		}
	}
	return p
}

func (p picture) texts() (texts []string) {
	for _, text := range p.Texts {
		texts = append(texts, text.Text)
	}
	return texts
}

func (p picture) says(t failer, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !slices.Contains(p.texts(), text) {
			t.Fatalf("no text %q among %q", text, p.texts())
		}
	}
}
