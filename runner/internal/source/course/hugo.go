package course

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/lectern/runner/internal/diag"
)

// hidingCascade matches a cascade, in YAML, TOML or JSON, that may keep the pages below it unpublished.
var hidingCascade = lazyPattern(`(?is)\bcascade["']?\s*[:=.\]].*?\b` +
	`((draft|headless|hidden)\W+true|(render|list)\W+(never|link|false)|(publish|pub|expiry|unpublish)date)\b`)

// hugoSettings returns the files of settings of the Hugo site that the course is, or is the content of.
func (c *Course) hugoSettings() (files []string) {
	root := c.Dir
	if absolute, _ := filepath.Abs(c.Dir); filepath.Base(absolute) == "content" {
		root = filepath.Join(c.Dir, "..")
	} else if !c.isFolder("content") {
		return nil
	}
	for _, pattern := range []string{"hugo.*", "config.*", "config/*/*.*"} {
		names, _ := fs.Glob(os.DirFS(root), pattern) // the patterns are sound
		for _, name := range names {
			files = append(files, filepath.Join(root, name))
		}
	}
	return files
}

// isBundle reports whether a folder is one that Hugo makes a single page of, so that its other Markdown is unpublished.
func (c *Course) isBundle(folder string) bool {
	return c.Hugo && folder != "." && folder != "content" && c.HasFile(path.Join(folder, Index+".md"))
}

// checkCascades refuses the settings by which Hugo keeps all the pages of a folder, or of the site, unpublished.
func (c *Course) checkCascades(files []string) (faults diag.List) {
	for _, entry := range c.Entries {
		for folder := entry.Name; folder != "."; {
			folder = path.Dir(folder)
			files = append(files, c.path(path.Join(folder, "_index.md")))
		}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		data, _ := os.ReadFile(file) // most folders have none
		if !bytes.Contains(bytes.ToLower(data), []byte("cascade")) {
			continue
		}
		if match := hidingCascade().FindSubmatchIndex(data); match != nil {
			faults.Addf(diag.Pos{File: file, Line: 1 + bytes.Count(data[:match[2]], []byte("\n"))},
				`Lectern follows no cascade, so students would see the pages that this holds back: `+
					`write "draft: true" in each of them, and remove this`)
		}
	}
	return faults
}
