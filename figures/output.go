package figures

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// SVG returns the figure as a standalone SVG file that follows the reader's
// light or dark theme.
func (f *Figure) SVG() ([]byte, error) {
	var svg *paint.SVG
	err := f.render(func(width, height vg.Length) (vg.Canvas, error) {
		svg = paint.NewSVG(width, height)
		return svg, nil
	})
	if err != nil {
		return nil, err
	}
	return svg.Bytes()
}

// Save writes the figure in the format that the file's extension names: see [Figure.WriterTo].
func (f *Figure) Save(file string) error {
	picture, err := f.WriterTo(strings.TrimPrefix(filepath.Ext(file), "."))
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if _, err := picture.WriteTo(&data); err != nil {
		return fmt.Errorf("figures: saving %s: %w", file, err)
	}
	return os.WriteFile(file, data.Bytes(), 0o666)
}

// WriterTo draws the figure as "svg", or in the light theme as "png", "pdf",
// "jpg" or "tiff". Rasters have two pixels to the CSS pixel.
//
// All but SVG come from gonum's back ends. A program built with -tags minimal
// imports the ones it needs, such as gonum.org/v1/plot/vg/vgimg.
func (f *Figure) WriterTo(format string) (io.WriterTo, error) {
	// gonum's rasters have 96 pixels to 72 points, and do not scale pens with the canvas.
	zoom := vg.Length(1.5)
	backEnd := "vgimg"
	switch format = strings.ToLower(format); format {
	case "svg":
		svg, err := f.SVG()
		return bytes.NewReader(svg), err
	case "pdf":
		zoom, backEnd = 1, "vgpdf"
	case "png", "jpg", "jpeg", "tif", "tiff":
	default:
		return nil, fmt.Errorf("figures: unknown format %q; use svg, png, pdf, jpg or tiff", format)
	}
	var file vg.CanvasWriterTo
	export := paint.Export{Zoom: zoom, Straight: format == "pdf"}
	err := f.render(func(width, height vg.Length) (_ vg.Canvas, err error) {
		if file, err = draw.NewFormattedCanvas(width*zoom, height*zoom, format); err != nil {
			return nil, fmt.Errorf("figures: %w: import _ \"gonum.org/v1/plot/vg/%s\"", err, backEnd)
		}
		file.Scale(float64(zoom), float64(zoom))
		export.Canvas = file
		return &export, nil
	})
	if err == nil && export.Err != nil {
		err = fmt.Errorf("figures: %w", export.Err)
	}
	return file, err
}

// render draws the figure on the canvas that open makes for its size.
func (f *Figure) render(open func(width, height vg.Length) (vg.Canvas, error)) (err error) {
	if err := f.Err(); err != nil {
		return err
	}
	defer recoverInto(&err)
	width, height := f.size()
	canvas, err := open(width, height)
	if err != nil {
		return err
	}
	c, page := paint.Canvas{Canvas: canvas}, vg.Rectangle{Max: paint.Pt(width, height)}
	c.Paint(paint.Paper, page.Path())
	if plot, ok := f.body.(*chart); ok && plot.plot.BackgroundColor != nil {
		c.Paint(plot.plot.BackgroundColor, page.Path())
	}
	f.drawIn(c, paint.Inset(page, margin))
	return nil
}

// recoverInto reports a panic as an error: gonum's plotters and tickers have no other way to refuse.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("figures: cannot draw the figure: %v", cause)
	}
}
