// Package jumps shortens the jumps in a WebAssembly module.
//
// WebAssembly has no goto. So Go's compiler wraps a function in a loop that starts with a
// table of places, and a jump stores the number of its place and goes back to that table:
//
//	loop
//	  block block block
//	    local.get $place
//	    br_table 0 1 2
//	  end  ... i32.const 2; local.set $place; br LOOP
//	  end  ...
//	  end  ... place 2
//
// A jump forward can leave the block of its place at once instead. The module gets smaller and
// faster, and Chromium, which takes each jump back for a sign of a hot loop, spends less time on it.
//
// The change is right by the rules of WebAssembly alone. Code of any other form is left as it is.
package jumps

import "encoding/binary"

// Shorten returns a module that does the same as a valid one that it is given.
func Shorten(module []byte) []byte {
	const headerSize, codeSection = 8, 10
	r := reader{data: module}
	short := append(make([]byte, 0, len(module)), r.take(headerSize)...)
	for r.hasMore() {
		id := r.byte()
		section := r.take(r.number())
		if id == codeSection {
			section = shortenCode(section)
		}
		short = appendSized(append(short, id), section)
	}
	return short
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

func shortenCode(section []byte) []byte {
	r := reader{data: section}
	short := binary.AppendUvarint(make([]byte, 0, len(section)), uint64(r.number()))
	for r.hasMore() {
		short = appendSized(short, shortenFunction(r.take(r.number())))
	}
	return short
}

func shortenFunction(body []byte) (short []byte) {
	done := 0
	for _, j := range forwardJumps(body) {
		short = append(short, body[done:j.start]...)
		short = binary.AppendUvarint(append(short, opBranch), uint64(j.levels))
		done = j.end
	}
	return append(short, body[done:]...)
}
