// Package live has the scripts and styles by which a page runs Go in the reader's browser. A page loads
// them only once the reader acts.
//
// The scripts in scripts/page run in the page and share one scope. Those in scripts/worker share another,
// in each worker that the page starts. Those in scripts/shared run in both. A script names what it takes
// from the others as "global", and what it gives them as "exported".
package live

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"

	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/source/course"
)

// Folder holds, in a site, all that only running code needs.
const Folder = course.Assets + "/live"

//go:embed scripts styles
var sources embed.FS

// Script returns live.js. It has the workers' source in it, as a page on a disk cannot name a worker's file.
func Script() []byte {
	shared := `"use strict";` + "\n" + string(join("scripts/shared/*.js"))
	worker, _ := json.Marshal(shared + string(join("scripts/worker/*.js"))) // a string cannot fail
	return fmt.Appendf(nil, "(() => {\n%sconst workerSource = %s;\n%s})();\n%s",
		shared, worker, join("scripts/page/*.js"), parcel.Of(true))
}

// Style returns live.css.
func Style() []byte { return join("styles/*.css") }

// join concatenates embedded files in the order of their names. Reading them cannot fail.
func join(pattern string) (joined []byte) {
	names, _ := fs.Glob(sources, pattern)
	for _, name := range names {
		data, _ := sources.ReadFile(name)
		joined = append(joined, data...)
	}
	return joined
}
