package figures

import (
	"slices"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
)

// Panels sets figures side by side, as they are now: up to three in a row, or
// four as a square. A legend that all share is drawn once.
func Panels(figures ...*Figure) *Figure {
	const most = 100
	if len(figures) == 0 || len(figures) > most {
		return failed("Panels: %d figures, but there must be from 1 to %d", len(figures), most)
	}
	p := &panels{columns: 3}
	if len(figures) == 4 {
		p.columns = 2
	}
	for i, f := range figures {
		if err := f.Err(); err != nil {
			return failed("Panels: panel %d: %w", i+1, err)
		}
		p.figures = append(p.figures, f.Clone())
	}
	return &Figure{body: p}
}

// SameAxes gives all the plots among [Panels] the same ranges.
func (f *Figure) SameAxes() *Figure {
	shareRanges(f.charts())
	return f.eachChart("SameAxes", (*chart).resample)
}

type panels struct {
	figures []*Figure
	columns int
}

const panelGap = 14

func (p *panels) clone() body {
	clone := &panels{columns: p.columns}
	for _, f := range p.figures {
		clone.figures = append(clone.figures, f.Clone())
	}
	return clone
}

func (p *panels) width() vg.Length { return plotWidth }

// panelRow is a row of panels, whose titles and legends take equal room so that their frames line up.
type panelRow struct {
	figures       []*Figure
	title, height vg.Length
}

// arrange returns the shared legend, the rows, and the width of a panel.
func (p *panels) arrange(width vg.Length) (shared legend, rows []panelRow, panelWidth vg.Length) {
	p = p.clone().(*panels)
	columns := min(p.columns, len(p.figures))
	panelWidth = max(40, (width-panelGap*vg.Length(columns-1))/vg.Length(columns))
	charts := (&Figure{body: p}).charts()
	if len(charts) == len(p.figures) && !slices.ContainsFunc(charts, func(c *chart) bool { return !c.legend().equal(charts[0].legend()) }) {
		shared = charts[0].legend()
		for _, c := range charts {
			c.legendElsewhere = true
		}
	}
	for figures := range slices.Chunk(p.figures, columns) {
		row := panelRow{figures: figures}
		alignLegends((&Figure{body: &panels{figures: figures}}).charts(), panelWidth)
		for _, f := range figures {
			f.panel = true
			_, _, title := f.heading(panelWidth)
			row.title, row.height = max(row.title, title), max(row.height, f.body.height(panelWidth))
		}
		row.height += row.title
		rows = append(rows, row)
	}
	return shared, rows, panelWidth
}

func alignLegends(charts []*chart, width vg.Length) {
	var room vg.Length
	for _, c := range charts {
		room = max(room, c.legendHeight(width))
	}
	for _, c := range charts {
		c.legendRoom = room
	}
}

func rowsHeight(rows []panelRow) (height vg.Length) {
	for _, row := range rows {
		height += row.height + panelGap
	}
	return height - panelGap
}

func (p *panels) height(width vg.Length) vg.Length {
	shared, rows, _ := p.arrange(width)
	return shared.height(width) + rowsHeight(rows)
}

func (p *panels) draw(c paint.Canvas, r vg.Rectangle) {
	shared, rows, width := p.arrange(r.Size().X)
	shared.draw(c, r)
	top := r.Max.Y - shared.height(r.Size().X)
	stretch := max(0.05, (top-r.Min.Y)/rowsHeight(rows))
	for _, row := range rows {
		for i, f := range row.figures {
			left := r.Min.X + vg.Length(i)*(width+panelGap)
			f.titleRoom = row.title
			f.drawIn(c, vg.Rectangle{Min: paint.Pt(left, top-row.height*stretch), Max: paint.Pt(left+width, top)})
		}
		top -= (row.height + panelGap) * stretch
	}
}
