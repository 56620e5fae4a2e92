package report

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"example.com/lectern/runner/internal/render/highlight"
	"example.com/lectern/runner/internal/render/site"
	"example.com/lectern/runner/internal/source/words"
)

//go:embed templates
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	style, _ := templateFiles.ReadFile("templates/style.css") // it is embedded
	style = append(site.ThemeVariables(), style...)
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"number": number,
		"points": func(points float64) string { return number(&points) },
		"fill":   words.Fill,
		"code":   highlighted,
		"lines":  lineNumbers,
		"next":   func(i int) string { return strconv.Itoa(i + 1) },
		"page":   func(name string) string { return FeedbackFolder + "/" + url.PathEscape(name) },
	}).ParseFS(templateFiles, "templates/*.html"))
})

func highlighted(code string) template.HTML {
	var b bytes.Buffer
	highlight.Write(&b, "go", strings.TrimRight(code, " \t\n"))
	return template.HTML(b.String()) // which highlight has escaped
}

func lineNumbers(code string) string {
	var b strings.Builder
	for i := range strings.Count(strings.TrimRight(code, " \t\n"), "\n") + 1 {
		fmt.Fprintln(&b, i+1)
	}
	return b.String()
}

func execute(name string, data any) []byte {
	var page bytes.Buffer
	err := templates().ExecuteTemplate(&page, name, data)
	if err != nil {
		panic(err) // only a mistake in a template can cause one
	}
	return page.Bytes()
}

// feedbackPage is given nothing of the book that its student may not see.
func (b *Book) feedbackPage(s *Student) []byte {
	type section struct {
		Entry
		Label, Heading string
		Points         float64
		Hidden         []bool
	}
	var sections []section
	for i, e := range b.Exercises {
		next := section{Entry: s.Entries[i], Label: e.Label, Heading: e.Heading, Points: e.Points}
		for _, check := range e.Checks {
			next.Hidden = append(next.Hidden, check.Hidden)
		}
		sections = append(sections, next)
	}
	return execute("feedback.html", map[string]any{
		"Title": b.Title, "Language": b.Words.Language, "RightToLeft": b.Words.RightToLeft(), "Words": b.Words.Homework,
		"Name": s.Name, "Unread": s.Unread, "Comment": s.Comment, "Total": s.Total(), "Points": b.Points(),
		"Sections": sections,
	})
}

// pageNames returns a file's name for each student that every system can hold, and tell from the others.
func pageNames(students []*Student) (names []string) {
	const longest = 50 // characters, of up to four bytes
	taken := map[string]bool{}
	for _, s := range students {
		name := []rune(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
				return '_'
			}
			return r
		}, s.Name))
		base := cmp.Or(strings.Trim(string(name[:min(len(name), longest)]), ". "), "_")
		if device, _, _ := strings.Cut(strings.ToLower(base), "."); isDevice(device) {
			base = "_" + base
		}
		unique := base
		for n := 2; taken[strings.ToLower(unique)]; n++ {
			unique = fmt.Sprint(base, "-", n)
		}
		taken[strings.ToLower(unique)] = true
		names = append(names, unique+".html")
	}
	return names
}

// isDevice reports whether Windows keeps a name for itself.
func isDevice(name string) bool {
	isPort := len(name) == 4 && slices.Contains([]string{"com", "lpt"}, name[:3]) && unicode.IsDigit(rune(name[3]))
	return isPort || slices.Contains([]string{"aux", "con", "nul", "prn"}, name)
}
