package site

import (
	"bytes"
	"embed"
	"io/fs"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
)

//go:embed assets
var assets embed.FS

// Every reader loads these two, so they are minified.
var (
	commonStyle  = sync.OnceValue(func() []byte { return minified(css.Minify, joinAssets("*.css")) })
	commonScript = sync.OnceValue(func() []byte { return minified(js.Minify, joinAssets("*.js")) })
)

// joinAssets concatenates embedded files in the order of their names. Reading them cannot fail.
func joinAssets(pattern string) (joined []byte) {
	names, _ := fs.Glob(assets, "assets/"+pattern)
	for _, name := range names {
		data, _ := assets.ReadFile(name)
		joined = append(joined, data...)
	}
	return joined
}

// minified panics on a syntax error, which any test of a site would meet.
func minified(shrink minify.MinifierFunc, source []byte) []byte {
	var small bytes.Buffer
	err := shrink(minify.New(), &small, bytes.NewReader(source), nil)
	if err != nil {
		panic(err)
	}
	return append(small.Bytes(), '\n')
}
