package figures

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// Node is a value in a computation graph.
type Node struct {
	Name        string // optional
	Op          string // what made it from its inputs, such as "+" or "tanh"
	Value, Grad float64
}

// Graph draws the computation that led to root. describe returns what to show
// of a value, and the values that it was made from. Gradients are shown once any is not zero.
func Graph[V comparable](root V, describe func(V) (Node, []V)) *Figure {
	const most = 300
	g := new(graph)
	seen := map[V]*vertex{}
	var visit func(V) (*vertex, error)
	visit = func(value V) (*vertex, error) {
		if v, ok := seen[value]; ok && v == nil {
			return nil, errors.New("a value is among its own inputs")
		} else if ok {
			return v, nil
		}
		if seen[value] = nil; len(seen) > most {
			return nil, fmt.Errorf("more than %d values, too many to read; draw a smaller expression", most)
		}
		node, inputs := describe(value)
		v := &vertex{Node: &node}
		for _, input := range inputs {
			from, err := visit(input)
			if err != nil {
				return nil, err
			}
			v.inputs = append(v.inputs, from)
		}
		seen[value], g.vertices = v, append(g.vertices, v)
		g.withGrads = g.withGrads || node.Grad != 0
		return v, nil
	}
	if _, err := visit(root); err != nil {
		return failed("Graph: %w", err)
	}
	g.layOut()
	return &Figure{body: g}
}

type graph struct {
	vertices  []*vertex // inputs before their users; then the bends
	withGrads bool
	downward  bool
	box       vg.Point // the size of a node
	size      vg.Point
}

// vertex is a node, or without one a bend in an edge that passes a rank.
type vertex struct {
	*Node
	inputs, users []*vertex
	rank          int       // steps back from the root
	across        vg.Length // position within the rank
	center        vg.Point
}

// rankVertices puts each vertex just before its earliest user, and bends long edges at every rank.
func (g *graph) rankVertices() [][]*vertex {
	deepest := 0
	for _, v := range slices.Backward(g.vertices) {
		for _, input := range v.inputs {
			input.rank = max(input.rank, v.rank+1)
		}
		deepest = max(deepest, v.rank)
	}
	ranks := make([][]*vertex, deepest+1)
	ranks[0] = []*vertex{g.vertices[len(g.vertices)-1]}
	for r := range deepest {
		bends := map[*vertex]*vertex{}
		for _, v := range ranks[r] {
			for i, input := range v.inputs {
				if input.rank > r+1 {
					if bends[input] == nil {
						bends[input] = &vertex{inputs: []*vertex{input}, rank: r + 1}
						g.vertices = append(g.vertices, bends[input])
					}
					input, v.inputs[i] = bends[input], bends[input]
				}
				if len(input.users) == 0 {
					ranks[r+1] = append(ranks[r+1], input)
				}
				input.users = append(input.users, v)
			}
		}
	}
	return ranks
}

const opRoom = 44 // between ranks, for the edges and the operation

func (g *graph) layOut() {
	ranks := g.rankVertices()
	g.box = paint.Pt(56, 0)
	for _, v := range g.vertices {
		if v.Node != nil {
			lines := g.lines(v)
			g.box.Y = max(g.box.Y, 17*vg.Length(len(lines))+8)
			for _, line := range lines {
				g.box.X = max(g.box.X, valueText.Width(line.text)+12)
			}
		}
	}
	step, breadth := g.box.X+opRoom+14, g.box.Y+14
	if g.downward = step*vg.Length(len(ranks)) > 720; g.downward {
		step, breadth = g.box.Y+opRoom, g.box.X+14
	}
	// Sweeps in both directions draw each vertex toward the middle of its neighbours.
	for range 4 {
		for _, rank := range ranks[1:] {
			spread(rank, breadth, func(v *vertex) []*vertex { return v.users })
		}
		for _, rank := range slices.Backward(ranks) {
			spread(rank, breadth, func(v *vertex) []*vertex { return v.inputs })
		}
	}
	var low, high vg.Point
	for i, v := range g.vertices {
		if v.center = paint.Pt(-step*vg.Length(v.rank), -v.across); g.downward {
			v.center = paint.Pt(v.across, step*vg.Length(v.rank))
		}
		if i == 0 {
			low, high = v.center, v.center
		}
		low, high = paint.Pt(min(low.X, v.center.X), min(low.Y, v.center.Y)), paint.Pt(max(high.X, v.center.X), max(high.Y, v.center.Y))
	}
	corner := g.box.Scale(0.5).Add(paint.Pt(2, 2))
	g.size = high.Sub(low).Add(corner.Scale(2))
	for _, v := range g.vertices {
		v.center = v.center.Sub(low).Add(corner)
	}
}

// spread orders a rank by where its vertices' neighbours are, and places each
// as near to them as the others allow.
func spread(rank []*vertex, breadth vg.Length, neighbours func(*vertex) []*vertex) {
	for _, v := range rank {
		if others := neighbours(v); len(others) > 0 {
			v.across = 0
			for _, other := range others {
				v.across += other.across / vg.Length(len(others))
			}
		}
	}
	slices.SortStableFunc(rank, func(a, b *vertex) int { return cmp.Compare(a.across, b.across) })
	half := func(v *vertex) vg.Length {
		if v.Node == nil {
			return 8
		}
		return breadth / 2
	}
	// Push apart once from each end, and take the mean.
	pushed := make([]vg.Length, len(rank))
	for i, v := range rank {
		if pushed[i] = v.across; i > 0 {
			pushed[i] = max(v.across, pushed[i-1]+half(rank[i-1])+half(v))
		}
	}
	for i := len(rank) - 2; i >= 0; i-- {
		rank[i].across = min(rank[i].across, rank[i+1].across-half(rank[i])-half(rank[i+1]))
	}
	for i, v := range rank {
		v.across = (v.across + pushed[i]) / 2
	}
}

func (g *graph) lines(v *vertex) []numberLine {
	lines := []numberLine{{scale.Number(v.Value, 3), paint.Ink}}
	if v.Name != "" {
		lines[0].text = valueText.Cut(v.Name, 90) + " = " + lines[0].text
	}
	if g.withGrads {
		lines = append(lines, numberLine{"grad " + scale.Number(v.Grad, 3), backwardHue})
	}
	return lines
}

func (g *graph) clone() body      { return g }
func (g *graph) width() vg.Length { return max(240, min(g.size.X, 2000)) }

func (g *graph) height(width vg.Length) vg.Length { return min(8000, g.size.Y*min(1, width/g.size.X)) }

func (g *graph) draw(c paint.Canvas, r vg.Rectangle) {
	flow, depth := paint.Pt(1, 0), g.box.X
	if g.downward {
		flow, depth = paint.Pt(0, -1), g.box.Y
	}
	opText := paint.Sans(14, paint.Ink).Bold()
	// badge is where a vertex's operation is written, against the side that its inputs come from.
	badge := func(v *vertex) (vg.Rectangle, string) {
		if v.Node == nil || v.Op == "" || len(v.inputs) == 0 {
			return paint.Box(v.center.Sub(flow.Scale(depth/2)), 0, 0), ""
		}
		op := opText.Cut(v.Op, 40)
		size := paint.Pt(max(22, opText.Width(op)+8), 22)
		return paint.Box(v.center.Sub(flow.Scale(depth/2+abs(size.Dot(flow))/2-3)), size.X, size.Y), op
	}
	c.Scaled(r, g.size, func() {
		pen := paint.Pen(paint.Rule.Mix(paint.Muted, 0.5), 1.4)
		var edges vg.Path
		for _, v := range g.vertices {
			box, _ := badge(v)
			end := paint.Center(box).Sub(flow.Scale(abs(box.Size().Dot(flow)) / 2))
			if v.Node == nil {
				edges = append(edges, paint.Polyline([]vg.Point{end, v.center.Add(flow.Scale(depth / 2))})...)
			} else if len(v.inputs) > 0 {
				c.Arrow(pen, end.Sub(flow.Scale(9)), end)
				end = end.Sub(flow.Scale(7))
			}
			for _, input := range v.inputs {
				start := input.center.Add(flow.Scale(depth / 2))
				bow := flow.Scale(end.Sub(start).Dot(flow) * 0.55)
				edges.Move(start)
				edges.CubeTo(start.Add(bow), end.Sub(bow), end)
			}
		}
		c.Trace(pen, edges)
		for _, v := range g.vertices {
			if v.Node == nil {
				continue
			}
			fill := paint.Wash
			if len(v.inputs) == 0 {
				fill = paint.Paper
			}
			c.Shape(fill, paint.Pen(paint.Muted, 1.1), paint.Rounded(paint.Box(v.center, g.box.X, g.box.Y), 7))
			lines := g.lines(v)
			for i, line := range lines {
				c.Write(paint.Sans(14, line.hue), v.center.Add(paint.Pt(0, 17*(vg.Length(len(lines)-1)/2-vg.Length(i)))), line.text)
			}
			if box, op := badge(v); op != "" {
				c.Shape(paint.Paper.Mix(hues[0], 0.22), paint.Pen(hues[0], 1.1), paint.Rounded(box, 11))
				c.Write(opText, paint.Center(box), op)
			}
		}
	})
}
