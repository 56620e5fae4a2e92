package figures

import (
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

// connection joins a unit to one in the next column.
type connection struct {
	from, to   unit
	start, end vg.Point // on the units' rims
}

func (c connection) of(layers []table) float64 {
	return layers[c.from.column].at(c.from.index, c.to.index)
}

// drawConnections draws them all, and returns those whose numbers are to be written.
func (d *networkDrawing) drawConnections() (numbered []connection) {
	const mostNumbered = 12
	var weights scale.Extent
	for _, w := range d.weights {
		weights.Add(w.values...)
	}
	var plain [][]vg.Point
	for column := range len(d.sizes) - 1 {
		for _, i := range d.shownUnits(column) {
			for _, j := range d.shownUnits(column + 1) {
				if i == elided || j == elided {
					continue
				}
				c := connection{from: unit{column, i}, to: unit{column + 1, j}}
				along, _ := paint.Direction(d.centers[c.from], d.centers[c.to])
				c.start, c.end = d.centers[c.from].Add(along.Scale(d.radius+1)), d.centers[c.to].Sub(along.Scale(d.radius+1))
				if d.weights == nil {
					plain = append(plain, []vg.Point{c.start, c.end})
					continue
				}
				d.drawWeight(c, max(weights.Max, -weights.Min))
				if d.stage.involves(c) && (d.stage.onOneUnit() || d.sizes[column]*d.sizes[column+1] <= mostNumbered) {
					numbered = append(numbered, c)
				}
			}
		}
	}
	d.Trace(paint.Pen(paint.Rule, 1.1), paint.Polyline(plain...))
	return numbered
}

func (d *networkDrawing) drawWeight(c connection, largest float64) {
	weight := c.of(d.stage.weightsOf(d.netValues, c))
	strength := min(1, math.Abs(weight)/largest)
	pen := paint.Pen(signHue(weight).Alpha(0.85), 0.8+3*vg.Length(strength))
	if math.IsNaN(strength) || weight == 0 {
		pen = paint.Pen(paint.Rule, 0.8)
	}
	switch {
	case !d.stage.involves(c):
		pen.Color = paint.Themed(pen.Color).Alpha(0.25)
		d.Line(pen, c.start, c.end)
	case d.stage != nil && d.stage.pass == forward:
		pen.Color = signHue(weight)
		d.Arrow(pen, c.start, c.end)
	case d.stage != nil && d.stage.pass == backward:
		pen.Color = backwardHue
		d.Arrow(pen, c.end, c.start)
	default:
		d.Line(pen, c.start, c.end)
	}
}

// numberLine is one line of the tag on a connection.
type numberLine struct {
	text string
	hue  paint.Color
}

func (d *networkDrawing) numbersOf(c connection) []numberLine {
	weight := numberLine{scale.Number(c.of(d.weights), 3), paint.Ink}
	switch {
	case d.stage != nil && d.stage.pass == update:
		before, after := c.of(d.weights), c.of(d.updated)
		digits := min(6, distinctDigits([]float64{before, after}))
		return []numberLine{{scale.Number(before, digits), paint.Muted}, {"→ " + scale.Number(after, digits), paint.Ink}}
	case d.stage.hasGradients(d.netValues):
		return []numberLine{weight, {scale.Number(c.of(d.gradients), 3), backwardHue}}
	}
	return []numberLine{weight}
}

const tagLineHeight = 15

var tagText = paint.Sans(13, paint.Ink)

// writeNumbers tags each connection. Each tag in turn moves to its best place, until they settle.
func (d *networkDrawing) writeNumbers(connections []connection) {
	tags := make([]vg.Rectangle, len(connections))
	for range 4 {
		for i := range connections {
			tags[i] = vg.Rectangle{}
			tags[i] = d.placeTag(connections, i, slices.Concat(d.taken, tags))
		}
	}
	for i, c := range connections {
		d.Shape(paint.Paper, paint.Pen(signHue(c.of(d.weights)).Alpha(0.6), 0.8), paint.Rounded(tags[i], 5))
		for row, line := range d.numbersOf(c) {
			style := tagText
			style.Color = line.hue
			d.Write(style, paint.Pt(paint.Center(tags[i]).X, tags[i].Max.Y-1.5-tagLineHeight*(vg.Length(row)+0.5)), line.text)
		}
	}
}

// placeTag finds the place along a connection that hides least and is most clearly its own.
func (d *networkDrawing) placeTag(connections []connection, i int, taken []vg.Rectangle) (best vg.Rectangle) {
	c, lines := connections[i], d.numbersOf(connections[i])
	var width vg.Length
	for _, line := range lines {
		width = max(width, tagText.Width(line.text))
	}
	least := math.Inf(1)
	for t := vg.Length(0.1); t < 0.91; t += 0.025 {
		box := paint.Box(c.start.Add(c.end.Sub(c.start).Scale(t)), width+8, tagLineHeight*vg.Length(len(lines))+3)
		cost := math.Abs(float64(t) - 0.5)
		for _, other := range taken {
			cost += float64(paint.Overlap(paint.Inset(box, -1), other)) / 25
		}
		for j, rival := range connections {
			for _, inset := range []vg.Length{0, 7} {
				if _, _, crosses := paint.ClipSegment(paint.Inset(box, inset), rival.start, rival.end); crosses && j != i {
					cost++
				}
			}
		}
		if cost < least {
			best, least = box, cost
		}
	}
	return best
}
