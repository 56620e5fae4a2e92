package figures

import (
	"math"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot/vg"
)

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

// writeNumbers tags the connections, which are in the order of their layers.
func (d *networkDrawing) writeNumbers(connections []connection) {
	var tags []vg.Rectangle
	for column := range d.sizes {
		layer := slices.DeleteFunc(slices.Clone(connections), func(c connection) bool { return c.from.column != column })
		tags = append(tags, d.placeTags(layer)...)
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

// placeTags lines up the tags of one layer where its connections are furthest
// apart, and then moves along its connection any tag that still hides something.
func (d *networkDrawing) placeTags(layer []connection) []vg.Rectangle {
	tags := make([]vg.Rectangle, len(layer))
	lineUp := func(t float64) (cost float64) {
		for i, c := range layer {
			tags[i] = d.tagAt(c, t)
		}
		for i := range layer {
			cost += d.clutter(layer, tags, i)
		}
		return cost
	}
	shared := cheapestPlace(0.5, lineUp)
	lineUp(shared)
	for range 3 {
		for i, c := range layer {
			tags[i] = d.tagAt(c, cheapestPlace(shared, func(t float64) float64 {
				tags[i] = d.tagAt(c, t)
				return d.clutter(layer, tags, i)
			}))
		}
	}
	return tags
}

// cheapestPlace returns the fraction of the way between two units that costs
// least, and among equals is nearest to the preferred one.
func cheapestPlace(preferred float64, cost func(t float64) float64) (best float64) {
	least := math.Inf(1)
	for percent := 16; percent <= 84; percent += 2 {
		t := float64(percent) / 100
		if c := cost(t) + math.Abs(t-preferred); c < least {
			best, least = t, c
		}
	}
	return best
}

// tagAt returns the box of a connection's tag, at a fraction of the way between its units.
func (d *networkDrawing) tagAt(c connection, t float64) vg.Rectangle {
	lines := d.numbersOf(c)
	var width vg.Length
	for _, line := range lines {
		width = max(width, tagText.Width(line.text))
	}
	from, to := d.centers[c.from], d.centers[c.to]
	return paint.Box(from.Add(to.Sub(from).Scale(vg.Length(t))), width+8, tagLineHeight*vg.Length(len(lines))+3)
}

// clutter measures how much tag i hides or crowds, and how many other connections could claim it.
func (d *networkDrawing) clutter(layer []connection, tags []vg.Rectangle, i int) (cost float64) {
	for _, other := range slices.Concat(d.taken, tags[:i], tags[i+1:]) {
		cost += float64(paint.Overlap(paint.Inset(tags[i], -2), other)) / 25
	}
	for _, other := range slices.Concat(tags[:i], tags[i+1:]) {
		cost += float64(paint.Overlap(paint.Inset(tags[i], -10), other)) / 250
	}
	for j, rival := range layer {
		for _, inset := range []vg.Length{-4, 0, 7} {
			if _, _, crosses := paint.ClipSegment(paint.Inset(tags[i], inset), rival.start, rival.end); crosses && j != i {
				cost++
			}
		}
	}
	return cost
}
