package chapter

import (
	"cmp"
	"path"
	"strings"

	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/settings"
	"example.com/lectern/runner/internal/source/words"
)

// keysOfOtherTools are the keys of front matter that are not Lectern's, and cannot just be passed over.
func (p *parsing) keysOfOtherTools() map[string]func(settings.Value) {
	addresses := func(v settings.Value) {
		for _, address := range v.Texts() {
			p.aliases = append(p.aliases, path.Join(".", address))
		}
	}
	keys := map[string]func(settings.Value){
		"authors": func(v settings.Value) { p.Author = cmp.Or(p.Author, strings.Join(v.Texts(), ", ")) },
		"lang":    func(v settings.Value) { p.Language = words.ReadLanguage(v) },
		"url":     addresses, "permalink": addresses, "aliases": addresses,
		"slug": func(v settings.Value) {
			folder := path.Dir(strings.TrimSuffix(p.Name, "/"+course.Index))
			for _, slug := range v.Texts() {
				p.aliases = append(p.aliases, path.Join(folder, slug))
			}
		},
	}
	for option := range p.execute.Keys() {
		if option != "output" && option != "include" { // which mean other things to R Markdown and Jekyll
			keys[option] = func(v settings.Value) { v.Errorf(`write this as "execute: {%s: …}"`, v.Key) }
		}
	}
	for _, key := range []string{"bibliography", "macros"} {
		keys[key] = func(v settings.Value) {
			v.Errorf("%s is a setting of the whole course: move it to course.yaml", v.Key)
		}
	}
	return keys
}
