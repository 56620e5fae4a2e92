package chapter

import (
	"bytes"
	"regexp"
	"strconv"
	"time"

	"example.com/lectern/runner/internal/settings"
)

// A rule at the top of a file starts front matter only if a "key:" or a second rule follows.
var frontMatterStart = regexp.MustCompile(`^(\s*)---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*(?:[ \t]*["']?[\w-]+["']?[ \t]*:|---)`)

// readFrontMatter applies the chapter's settings and returns how many lines they take.
func (p *parsing) readFrontMatter() (lines int) {
	match := frontMatterStart.FindSubmatchIndex(p.Source)
	if match == nil {
		return 0
	}
	opening := p.PosAt(match[3]).Line
	for i := opening; i+1 < len(p.lineStarts); i++ {
		line := string(bytes.TrimRight(p.Source[p.lineStarts[i]:p.lineStarts[i+1]], " \t\n"))
		if line == "---" || line == "..." {
			// Blank lines in place of the opening keep YAML's line numbers true.
			text := append(bytes.Repeat([]byte("\n"), opening), p.Source[p.lineStarts[opening]:p.lineStarts[i]]...)
			p.faults = append(p.faults, settings.Decode(p.File, text, p.frontMatterKeys())...)
			return i + 1
		}
	}
	p.refuse(match[3], "this front matter is not closed: end it with a line of ---")
	return 0
}

func (p *parsing) frontMatterKeys() map[string]func(settings.Value) {
	forOtherTools := func(settings.Value) {}
	return map[string]func(settings.Value){
		"title":       func(v settings.Value) { p.Title = v.Text() },
		"subtitle":    func(v settings.Value) { p.Subtitle = v.Text() },
		"description": func(v settings.Value) { p.Description = v.Text() },
		"author":      func(v settings.Value) { p.Author = v.Names() },
		"date":        func(v settings.Value) { p.Date = v.Text() },
		"draft":       func(v settings.Value) { p.Draft = v.Bool() },
		"numbered":    func(v settings.Value) { p.Unnumbered = !v.Bool() },
		"timeout":     p.setTimeout,
		"solutions": func(v settings.Value) {
			switch v.Text() {
			case "show":
				p.Solved = true
			case "hide":
			default:
				v.Errorf("solutions must be show or hide")
			}
		},
		"tags": forOtherTools, "keywords": forOtherTools, "categories": forOtherTools,
	}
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
