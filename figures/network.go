package figures

import (
	"math"
	"slices"
	"strconv"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// network is the body of a network diagram. Its columns count from the input's,
// so that the weights of layer l join column l to column l+1.
type network struct {
	*netValues
	stage *stage // nil: everything at once
}

type unit struct{ column, index int }

func (n *network) clone() body { return n }

const mostUnits, elided = 10, -1

// shownUnits returns the indices of a column's units as drawn.
func (n *network) shownUnits(column int) []int {
	size := n.sizes[column]
	if size > mostUnits {
		return []int{0, 1, 2, 3, elided, size - 2, size - 1}
	}
	return []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}[:size]
}

func (n *network) tallest() (units int) {
	for column := range n.sizes {
		units = max(units, len(n.shownUnits(column)))
	}
	return units
}

const headingRoom = 30

// geometry returns the radius of a unit, the distance between two in a column, and
// the diagram's size. Connections shorten to fit the width, before the whole diagram shrinks.
func (n *network) geometry(width vg.Length) (radius, pitch vg.Length, size vg.Point) {
	tallest := n.tallest()
	radius, pitch = 18, max(42, min(64, 260/vg.Length(tallest)))
	gap := vg.Length(170)
	if n.weights != nil {
		radius, pitch, gap = 24, max(56, min(104, 330/vg.Length(tallest))), 220
		if (n.gradients != nil || n.updated != nil) && tallest <= 4 {
			pitch = 128
		}
		pitch = max(pitch, 2*radius+8+n.noteRoom())
	}
	gaps := vg.Length(len(n.sizes) - 1)
	left, right := n.sideRoom(radius)
	gap = min(gap, (width-left-right)/gaps)
	if n.weights == nil {
		gap = max(75, min(gap, 480/gaps))
	} else {
		gap = max(130, 220/gaps, min(gap, 560/gaps)) // a single layer stays as wide as its legend
	}
	height := headingRoom + pitch*vg.Length(tallest-1) + 2*radius + 4 + 2*n.noteRoom()
	if n.weights != nil {
		height += legendRow + 6
	}
	return radius, pitch, paint.Pt(left+gap*gaps+right, height)
}

const noteHeight = 17

// noteRoom returns the height that a unit's bias and delta take.
func (n *network) noteRoom() (room vg.Length) {
	if slices.ContainsFunc(n.biases, func(b []float64) bool { return len(b) > 0 }) {
		room += noteHeight
	}
	if n.deltas != nil {
		room += noteHeight
	}
	return room
}

// sideRoom returns the room that the names of inputs and outputs take, from the middle of their units.
func (n *network) sideRoom(radius vg.Length) (left, right vg.Length) {
	room := func(column int) vg.Length {
		width := vg.Length(14)
		for _, i := range n.shownUnits(column) {
			if i != elided && n.nameIsBeside(column) {
				width = max(width, unitText.Width(n.name(unit{column, i}))+9)
			}
		}
		return max(radius+width, 42)
	}
	return room(0), room(len(n.sizes) - 1)
}

var unitText = paint.Sans(15, paint.Ink)

func (n *network) nameIsBeside(column int) bool {
	return (column == 0 || column == len(n.sizes)-1) && n.activations != nil ||
		column == 0 && len(n.inputs) > 0 || column == len(n.sizes)-1 && len(n.outputs) > 0
}

func (n *network) name(u unit) string {
	number, last := scale.Subscript(u.index+1), len(n.sizes)-1
	switch {
	case u.column == 0 && len(n.inputs) > 0:
		return unitText.Cut(n.inputs[u.index], 120)
	case u.column == 0:
		return "x" + number
	case u.column < last:
		return ""
	case len(n.outputs) > 0:
		return unitText.Cut(n.outputs[u.index], 120)
	case n.sizes[last] == 1:
		return "ŷ"
	}
	return "ŷ" + number
}

func (n *network) heading(column int) string {
	switch {
	case len(n.headings) > 0:
		return n.headings[column]
	case column == 0:
		return "input"
	case column == len(n.sizes)-1:
		return "output"
	case len(n.sizes) == 3:
		return "hidden"
	}
	return "hidden " + strconv.Itoa(column)
}

func (n *network) width() vg.Length {
	_, _, size := n.geometry(2000)
	return min(max(size.X, 320), 2000)
}

func (n *network) height(width vg.Length) vg.Length {
	_, _, size := n.geometry(width)
	return size.Y * min(1, width/size.X)
}

// networkDrawing is a network laid out on a canvas.
type networkDrawing struct {
	*network
	paint.Canvas
	radius  vg.Length
	centers map[unit]vg.Point
	taken   []vg.Rectangle // what the numbers on connections keep clear of
}

func (n *network) draw(c paint.Canvas, r vg.Rectangle) {
	radius, pitch, size := n.geometry(r.Size().X)
	left, right := n.sideRoom(radius)
	gap := (size.X - left - right) / vg.Length(len(n.sizes)-1)
	d := &networkDrawing{network: n, Canvas: c, radius: radius, centers: map[unit]vg.Point{}}
	c.Scaled(r, size, func() {
		var units []unit
		for column := range n.sizes {
			x, shown := left+gap*vg.Length(column), n.shownUnits(column)
			heading := n.heading(column)
			if n.sizes[column] > mostUnits {
				heading += " (" + strconv.Itoa(n.sizes[column]) + ")"
			}
			style := paint.Sans(14, paint.Muted).Shrink(heading, min(gap, 2*x, 2*(size.X-x)), 10)
			c.Write(style, paint.Pt(x, size.Y-9), style.Cut(heading, min(gap, 2*x, 2*(size.X-x))))
			for place, i := range shown {
				u := unit{column, i}
				units = append(units, u)
				d.centers[u] = paint.Pt(x, size.Y-headingRoom-n.noteRoom()-radius-pitch*(vg.Length(n.tallest()-len(shown))/2+vg.Length(place)))
			}
		}
		connections := d.drawConnections()
		for _, u := range units {
			d.drawUnit(u)
		}
		d.writeNumbers(connections)
		if n.weights != nil {
			n.key().draw(c, vg.Rectangle{Max: paint.Pt(size.X, legendRow-4)})
		}
	})
}

func (n *network) key() legend {
	keys := []key{{name: "weight > 0", color: signHue(1)}, {name: "weight < 0", color: signHue(-1)}}
	if !slices.ContainsFunc(n.weights, func(w table) bool { return scale.Of(w.values...).Min < 0 }) {
		keys = []key{{name: "weight", color: signHue(1)}}
	}
	if n.stage.hasGradients(n.netValues) {
		keys = append(keys, key{name: "gradient", sample: boxSample, color: backwardHue})
	}
	return legend{keys: keys}
}

func (d *networkDrawing) drawUnit(u unit) {
	center := d.centers[u]
	if u.index == elided {
		d.Stamp(paint.Muted, paint.Pen(nil, 0), paint.Circle(vg.Point{}, 2), []vg.Point{center.Add(paint.Pt(0, 9)), center, center.Sub(paint.Pt(0, 9))})
		return
	}
	disc, outline := paint.Circle(center, d.radius), paint.Pen(paint.Muted, 1.4)
	fill, inside := paint.Wash, d.name(u)
	if d.nameIsBeside(u.column) && u.column == 0 {
		d.Write(unitText.Right(), center.Sub(paint.Pt(d.radius+8, 0)), inside)
		inside = ""
	} else if d.nameIsBeside(u.column) {
		d.Write(unitText.Left(), center.Add(paint.Pt(d.radius+8, 0)), inside)
		inside = ""
	}
	if d.activations != nil && d.stage.hasActivation(u) {
		value := d.activations[u.column][u.index]
		inside = scale.Number(value, 3)
		if column := scale.Of(d.activations[u.column]...); scale.Finite(value) {
			fill = paint.Paper.Mix(signHue(value), 0.45*math.Abs(value)/max(1, column.Max, -column.Min))
		}
	} else if d.activations != nil {
		outline.Color = paint.Rule
	}
	if focus, ok := d.stage.focusHue(u); ok {
		outline = paint.Pen(focus, 3)
	}
	d.Shape(fill, outline, disc)
	d.Write(unitText.Shrink(inside, 2*d.radius-7, 8), center, inside)
	d.taken = append(d.taken, paint.Box(center, 2*d.radius, 2*d.radius))
	if u.column == 0 {
		return
	}
	// Connections lean towards the middle row, so the side away from it is free of them.
	shown, outwards := d.shownUnits(u.column), vg.Length(-1)
	if slices.Index(shown, u.index) < len(shown)/2 {
		outwards = 1
	}
	at := center.Add(paint.Pt(0, outwards*(d.radius+11)))
	note := func(hue paint.Color, text string) {
		style := paint.Sans(13.5, hue).Halo()
		d.Write(style, at, text)
		d.taken = append(d.taken, style.Bounds(at, text))
		at.Y += outwards * (noteHeight - 1)
	}
	if d.biases != nil && len(d.biases[u.column-1]) > 0 {
		note(paint.Muted, "b = "+scale.Number(d.biases[u.column-1][u.index], 3))
	}
	if d.deltas != nil && d.stage.hasDelta(u) {
		note(backwardHue, "δ = "+scale.Number(d.deltas[u.column-1][u.index], 3))
	}
}
