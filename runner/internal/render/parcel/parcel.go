// Package parcel writes the scripts that hand a value to a page. A page on a disk cannot fetch a file,
// but it can run a script: see lectern.load in the site's 1-core.js.
package parcel

import (
	"encoding/json"
	"slices"
)

// Of returns the script that hands over plain data, as JSON has it: bytes arrive in base64.
func Of(data any) []byte {
	encoded, _ := json.Marshal(data) // plain data cannot fail
	return Expression(encoded)
}

// Expression returns the script that hands over the value of a JavaScript expression.
func Expression(source []byte) []byte {
	return slices.Concat([]byte("lectern.received("), source, []byte(");\n"))
}
