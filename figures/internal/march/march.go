// Package march traces the outlines of a set of grid nodes by marching squares.
package march

// Crossing is where an outline passes between a node in the set and a
// neighbour that is not. Nodes are numbered row by row. At the border of the
// grid there is no neighbour, and Out equals In.
type Crossing struct{ In, Out int }

// Border reports whether the crossing lies on the border of the grid.
func (c Crossing) Border() bool { return c.In == c.Out }

// Outlines returns the closed outlines of the nodes for which in is true. Holes
// run the opposite way to what surrounds them, so filling them all fills the set.
func Outlines(columns, rows int, in func(node int) bool) [][]Crossing {
	// A frame of outside nodes closes the outlines that reach the border.
	stride := columns + 2
	inside := make([]bool, stride*(rows+2))
	for node := range columns * rows {
		inside[(node/columns+1)*stride+node%columns+1] = in(node)
	}
	crossing := func(from, to int) Crossing {
		node := func(i int) int { return (i/stride-1)*columns + i%stride - 1 }
		if x, y := to%stride, to/stride; x == 0 || x > columns || y == 0 || y > rows {
			to = from
		}
		return Crossing{node(from), node(to)}
	}
	steps := [4]int{1, stride, -1, -stride}
	visited := make([]bool, len(inside)) // the crossing to the node's right
	var outlines [][]Crossing
	for start := range inside {
		if !inside[start] || inside[start+1] || visited[start] {
			continue
		}
		var outline []Crossing
		for at, facing := start, 0; facing != 0 || !visited[at]; {
			visited[at] = visited[at] || facing == 0
			outline = append(outline, crossing(at, at+steps[facing]))
			left := (facing + 1) % 4
			switch beside := at + steps[left]; {
			case !inside[beside]:
				facing = left
			case !inside[beside+steps[facing]]:
				at = beside
			default:
				at, facing = beside+steps[facing], (facing+3)%4
			}
		}
		outlines = append(outlines, outline)
	}
	return outlines
}
