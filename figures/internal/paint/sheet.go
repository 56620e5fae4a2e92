package paint

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image/color"
	"image/png"
	"strconv"
	"sync"

	"gonum.org/v1/plot/vg"
)

// rule holds the CSS declarations of one class: always, in the dark theme, and on small screens.
type rule struct{ light, dark, narrow string }

func colored(property string, c Color) rule {
	declare := func(c color.NRGBA) string { return fmt.Sprintf("%s:#%02x%02x%02x;", property, c.R, c.G, c.B) }
	opacity := func(c color.NRGBA) string { return property + "-opacity:" + decimal(float64(c.A)/255) + ";" }
	r := rule{light: declare(c.Light)}
	if c.Dark != c.Light {
		r.dark = declare(c.Dark)
	}
	if c.Light.A < 255 {
		r.light += opacity(c.Light)
	}
	if c.Dark.A != c.Light.A {
		r.dark += opacity(c.Dark)
	}
	return r
}

// sheet is a style sheet with one class for each distinct rule.
type sheet struct {
	names map[rule]string
	rules []rule
}

// class names a rule after its content, so that figures pasted into one HTML
// page, where style sheets are shared, do not restyle each other.
func (s *sheet) class(r rule) string {
	name, ok := s.names[r]
	if !ok {
		if s.names == nil {
			s.names = map[rule]string{}
		}
		name = "c" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(r.light+"|"+r.dark+"|"+r.narrow))), 36)
		s.names[r] = name
		s.rules = append(s.rules, r)
	}
	return name
}

func (s *sheet) write(out *bytes.Buffer, width vg.Length) {
	section := func(declarations func(rule) string) {
		for _, r := range s.rules {
			if d := declarations(r); d != "" {
				fmt.Fprintf(out, ".%s{%s}", s.names[r], d[:len(d)-1])
			}
		}
	}
	section(func(r rule) string { return r.light })
	out.WriteString("@media (prefers-color-scheme: dark){")
	section(func(r rule) string { return r.dark })
	// Inside an <img>, the width that a media query sees is the picture's own.
	fmt.Fprintf(out, "}@media (max-width:%dpx){", int(width/growth))
	section(func(r rule) string { return r.narrow })
	out.WriteString("}")
}

// pngBuffers spares each image the megabyte that a compressor allocates.
type pngBuffers struct{ pool sync.Pool }

func (b *pngBuffers) Put(buf *png.EncoderBuffer) { b.pool.Put(buf) }

func (b *pngBuffers) Get() *png.EncoderBuffer {
	buf, _ := b.pool.Get().(*png.EncoderBuffer)
	return buf
}
