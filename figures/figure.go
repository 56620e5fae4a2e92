package figures

import (
	"fmt"
	"math"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
)

// Figure is a picture that can be adjusted, shown and saved. Its methods change
// it in place and return it, so that calls chain.
type Figure struct {
	body          body
	title         string
	width, height vg.Length // zero: the body's own
	titleRoom     vg.Length // the least that the title takes, to line up with other figures
	panel         bool      // part of another figure, with a lesser title
	err           error     // the first bad argument
}

// body is what a figure shows under its title.
type body interface {
	width() vg.Length
	height(width vg.Length) vg.Length
	draw(c paint.Canvas, r vg.Rectangle)
	// clone returns a body that later adjustments to this one do not reach.
	clone() body
}

const margin = 8

// failed returns a figure that only reports an error.
func failed(format string, args ...any) *Figure { return New().fail(format, args...) }

func (f *Figure) fail(format string, args ...any) *Figure {
	if f.err == nil {
		f.err = fmt.Errorf("figures."+format, args...)
	}
	return f
}

// Err returns the first bad argument that the figure was given, if any.
func (f *Figure) Err() error {
	if f == nil || f.body == nil {
		return fmt.Errorf("figures: the figure is nil or zero; make one with a function such as New")
	}
	return f.err
}

// Clone returns a copy that can be adjusted without changing f.
func (f *Figure) Clone() *Figure {
	if err := f.Err(); err != nil {
		return &Figure{body: newChart(), err: err}
	}
	clone := *f
	clone.body = f.body.clone()
	return &clone
}

// Title puts a heading above the figure.
func (f *Figure) Title(title string) *Figure {
	f.title = title
	return f
}

// Size sets the width and height in CSS pixels. Zero leaves either to the figure.
func (f *Figure) Size(width, height int) *Figure {
	const smallest, largest = 120, 4000
	for _, side := range []int{width, height} {
		if side != 0 && (side < smallest || side > largest) {
			return f.fail("Size: %d×%d, but a side must be 0 or from %d to %d pixels", width, height, smallest, largest)
		}
	}
	f.width, f.height = vg.Length(width), vg.Length(height)
	return f
}

// Names names the classes or series of a plot in its legend, in order, the classes
// of a confusion matrix, or the outputs of a network. Classes are in the order of their labels.
func (f *Figure) Names(names ...string) *Figure {
	if _, ok := f.body.(*heatMap); ok {
		return f.setNames("Names", names, names)
	}
	if n, ok := f.body.(*network); ok {
		return f.nameOutputs(n, names)
	}
	return f.eachChart("Names", func(c *chart) error { return c.rename(names) })
}

// Axes labels the horizontal and the vertical axis.
func (f *Figure) Axes(x, y string) *Figure {
	if table, ok := f.body.(*heatMap); ok {
		table.xLabel, table.yLabel = x, y
		return f
	}
	return f.eachChart("Axes", func(c *chart) error {
		c.plot.X.Label.Text, c.plot.Y.Label.Text = x, y
		return nil
	})
}

// Columns sets how many images or panels stand in a row.
func (f *Figure) Columns(n int) *Figure {
	if n < 1 {
		return f.fail("Columns: %d, but a row needs at least 1", n)
	}
	switch b := f.body.(type) {
	case *imageGrid:
		b.columns = n
	case *panels:
		b.columns = n
	default:
		f.fail("Columns: only Images and Panels have columns")
	}
	return f
}

// heading returns the title as it is set at the given width, and the room it takes.
func (f *Figure) heading(width vg.Length) (style paint.Text, title string, height vg.Length) {
	style, title = titleText, f.title
	if c, ok := f.body.(*chart); ok && title == "" {
		style, title = typeset(c.plot.Title.TextStyle), c.plot.Title.Text
	}
	if title == "" {
		return style, "", f.titleRoom
	}
	if f.panel {
		style = panelTitleText
	}
	title = style.Wrap(title, width)
	return style.Top(), title, max(f.titleRoom, style.Height(title)+6)
}

// size returns the size of the whole picture.
func (f *Figure) size() (width, height vg.Length) {
	width, height = f.width, f.height
	if width == 0 {
		width = f.body.width() + 2*margin
	}
	if height == 0 {
		_, _, title := f.heading(width - 2*margin)
		height = title + f.body.height(width-2*margin) + 2*margin
	}
	return vg.Length(math.Ceil(float64(width))), vg.Length(math.Ceil(float64(height)))
}

// drawIn draws the title and the body below it.
func (f *Figure) drawIn(c paint.Canvas, r vg.Rectangle) {
	style, title, height := f.heading(r.Size().X)
	c.Write(style, paint.Pt(paint.Center(r).X, r.Max.Y), title)
	r.Max.Y -= height
	f.body.draw(c, r)
}
