// Package lectern holds the sources that the lectern command carries with it.
package lectern

import "embed"

// Sources is this module: the packages that cells import, the runner, by which the
// cache knows one Lectern from another, and the course that "lectern new" copies.
//
//go:embed go.mod go.sum embed.go nn figures runner chapters
var Sources embed.FS
