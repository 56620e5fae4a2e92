package jumps

import "slices"

// A jump is three instructions, which one branch out of so many levels can replace.
type jump struct{ start, end, levels int }

// A table is the br_table at the start of a function's loop. Labels are numbered from the outermost, which is 0.
type table struct {
	loop   int   // its label
	local  int   // that holds the number of a place
	places []int // their labels
	open   int   // the labels below this have not ended since the table
}

// forwardJumps returns the jumps of a function that can be shortened. Those no longer store
// their place, so there are none unless each later use of that local follows a store of its own.
func forwardJumps(body []byte) (jumps []jump) {
	r := reader{data: body}
	r.skipLocals()
	t, found := r.table()
	if !found {
		return nil
	}
	depth := t.open // how many labels are open
	isStored := false
	var before, latest instruction
	for r.hasMore() {
		next := r.instruction()
		goesToTable := t.loop < t.open && slices.Contains(next.labels(depth), t.loop)
		readsPlace := next.op == opLocalGet && next.value == t.local
		if (goesToTable || readsPlace) && !isStored {
			return nil
		}
		switch next.op {
		case opBlock, opIf:
			depth++
		case opLoop:
			depth++
			isStored = false
		case opElse:
			isStored = false
		case opEnd:
			depth--
			t.open = min(t.open, depth)
			isStored = false
		case opLocalSet:
			isStored = isStored || next.value == t.local
		case opBranch:
			storesPlace := before.op == opConst && latest.op == opLocalSet && latest.value == t.local
			if goesToTable && storesPlace && t.liesAhead(before.value) {
				start, end := len(body)-before.left, len(body)-len(r.data)
				jumps = append(jumps, jump{start, end, depth - 1 - t.places[before.value]})
			}
		}
		before, latest = latest, next
	}
	if r.failed {
		return nil
	}
	return jumps
}

// liesAhead reports whether a place's block is still open.
func (t table) liesAhead(place int) bool {
	return place < len(t.places) && t.loop < t.places[place] && t.places[place] < t.open
}

// table reads a function up to its first loop, and that loop's table.
func (r *reader) table() (t table, found bool) {
	next := r.instruction()
	for ; next.op != opLoop; next = r.instruction() {
		switch {
		case !r.hasMore(), next.op == opIf, next.op == opEnd:
			return t, false
		case next.op == opBlock:
			t.loop++
		}
	}
	t.open = t.loop
	for opener := byte(opLoop); next.op == opener && next.value == noType; opener = opBlock {
		t.open++
		next = r.instruction()
	}
	branch := r.instruction()
	t.local, t.places = next.value, branch.labels(t.open)
	return t, next.op == opLocalGet && branch.op == opBranchTable
}
