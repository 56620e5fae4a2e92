package browser

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"

	"example.com/lectern/runner/internal/browser/sheet"
	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/render/live"
	"example.com/lectern/runner/internal/render/parcel"
	"example.com/lectern/runner/internal/run/store"
)

// partBytes is how much gzip one script holds. Each that arrives moves the display of progress.
const partBytes = 2 << 20

// Levels of gzip. The quick one takes less than half the time of the small one, for 3% more bytes.
const (
	quick = 4 // for what an edit changes
	small = 6 // for the kit, which is packed once and which every reader loads
)

// A packer collects a site's files, whose content is in the cache, and notes for the author.
// It is safe for concurrent use.
type packer struct {
	cache *store.Store

	mutex sync.Mutex
	files map[string]store.Blob // by path in the site
	notes diag.List
}

func newPacker(cache *store.Store) *packer {
	return &packer{cache: cache, files: map[string]store.Blob{}}
}

func (p *packer) add(path string, blob store.Blob) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.files[path] = blob
}

func (p *packer) note(pos diag.Pos, message string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.notes.Addf(pos, "%s", message)
}

func (p *packer) addScript(path string, data []byte) { p.add(path, p.cache.PutContent(data)) }

// addNamed adds a script under a name that changes with its content, and returns that.
func (p *packer) addNamed(blob store.Blob) string {
	path := live.Folder + "/packed/" + blob.Sum[:20] + ".js"
	p.add(path, blob)
	return path
}

// A packedFile is what the cache has of a packed file.
type packedFile struct {
	Parts []store.Blob
	Size  int
}

var errNoRoom = errors.New("the cache cannot take the files for the browser; is its disk full?")

// pack adds a file in the form that a page can load from a disk too: its gzip in base64, in scripts.
// The parts of id stand for the content, which is written only if the cache does not have it packed.
func (p *packer) pack(level int, write func(io.Writer) error, id ...any) (sheet.Packed, error) {
	key := store.LastingKey("packed", partBytes, level, runtime.Version(), id)
	isGone := func(blob store.Blob) bool { return !p.cache.Has(blob) }
	file := store.Get[packedFile](p.cache, key)
	if file == nil || slices.ContainsFunc(file.Parts, isGone) {
		var zipped bytes.Buffer
		zipper, _ := gzip.NewWriterLevel(&zipped, level) // which is a valid one
		err := errors.Join(write(zipper), zipper.Close())
		if err != nil {
			return sheet.Packed{}, err
		}
		file = &packedFile{Size: zipped.Len()}
		for part := range slices.Chunk(zipped.Bytes(), partBytes) {
			file.Parts = append(file.Parts, p.cache.PutContent(parcel.Of(part)))
		}
		if slices.ContainsFunc(file.Parts, isGone) {
			return sheet.Packed{}, errNoRoom
		}
		p.cache.Put(key, file)
	}
	packed := sheet.Packed{Size: file.Size}
	for _, part := range file.Parts {
		packed.Parts = append(packed.Parts, p.addNamed(part))
	}
	return packed, nil
}
