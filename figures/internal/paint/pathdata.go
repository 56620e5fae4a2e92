package paint

import (
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// far bounds the coordinates that back ends are given; rasterisers stall beyond it.
const far = 1e5

func near(p vg.Point) bool { return math.Abs(float64(p.X)) < far && math.Abs(float64(p.Y)) < far }

func drawable(path vg.Path) bool {
	for _, part := range path {
		if !near(part.Pos) || !near(Pt(part.Radius, vg.Length(part.Start+part.Angle))) {
			return false
		}
		for _, p := range part.Control {
			if !near(p) {
				return false
			}
		}
	}
	return len(path) > 0
}

// decimal formats v to two places, without trailing zeros.
func decimal(v float64) string {
	return strconv.FormatFloat(float64(int64(math.Round(v*100)))/100, 'f', -1, 64)
}

// pathWriter writes relative commands in tenths of a pixel. It rounds positions,
// not steps, so that errors do not add up.
type pathWriter struct {
	svg          *SVG
	data         []byte
	last         byte
	at, subStart [2]int64
}

func (s *SVG) pathData(path vg.Path) []byte {
	w := pathWriter{svg: s}
	for _, part := range path {
		switch part.Type {
		case vg.MoveComp:
			w.moveOrLine('m', part.Pos)
		case vg.LineComp:
			w.moveOrLine('l', part.Pos)
		case vg.CurveComp:
			w.command("lqc"[len(part.Control)])
			for _, p := range part.Control {
				w.offset(p)
			}
			w.at = w.offset(part.Pos)
		case vg.ArcComp:
			w.arc(part)
		case vg.CloseComp:
			w.command('z')
			w.at = w.subStart
		}
	}
	return w.data
}

func (w *pathWriter) moveOrLine(command byte, p vg.Point) {
	if len(w.data) == 0 {
		command = 'm'
	}
	w.command(command)
	w.at = w.offset(p)
	if command == 'm' {
		w.subStart = w.at
	}
}

// arc writes quarter turns at most: the centre of a longer arc is too sensitive to rounding.
func (w *pathWriter) arc(part vg.PathComp) {
	onCircle := func(angle float64) vg.Point { return part.Pos.Add(rotate(Pt(part.Radius, 0), angle)) }
	if start := onCircle(part.Start); len(w.data) == 0 || w.tenths(start) != w.at {
		w.moveOrLine('l', start)
	}
	angle := max(-2*math.Pi, min(2*math.Pi, part.Angle))
	pieces := math.Ceil(math.Abs(angle)/(math.Pi/2) - 1e-9)
	radius := int64(math.Round(10 * w.svg.scaled(part.Radius)))
	var sweep int64
	if m := w.svg.toPage; (angle > 0) == (m[0]*m[4] > m[1]*m[3]) {
		sweep = 10
	}
	for i := 1.0; i <= pieces; i++ {
		w.command('a')
		for _, v := range []int64{radius, radius, 0, 0, sweep} {
			w.number(v)
		}
		w.at = w.offset(onCircle(part.Start + angle*i/pieces))
	}
}

func (w *pathWriter) command(c byte) {
	if c != w.last || c == 'm' || c == 'z' {
		w.data = append(w.data, c)
	}
	w.last = c
}

func (w *pathWriter) tenths(p vg.Point) [2]int64 {
	x, y := w.svg.onPage(p)
	return [2]int64{int64(math.Round(10 * x)), int64(math.Round(10 * y))}
}

func (w *pathWriter) offset(p vg.Point) [2]int64 {
	to := w.tenths(p)
	w.number(to[0] - w.at[0])
	w.number(to[1] - w.at[1])
	return to
}

func (w *pathWriter) number(tenths int64) {
	if tenths < 0 {
		w.data, tenths = append(w.data, '-'), -tenths
	} else if w.data[len(w.data)-1] <= '9' {
		w.data = append(w.data, ' ')
	}
	if tenths == 0 || tenths >= 10 {
		w.data = strconv.AppendInt(w.data, tenths/10, 10)
	}
	if tenths%10 != 0 {
		w.data = append(w.data, '.', byte('0'+tenths%10))
	}
}
