package chapter

import (
	"bytes"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/text"

	"example.com/lectern/runner/internal/source/settings"
)

var optionNames = []string{
	"eval", "echo", "output", "include", "error", "code-fold", "code-summary",
	"label", "fig-cap", "fig-alt", "tbl-cap", "source",
}

var optionLine = regexp.MustCompile(`^[ \t]*// ?\|[ \t]*([\w.-]+)[ \t]*:[ \t]*`)

// readOptions applies the leading option lines to cell and returns the lines below them.
func (p *parsing) readOptions(cell *Cell, lines []text.Segment) []text.Segment {
	var seen []string
	code := lines
	for i, segment := range lines {
		line := bytes.TrimRight(p.Source[segment.Start:segment.Stop], " \t\n")
		if len(line) == 0 {
			continue
		}
		match := optionLine.FindSubmatchIndex(line)
		if match == nil {
			if !meantAsOption(string(line)) {
				break
			}
			p.errorf(segment.Start, `a cell option has the form "//| key: value", all on one line`)
			continue
		}
		code = lines[i+1:]
		key, keyAt := string(line[match[2]:match[3]]), segment.Start+match[2]
		if slices.Contains(seen, key) {
			p.errorf(keyAt, "the option %s is given twice", key)
		}
		seen = append(seen, key)
		value, ok := p.unquote(key, text.NewSegment(segment.Start+match[1], segment.Start+len(line)))
		if !ok {
			continue
		}
		p.setOption(cell, key, keyAt, value)
	}
	p.checkNoLateOption(code)
	return code
}

// unquote reads a value that starts with a quotation mark as YAML does. A caption is Markdown,
// which is parsed where it stands, so the meaning takes the place of the spelling in Source.
func (p *parsing) unquote(key string, at text.Segment) (value text.Segment, ok bool) {
	written := p.Source[at.Start:at.Stop]
	if len(written) == 0 || written[0] != '"' && written[0] != '\'' {
		return at, true
	}
	meaning, faults := settings.Unquote(key, written)
	if faults != nil {
		p.errorf(at.Start, "%s", faults[0].Message)
		p.faults[len(p.faults)-1].Detail = `Leave out the quotes around the value, or use single ones and write ' as ''.`
		return at, false
	}
	quote := string(written[:1])
	// No escape that is allowed is shorter than what it means.
	copy(written, quote+meaning+quote+strings.Repeat(" ", len(written)))
	return text.NewSegment(at.Start+1, at.Start+1+len(meaning)), true
}

// checkNoLateOption refuses an option that only comments keep from being first. Below code it is a comment.
func (p *parsing) checkNoLateOption(lines []text.Segment) {
	source := p.join(lines)
	if !strings.Contains(source, "//|") && !strings.Contains(source, "// |") {
		return
	}
	var tokens scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	tokens.Init(file, []byte(source), nil, scanner.ScanComments)
	for pos, kind, comment := tokens.Scan(); kind == token.COMMENT; pos, kind, comment = tokens.Scan() {
		if strings.HasSuffix(strings.TrimSpace(comment), "|") { // a row of a table
			continue
		}
		if match := optionLine.FindStringSubmatch(comment); match != nil && slices.Contains(optionNames, match[1]) {
			at := file.PositionFor(pos, false)
			line := lines[at.Line-1]
			p.errorf(line.Start+max(at.Column-1-line.Padding, 0), "the option %s has no effect here: move it to the top of the cell, above any comment", match[1])
		}
	}
}

// meantAsOption tells a malformed option from a comment that draws a table.
func meantAsOption(line string) bool {
	line = strings.TrimSpace(line)
	if rest, ok := strings.CutPrefix(line, "// |"); ok {
		words := strings.Fields(strings.ReplaceAll(rest, "=", " "))
		return len(words) > 0 && slices.Contains(optionNames, words[0]) && !strings.Contains(rest, "|")
	}
	rest, ok := strings.CutPrefix(line, "//|")
	return ok && !strings.Contains(rest, "|")
}

func (p *parsing) setOption(cell *Cell, key string, keyAt int, at text.Segment) {
	o, value := &cell.Options, string(at.Value(p.Source))
	flag := func() bool {
		on, ok := settings.ParseBool(value)
		if !ok {
			p.errorf(at.Start, "the option %s must be true or false, not %q", key, value)
		}
		return on
	}
	caption := func() *Caption {
		if value == "" {
			return nil
		}
		c := newCaption(at)
		cell.AppendChild(cell, c)
		return c
	}
	switch key {
	case "eval":
		o.Eval = flag()
	case "echo":
		o.Echo = flag()
	case "output":
		o.Output = flag()
	case "include":
		o.Include = flag()
	case "error":
		o.Error = flag()
	case "code-fold":
		o.CodeFold = flag()
	case "code-summary":
		o.CodeSummary = value
	case "label":
		o.Label, cell.labelAt = value, at.Start
	case "fig-cap":
		o.FigCap, cell.FigureCaption = value, caption()
	case "fig-alt":
		o.FigAlt, cell.AltText = value, caption()
	case "tbl-cap":
		o.TblCap, cell.TableCaption = value, caption()
	case "source":
		if o.Source, cell.sourceAt = value, at.Start; value == "" {
			p.errorf(at.Start, "the option source needs a declaration, such as strings.Builder.Len")
		}
	default:
		nearest, _ := settings.Nearest(key, optionNames)
		p.errorf(keyAt, "unknown cell option %q; did you mean %s?", key, nearest)
	}
}

func newCaption(at text.Segment) *Caption {
	c := &Caption{}
	c.SetPos(at.Start)
	if at.Start < at.Stop {
		c.Lines().Append(at)
	}
	return c
}
