package figures

import (
	"image/color"

	"example.com/lectern/figures/internal/paint"
	"gonum.org/v1/plot/vg"
)

// label is text in a plot. It goes on or beside the one of its anchors where it hides least.
type label struct {
	text    string
	color   color.Color
	anchors []vg.Point
	beside  bool
	small   bool
}

func (v *view) labelBeside(l look, anchors ...vg.Point) {
	if l.label != "" {
		v.labels = append(v.labels, label{text: l.label, color: l.Color, anchors: anchors, beside: true})
	}
}

// avoid keeps labels off the given lines.
func (v *view) avoid(runs [][]vg.Point) {
	const spacing, most = 4, 8000
	for _, run := range runs {
		for i := 1; i < len(run) && len(v.taken) < most; i++ {
			along, length := paint.Direction(run[i-1], run[i])
			for d := vg.Length(0); d <= length; d += spacing {
				v.taken = append(v.taken, paint.Box(run[i-1].Add(along.Scale(d)), 2, 2))
			}
		}
	}
}

func (v *view) writeLabels() {
	var written []vg.Rectangle
	for _, l := range v.labels {
		style := paint.Sans(14, l.color).Halo()
		if l.small {
			style.Font.Size = noteText.Font.Size
		}
		text := style.Wrap(l.text, v.frame.Size().X-4)
		if box, ok := v.placeLabel(l, paint.Pt(style.Width(text), style.Height(text)), written); ok {
			written = append(written, box)
			v.Write(style, paint.Center(box), text)
		}
	}
}

func (v *view) placeLabel(l label, size vg.Point, written []vg.Rectangle) (best vg.Rectangle, ok bool) {
	sides := []vg.Point{{}}
	if l.beside {
		sides = []vg.Point{{Y: 1}, {X: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}
	}
	room := paint.Box(paint.Center(v.frame), v.frame.Size().X-size.X-4, v.frame.Size().Y-size.Y)
	least := 0
	for _, anchor := range l.anchors {
		if !paint.Contains(v.frame, anchor) {
			continue
		}
		for _, side := range sides {
			gap := 7 - 4*abs(side.X*side.Y)
			p := anchor.Add(paint.Pt(side.X*(size.X/2+gap), side.Y*(size.Y/2+gap-2)))
			box := paint.Box(paint.Pt(max(room.Min.X, min(room.Max.X, p.X)), max(room.Min.Y, min(room.Max.Y, p.Y))), size.X, size.Y)
			cost := overlaps(paint.Inset(box, -2), v.taken) + 20*overlaps(box, written) + 5*overlaps(box, []vg.Rectangle{paint.Box(anchor, 6, 6)})
			if !ok || cost < least {
				best, least, ok = box, cost, true
			}
			if cost == 0 {
				return best, true
			}
		}
	}
	return best, ok
}

func overlaps(box vg.Rectangle, others []vg.Rectangle) (count int) {
	for _, other := range others {
		if paint.Overlap(box, other) > 0 {
			count++
		}
	}
	return count
}
