package chapter

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"time"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/settings"
	"example.com/lectern/runner/internal/source/words"
)

var (
	// A rule at the top of a file starts front matter only if a "key:" or a second rule follows.
	frontMatterStart = regexp.MustCompile(`^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*(?:[ \t\x{a0}]*["']?[\w-]+["']?[ \t\x{a0}]*:|---)`)
	tomlStart        = regexp.MustCompile(`^\+\+\+[ \t]*\n(?:\s|#.*\n)*(?:["']?[\w.-]+["']?[ \t]*[=:]|\[[\w.]+\]|\+\+\+)`)
	// draftLine matches a line that holds only that setting, in YAML, TOML or JSON.
	draftLine = regexp.MustCompile(`(?i)^[\s\pZ]*(?:[-+–]{2,}|[—{])?[\s\pZ]*["']?draft["']?[\s\pZ]*[:=][\s\pZ]*["']?(?:true|yes)["']?[\s\pZ,}+–—-]*(?:#.*\s*)?$`)
)

// afterComments returns source without its leading space and HTML comments, such as a licence or a linter's switch.
// An empty comment stays: it is Markdown's way to keep things apart.
func afterComments(source []byte) []byte {
	for {
		source = bytes.TrimLeft(source, " \t\n")
		if !bytes.HasPrefix(source, []byte("<!--")) {
			return source
		}
		comment, rest, closed := bytes.Cut(source[len("<!--"):], []byte("-->"))
		if !closed || len(bytes.TrimSpace(comment)) == 0 {
			return source
		}
		source = rest
	}
}

// checkNoDraft refuses the line at an offset of the text if it is meant as front matter that hides the chapter.
func (p *parsing) checkNoDraft(at int) {
	if line := p.lineAt(at); len(line) < 100 && draftLine.Match(line) {
		p.errorf(at, `this is not front matter, so students would see the chapter: `+
			`start the file with the three lines "---", "draft: true" and "---"`)
	}
}

// readFrontMatter applies the chapter's settings and returns how many lines they take.
func (p *parsing) readFrontMatter() (lines int) {
	start := len(p.Source) - len(afterComments(p.Source))
	isTOML, fence := tomlStart.Match(p.Source[start:]), "---"
	if isTOML {
		fence = "+++"
	} else if !frontMatterStart.Match(p.Source[start:]) {
		return 0
	}
	opening := p.PosAt(start).Line
	for i := opening; i+1 < len(p.lineStarts); i++ {
		line := string(bytes.TrimRight(p.Source[p.lineStarts[i]:p.lineStarts[i+1]], " \t\n"))
		if line == fence || line == "..." && !isTOML {
			// Blank lines in place of the opening keep the line numbers true.
			text := append(bytes.Repeat([]byte("\n"), opening), p.Source[p.lineStarts[opening]:p.lineStarts[i]]...)
			p.applyFrontMatter(text, isTOML)
			return i + 1
		}
	}
	p.refuse(start, "this front matter is not closed: end it with a line of %s", fence)
	return 0
}

func (p *parsing) applyFrontMatter(text []byte, isTOML bool) {
	var faults diag.List
	if isTOML {
		text, faults = settings.FromTOML(p.File, text)
	}
	if faults == nil {
		faults = settings.Read(p.File, text, func(v settings.Value) {
			v.ApplyShared(p.frontMatterKeys(), p.keysOfOtherTools())
			p.readHidingKeys(v)
		})
	}
	p.faults = append(p.faults, faults...)
}

func (p *parsing) frontMatterKeys() map[string]func(settings.Value) {
	return map[string]func(settings.Value){
		"title":       func(v settings.Value) { p.Title = v.Text() },
		"subtitle":    func(v settings.Value) { p.Subtitle = v.Text() },
		"description": func(v settings.Value) { p.Description = v.Text() },
		"author":      func(v settings.Value) { p.Author = v.Names() },
		"date":        func(v settings.Value) { p.Date = withoutTime(v.Text()) },
		"draft":       func(v settings.Value) { p.Draft = v.Bool() || p.Draft },
		"numbered":    func(v settings.Value) { p.Unnumbered = !v.Bool() },
		"language":    func(v settings.Value) { p.Language = words.ReadLanguage(v) },
		"words":       func(v settings.Value) { p.Words = words.Read(v) },
		"live":        func(v settings.Value) { p.Live = new(v.Bool()) },
		"slides":      p.setSlides,
		"execute":     func(v settings.Value) { v.ApplyShared(p.execute.Keys(), nil) },
		"timeout":     p.setTimeout,
		"memory":      p.setMemory,
		"solutions": func(v settings.Value) {
			switch v.Text() {
			case "show":
				p.Solved, p.released = true, true
			case "hide":
			default:
				v.Errorf("solutions must be show or hide")
			}
		},
	}
}

// withoutTime returns only the day of a timestamp such as Hugo writes, and any other date as it is.
func withoutTime(date string) string {
	day, _, hasTime := strings.Cut(date, "T")
	if _, err := time.Parse(time.DateOnly, day); err == nil && hasTime {
		return day
	}
	return date
}

func (p *parsing) setTimeout(v settings.Value) {
	value := v.Text()
	if _, err := strconv.ParseFloat(value, 64); err == nil {
		value += "s"
	}
	timeout, err := time.ParseDuration(value)
	if err != nil || timeout <= 0 {
		v.Errorf("timeout must be a length of time such as 30s or 10m")
		return
	}
	p.Timeout = timeout
}

var memorySize = regexp.MustCompile(`^(\d{1,6}(?:\.\d+)?) ?([MG])I?B?$`)

func (p *parsing) setMemory(v settings.Value) {
	match := memorySize.FindStringSubmatch(strings.ToUpper(v.Text()))
	if match == nil {
		v.Errorf("memory must be a size such as 500MB or 8GB")
		return
	}
	size, _ := strconv.ParseFloat(match[1], 64) // the pattern has checked it
	if match[2] == "G" {
		size *= 1024
	}
	p.Memory = int64(max(size, 16) * (1 << 20)) // the Go runtime needs some by itself
}
