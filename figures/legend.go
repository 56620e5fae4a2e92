package figures

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// key is an entry of a legend. Without a name it is not shown.
type key struct {
	name   string
	sample sample
	color  color.Color
	dashed bool
	class  int // which shape a marker has, and which of a full list of names is its own
}

type sample int

const (
	lineSample sample = iota
	markerSample
	boxSample
)

// legend stands above a figure, where it hides no data, in as many rows as it needs.
type legend struct {
	keys   []key
	colors *colorScale
}

const legendRow, sampleWidth, keyGap = 22, 24, 6

var legendText = paint.Sans(13.5, paint.Ink).Elastic().Left()

func (c *chart) legend() legend {
	const most = 24
	if c.legendElsewhere {
		return legend{}
	}
	named := slices.DeleteFunc(slices.Concat(c.keys, c.legendOnly), func(k key) bool { return k.name == "" })
	if len(named) > most {
		named = append(named[:most-1], key{name: fmt.Sprintf("and %d more", len(named)-most+1), color: color.Transparent})
	}
	l := legend{keys: named}
	if f, i := lastLayer[colored](c); i >= 0 {
		l.colors = f.colorKey()
	}
	return l
}

// colored is a layer that may have a colour scale to explain.
type colored interface {
	layer
	colorKey() *colorScale
}

func (l legend) equal(other legend) bool {
	return reflect.DeepEqual(l, other)
}

// rename names the keys in order. If the classes are numbered and some are
// absent, a name for every number will do.
func (c *chart) rename(names []string) error {
	numbered := len(names) > len(c.keys) && len(c.keys) > 0 &&
		!slices.ContainsFunc(c.keys, func(k key) bool { return k.name != fmt.Sprint(k.class) || k.class >= len(names) })
	if len(names) != len(c.keys) && !numbered {
		return fmt.Errorf("%d names for %d classes or series", len(names), len(c.keys))
	}
	for i := range c.keys {
		if k := &c.keys[i]; numbered {
			k.name = names[k.class]
		} else {
			k.name = names[i]
		}
	}
	return nil
}

func (k key) width() vg.Length { return sampleWidth + legendText.Width(k.name) + keyGap }

func (l legend) rows(width vg.Length) (rows [][]key) {
	var used vg.Length
	for _, k := range l.keys {
		k.name = legendText.Cut(k.name, width-sampleWidth-keyGap)
		if len(rows) == 0 || used+k.width() > width {
			rows, used = append(rows, nil), 0
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
		used += k.width()
	}
	return rows
}

func (l legend) height(width vg.Length) vg.Length {
	rows := len(l.rows(width))
	if l.colors != nil {
		rows++
	}
	if rows == 0 {
		return 0
	}
	return vg.Length(rows)*legendRow + 4
}

// draw puts the legend at the top of r.
func (l legend) draw(c paint.Canvas, r vg.Rectangle) {
	middle := paint.Pt(paint.Center(r).X, r.Max.Y-legendRow/2+2)
	for _, row := range l.rows(r.Size().X) {
		at := middle
		for _, k := range row {
			at.X -= k.width() / 2
		}
		for _, k := range row {
			k.drawSample(c, at.Add(paint.Pt(sampleWidth/2, 0)))
			c.Write(legendText, at.Add(paint.Pt(sampleWidth+2, 0)), k.name)
			at.X += k.width()
		}
		middle.Y -= legendRow
	}
	if l.colors != nil {
		l.colors.drawBar(c, middle, r.Size().X)
	}
}

func (k key) drawSample(c paint.Canvas, at vg.Point) {
	switch k.sample {
	case lineSample:
		pen := draw.LineStyle{Color: k.color, Width: 2.5}
		if k.dashed {
			pen.Dashes = []vg.Length{7, 4}
		}
		c.Line(pen, at.Sub(paint.Pt(9, 0)), at.Add(paint.Pt(9, 0)))
	case markerSample:
		c.Stamp(k.color, draw.LineStyle{}, markerShape(k.class, 4.5), []vg.Point{at.Add(paint.Pt(3, 0))})
	case boxSample:
		c.Paint(k.color, paint.Rounded(paint.Box(at.Add(paint.Pt(2, 0)), 12, 12), 2))
	}
}
