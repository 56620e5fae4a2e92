package figures

import (
	"example.com/lectern/figures/internal/scale"
	"gonum.org/v1/plot"
)

// bounds gathers what the layers of a chart need of its axes.
type bounds struct {
	x, y    span
	omitted int // points that have no place on the axes
	// fallbacks measure the layers that count only if nothing else does.
	fallbacks []func(*bounds)
}

type span struct {
	limits
	log  bool
	data scale.Extent
	firm scale.Extent // ends that get no padding, such as the foot of a bar
}

func (s *span) shows(v float64) bool { return scale.Range{Log: s.log}.Shows(v) }

func (s *span) addFirm(values ...float64) {
	s.data.Add(values...)
	s.firm.Add(values...)
}

// add makes room for a point, unless fixed limits hide it anyway.
func (b *bounds) add(x, y float64) {
	if b.x.shows(x) {
		b.x.data.Add(x)
	}
	if !b.x.shows(x) || !b.y.shows(y) {
		b.omitted++
	} else if hidden := x < b.x.min || x > b.x.max; !hidden || b.x.min > b.x.max {
		b.y.data.Add(y)
	}
}

func (b *bounds) addAll(xs, ys []float64) {
	for i, x := range xs {
		b.add(x, ys[i])
	}
}

// axisRange returns the data's range with some air, within the limits.
func (s *span) axisRange() scale.Range {
	const air = 0.05
	data := s.data
	for _, end := range []float64{s.min, s.max} {
		data.Add(end)
	}
	r := data.Range(s.log)
	if s.shows(s.min) && s.shows(s.max) {
		return scale.Range{Min: s.min, Max: s.max, Log: s.log}.Usable()
	}
	below, above := air, air
	if s.shows(s.min) {
		r.Min, below = s.min, 0
	}
	if s.shows(s.max) {
		r.Max, above = s.max, 0
	}
	if !data.Seen || s.firm.Seen && r.Min == s.firm.Min {
		below = 0
	}
	if !data.Seen || s.firm.Seen && r.Max == s.firm.Max {
		above = 0
	}
	return r.Usable().Pad(below, above)
}

func (c *chart) measure(layers []layer) *bounds {
	b := &bounds{x: span{limits: c.x, log: isLog(c.plot.X.Scale)}, y: span{limits: c.y, log: isLog(c.plot.Y.Scale)}}
	for _, l := range layers {
		l.measure(b)
	}
	if !b.y.data.Seen {
		for _, measure := range b.fallbacks {
			measure(b)
		}
	}
	return b
}

func (c *chart) ranges() (x, y scale.Range) {
	b := c.measure(c.allLayers())
	return b.x.axisRange(), b.y.axisRange()
}

func isLog(s plot.Normalizer) bool {
	switch s := s.(type) {
	case plot.LogScale, *plot.LogScale:
		return true
	case plot.InvertedScale:
		return isLog(s.Normalizer)
	}
	return false
}

// shareRanges fixes the axes of all the charts to ranges that hold what each
// shows. Linear and logarithmic axes are kept apart.
func shareRanges(charts []*chart) {
	var xs, ys = map[bool]scale.Extent{}, map[bool]scale.Extent{}
	widen := func(extents map[bool]scale.Extent, s *span) {
		if e, r := extents[s.log], s.axisRange(); s.data.Seen || s.fixed() {
			e.Add(r.Min, r.Max)
			extents[s.log] = e
		}
	}
	for _, c := range charts {
		b := c.measure(c.allLayers())
		widen(xs, &b.x)
		widen(ys, &b.y)
	}
	for _, c := range charts {
		logX, logY := isLog(c.plot.X.Scale), isLog(c.plot.Y.Scale)
		c.x.fix(xs[logX].Range(logX))
		c.y.fix(ys[logY].Range(logY))
	}
}
