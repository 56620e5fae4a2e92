package figures

import (
	"image"
	"math"
	"slices"
	"strconv"

	"example.com/lectern/figures/internal/paint"
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// HeatMap colours the entries of a matrix, row 0 at the top, and writes their
// values where there is room. Positive values are orange and negative ones blue.
func HeatMap(m mat.Matrix) *Figure {
	cells := copyMatrix(m)
	return &Figure{body: &heatMap{table: cells, colors: colorsFor(scale.Of(cells.values...), heatStrength)}}
}

// heatStrength leaves ink legible on the strongest cell, in both themes.
const heatStrength = 0.72

// Confusion shows a confusion matrix: counts with a row for each actual class
// and a column for each predicted one. Right answers are blue and mistakes
// orange, each on a scale of its own, so that rare mistakes stand out.
func Confusion(counts mat.Matrix) *Figure {
	h := &heatMap{table: copyMatrix(counts), colors: colorScale{scale.Range{Min: -1, Max: 1}, heatStrength}, xLabel: "predicted", yLabel: "actual"}
	if h.rows != h.columns {
		return failed("Confusion: the counts are %d×%d, but a confusion matrix is square", h.rows, h.columns)
	}
	onDiagonal := func(i int) bool { return i/h.columns == i%h.columns }
	var right, wrong scale.Extent
	for i, count := range h.values {
		if onDiagonal(i) {
			right.Add(count)
		} else {
			wrong.Add(count)
		}
	}
	h.shading = make([]float64, len(h.values))
	for i, count := range h.values {
		if count != 0 && onDiagonal(i) {
			h.shading[i] = -count / right.Max
		} else if count != 0 {
			h.shading[i] = 0.12 + 0.68*count/wrong.Max
		}
	}
	return &Figure{body: h}
}

// RowNames names the rows of a [HeatMap].
func (f *Figure) RowNames(names ...string) *Figure { return f.setNames("RowNames", names, nil) }

// ColumnNames names the columns of a [HeatMap].
func (f *Figure) ColumnNames(names ...string) *Figure { return f.setNames("ColumnNames", nil, names) }

func (f *Figure) setNames(method string, rows, columns []string) *Figure {
	h, ok := f.body.(*heatMap)
	switch {
	case !ok:
		return f.fail("%s: this figure is not a HeatMap or Confusion", method)
	case rows != nil && len(rows) != h.rows:
		return f.fail("%s: %d names for %d rows", method, len(rows), h.rows)
	case columns != nil && len(columns) != h.columns:
		return f.fail("%s: %d names for %d columns", method, len(columns), h.columns)
	}
	if rows != nil {
		h.rowNames = slices.Clone(rows)
	}
	if columns != nil {
		h.columnNames = slices.Clone(columns)
	}
	return f
}

type heatMap struct {
	table
	shading               []float64 // what the colours show, if not the values
	colors                colorScale
	rowNames, columnNames []string
	xLabel, yLabel        string
}

func (h *heatMap) clone() body { clone := *h; return &clone }

// heatLabels is about the room that the labels take along either side.
const heatLabels = 70

func (h *heatMap) width() vg.Length { return max(260, min(480, heatLabels+62*vg.Length(h.columns))) }

func (h *heatMap) height(width vg.Length) vg.Length {
	cell := (width - heatLabels) / vg.Length(max(1, h.columns))
	return heatLabels + max(80, min(410, min(cell, 62)*vg.Length(h.rows)))
}

// draw lays the matrix out as a chart, with a unit square for each entry.
func (h *heatMap) draw(canvas paint.Canvas, r vg.Rectangle) {
	c := newChart()
	c.plot.X.Label.Text, c.plot.Y.Label.Text = h.xLabel, h.yLabel
	c.plot.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	indexAxis(&c.plot.X, &c.x, h.columns, h.columnNames)
	indexAxis(&c.plot.Y, &c.y, h.rows, h.rowNames)
	c.add(heatCells{h})
	c.draw(canvas, r)
}

func indexAxis(a *plot.Axis, l *limits, n int, names []string) {
	*l = limits{-0.5, float64(max(n, 1)) - 0.5, true}
	a.Width, a.Tick.Length = 0, 0
	if names == nil && n <= 16 {
		for i := range n {
			names = append(names, strconv.Itoa(i))
		}
	}
	if names != nil || n == 0 {
		a.Tick.Marker = nominalTicks(names)
	}
}

type heatCells struct{ *heatMap }

func (heatCells) coversFrame()    {}
func (heatCells) measure(*bounds) {}

func (h heatCells) colorKey() *colorScale {
	if h.shading != nil {
		return nil
	}
	return &h.colors
}

func (h heatCells) draw(v *view) {
	if len(h.values) == 0 {
		return
	}
	shown := h.table
	if h.shading != nil {
		shown.values = h.shading
	}
	v.Paint(paint.Wash, v.frame.Path())
	v.DrawImage(v.frame, h.colors.picture(shown, v.frame.Size()))
	cell := paint.Pt(v.frame.Size().X/vg.Length(h.columns), v.frame.Size().Y/vg.Length(h.rows))
	if min(cell.X, cell.Y) < 12 {
		return
	}
	var joints [][]vg.Point
	for _, x := range counting(1, h.columns-1) {
		joints = append(joints, []vg.Point{{X: v.x.at(x - 0.5), Y: v.frame.Min.Y}, {X: v.x.at(x - 0.5), Y: v.frame.Max.Y}})
	}
	for _, y := range counting(1, h.rows-1) {
		joints = append(joints, []vg.Point{{X: v.frame.Min.X, Y: v.y.at(y - 0.5)}, {X: v.frame.Max.X, Y: v.y.at(y - 0.5)}})
	}
	v.Trace(paint.Pen(paint.Paper, 1.5), paint.Polyline(joints...))
	if cell.Y >= 15 {
		h.writeValues(v, cell.X-4)
	}
}

// writeValues writes every value, with as many digits as fit, or none.
func (h heatCells) writeValues(v *view, room vg.Length) {
	for digits := 3; digits >= 2; digits-- {
		style, fit := valueText, true
		for _, value := range h.values {
			text := scale.Number(value, digits)
			style = style.Shrink(text, room, 11)
			fit = fit && style.Width(text) <= room
		}
		if !fit {
			continue
		}
		for i, value := range h.values {
			if value != 0 || h.shading == nil {
				v.Write(style, v.at(float64(i%h.columns), float64(i/h.columns)), scale.Number(value, digits))
			}
		}
		return
	}
}

// picture colours a table, a pixel for each entry. Where several entries share
// a pixel of the given size, it shows a NaN or else the one farthest from zero.
func (s colorScale) picture(t table, size vg.Point) *image.Paletted {
	w, h := min(t.columns, int(size.X)+1), min(t.rows, int(size.Y)+1)
	shown := make([]float64, w*h)
	for row := range t.rows {
		pixels := shown[row*h/t.rows*w:]
		for column, v := range t.row(row) {
			if p := &pixels[column*w/t.columns]; math.IsNaN(v) || math.Abs(v) > math.Abs(*p) {
				*p = v
			}
		}
	}
	img := image.NewPaletted(image.Rect(0, 0, w, h), s.palette())
	for i, v := range shown {
		img.Pix[i] = s.index(v)
	}
	return img
}
