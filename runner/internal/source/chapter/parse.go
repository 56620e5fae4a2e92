package chapter

import (
	"bytes"
	"cmp"
	"path"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"example.com/lectern/runner/internal/diag"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/settings"
)

// parsing is the state of one call of Parse.
type parsing struct {
	*Chapter
	edition    Edition
	execute    course.Execute
	inHugoSite bool
	titled     bool // by its front matter
	released   bool // "solutions: show"
	faults     diag.List

	comments    []Piece // the HTML comments of one line
	fenceClosed map[ast.Node]bool
	callouts    map[ast.Node]*Callout // by the quotation that each will replace
	notes       map[string]*Footnote
	meter       meter
}

var parsingKey = parser.NewContextKey()

func stateOf(pc parser.Context) *parsing { return pc.Get(parsingKey).(*parsing) }

func (p *parsing) errorf(offset int, format string, args ...any) {
	p.faults.Addf(p.PosAt(offset), format, args...)
	if len(p.faults) == maxFaults {
		p.refuse(offset, "too many errors in this chapter")
	}
}

// Parse reads a chapter for one edition. The chapter is never nil: with faults it holds
// what could be read, which is good for an Outline but must not be run or published.
// Of a draft, the student's edition gets only an Outline, and only the faults of the front matter.
func Parse(name, file string, data []byte, edition Edition) (*Chapter, diag.List) {
	return ParseEntry(course.Entry{Name: name, File: file}, course.Reading{Execute: course.DefaultExecute}, data, edition)
}

// ParseEntry is Parse for a chapter of a course, with the course's settings.
func ParseEntry(entry course.Entry, reading course.Reading, data []byte, edition Edition) (*Chapter, diag.List) {
	file := entry.File
	p := &parsing{
		Chapter: &Chapter{
			Name: entry.Name, File: file, Doc: ast.NewDocument(),
			Unnumbered: entry.Unnumbered || reading.Unnumbered && !entry.Appendix,
			Timeout:    DefaultTimeout, Memory: DefaultMemory, Solved: edition == Instructor, lineStarts: []int{0},
		},
		edition: edition, execute: reading.Execute, inHugoSite: reading.Hugo,
		fenceClosed: map[ast.Node]bool{}, callouts: map[ast.Node]*Callout{}, notes: map[string]*Footnote{},
	}
	if len(data) > MaxBytes {
		p.faults.Addf(diag.Pos{File: file}, "this chapter is larger than the limit of %d MB: split it, or move its data to a file", MaxBytes>>20)
	} else if p.Source, p.faults = settings.Text(file, data); len(p.faults) == 0 {
		p.Source = reading.Shortcodes.Expand(p.Source)
		p.parse()
	}
	if !p.titled {
		p.Title = cmp.Or(entry.Title, p.Title, path.Base(entry.Name))
	}
	return p.Chapter, p.faults.Sorted().Quote(file, p.Source)
}

// withhold leaves of a draft only what references to it need, and its first faults.
func (p *parsing) withhold(faults int) {
	p.faults = p.faults[:faults]
	p.Chapter = &Chapter{
		Name: p.Name, File: p.File, Source: p.Source, Doc: ast.NewDocument(), lineStarts: p.lineStarts,
		Draft: true, withheld: true, Title: p.Title, Unnumbered: p.Unnumbered,
		labels: p.labels, counts: p.counts, aliases: p.aliases,
	}
}

func (p *parsing) parse() {
	defer p.recoverRefusal()
	if len(p.Source) > 2*MaxBytes { // no file in any encoding is that much text
		p.Source = nil
		p.refuse(0, "with its shortcodes, this chapter is larger than the limit of %d MB", MaxBytes>>20)
	}
	if !bytes.HasSuffix(p.Source, []byte("\n")) {
		p.Source = append(p.Source, '\n')
	}
	for line := range bytes.Lines(p.Source) {
		p.lineStarts = append(p.lineStarts, p.lineStarts[len(p.lineStarts)-1]+len(line))
	}
	reader := text.NewReader(p.Source)
	for range p.readFrontMatter() {
		reader.AdvanceLine()
	}
	if p.edition == AsSet {
		p.edition, p.Draft, p.Solved, p.released = Student, false, false, false
	}
	p.titled = p.Title != ""
	if p.Draft && p.edition == Student {
		defer p.withhold(len(p.faults))
	}
	pc := parser.NewContext()
	pc.Set(parsingKey, p)
	markdown := plainParser
	if mayHaveAddress(p.Source) {
		markdown = linkingParser
	}
	doc := markdown.Parse(reader, parser.WithContext(pc))
	p.shape(doc)
	p.resolveFootnotes(doc)
	newCollector(p).collect(doc)
	p.checkCommentPairs()
	p.Doc = doc
}

// Looking for bare addresses stops at every space and so triples the time to parse prose.
var (
	plainParser   = newParser()
	linkingParser = newParser(util.Prioritized(addressParser{extension.NewLinkifyParser()}, 999))
)

func newParser(more ...util.PrioritizedValue) parser.Parser {
	at := util.Prioritized
	return parser.NewParser(
		parser.WithBlockParsers(
			at(parser.NewSetextHeadingParser(), 100),
			at(parser.NewThematicBreakParser(), 200),
			at(shallow{parser.NewListParser()}, 300),
			at(parser.NewListItemParser(), 400),
			at(parser.NewCodeBlockParser(), 500),
			at(parser.NewATXHeadingParser(), 600),
			at(fenceParser{parser.NewFencedCodeBlockParser()}, 700),
			at(mathBlockParser{}, 750),
			at(shallow{parser.NewBlockquoteParser()}, 800),
			at(parser.NewHTMLBlockParser(), 900),
			at(shallow{footnoteParser{extension.NewFootnoteBlockParser()}}, 950),
			at(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(),
			at(markCounter{}, 0),
			at(extension.NewTaskCheckBoxParser(), 10),
			at(footnoteRefParser{}, 101),
			at(mathParser{}, 150),
			at(refParser{}, 160),
			at(imageAttributeParser{}, 170),
			at(extension.NewStrikethroughParser(), 500),
			at(foreignInline{"!"}, 190), // before the parser of links takes "!["
			at(foreignInline{`\]{^`}, 900),
		)...),
		parser.WithInlineParsers(more...),
		parser.WithParagraphTransformers(
			at(paragraphLimiter{}, 0),
			at(calloutFinder{}, 50),
			at(parser.LinkReferenceParagraphTransformer, 100),
			at(extension.NewTableParagraphTransformer(), 200),
		),
	)
}

// mayHaveAddress reports whether b has something like a web or mail address.
func mayHaveAddress(b []byte) bool {
	if bytes.Contains(b, []byte("://")) || bytes.Contains(b, []byte("www.")) {
		return true
	}
	for {
		i := bytes.IndexByte(b, '@')
		if i < 0 {
			return false
		}
		if i > 0 && !util.IsSpace(b[i-1]) {
			return true
		}
		b = b[i+1:]
	}
}

// An addressParser asks goldmark's parser of bare addresses only about likely words.
type addressParser struct{ parser.InlineParser }

func (a addressParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	word := line[:min(len(line), 80)]
	if end := bytes.IndexByte(word[1:], ' '); end >= 0 {
		word = word[:end+1]
	}
	if !mayHaveAddress(word) {
		return nil
	}
	return a.InlineParser.Parse(parent, block, pc)
}
