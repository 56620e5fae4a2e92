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
	case d.gradients != nil && (d.stage == nil || d.stage.pass == gradient):
		return []numberLine{weight, {scale.Number(c.of(d.gradients), 3), backwardHue}}
	}
	return []numberLine{weight}
}

// writeNumbers tags each connection, at the place along it that is most clearly its own.
func (d *networkDrawing) writeNumbers(connections []connection) {
	const lineHeight = 15
	style := paint.Sans(13, paint.Ink)
	for _, c := range connections {
		lines := d.numbersOf(c)
		var width vg.Length
		for _, line := range lines {
			width = max(width, style.Width(line.text))
		}
		rivals := slices.DeleteFunc(slices.Clone(connections), func(other connection) bool { return other == c })
		var best vg.Rectangle
		least := math.Inf(1)
		for t := vg.Length(0.15); t < 0.86; t += 0.025 {
			box := paint.Box(c.start.Add(c.end.Sub(c.start).Scale(t)), width+8, lineHeight*vg.Length(len(lines))+3)
			cost := 20*float64(overlaps(paint.Inset(box, -1), d.taken)) + math.Abs(float64(t)-0.5)
			for _, rival := range rivals {
				for _, inset := range []vg.Length{0, 6} {
					if _, _, crosses := paint.ClipSegment(paint.Inset(box, inset), rival.start, rival.end); crosses {
						cost++
					}
				}
			}
			if cost < least {
				best, least = box, cost
			}
		}
		d.taken = append(d.taken, best)
		d.Shape(paint.Paper, paint.Pen(signHue(c.of(d.weights)).Alpha(0.5), 0.8), paint.Rounded(best, 5))
		for i, line := range lines {
			style.Color = line.hue
			d.Write(style, paint.Pt(paint.Center(best).X, best.Max.Y-1.5-lineHeight*(vg.Length(i)+0.5)), line.text)
		}
	}
}
