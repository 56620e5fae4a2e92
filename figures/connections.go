package figures

import (
	"math"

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
