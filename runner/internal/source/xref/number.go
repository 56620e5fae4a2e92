package xref

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/lectern/runner/internal/source/chapter"
	"example.com/lectern/runner/internal/source/course"
	"example.com/lectern/runner/internal/source/words"
)

// place gives each chapter its number and its part, and returns them in order.
func (x *Index) place(entries []course.Entry) (all []*Chapter) {
	chapters, appendices := 0, 0
	unnumbered := map[chapter.Series]int{} // the targets so far of the chapters without a number
	partTitles := map[string]string{}      // by the file that opens the part
	for _, entry := range entries {
		ch := x.byName[entry.Name]
		all = append(all, ch)
		ch.Part, ch.OpensPart, ch.Appendix, ch.Depth = entry.Part, entry.OpensPart, entry.Appendix, entry.Depth
		if entry.OpensPart && ch.Withheld && ch.Draft {
			partTitles[entry.Part] = ""
		} else if entry.OpensPart {
			partTitles[entry.Part] = ch.Title
		}
		if title, isFile := partTitles[entry.Part]; isFile {
			ch.Part = title
		}
		switch {
		case len(entries) == 1 || entry.Name == course.Index || ch.Unnumbered:
			ch.Earlier = maps.Clone(unnumbered)
			for _, count := range ch.Counts {
				unnumbered[count.Series] += count.N
			}
		case entry.Appendix:
			appendices++
			ch.Number = words.Letters(appendices)
		default:
			chapters++
			ch.Number = strconv.Itoa(chapters)
		}
		if !chapter.HasOwnNumber(ch.Title) && !ch.hasOwnLetter() {
			ch.Prefix = ch.Number
		}
	}
	return all
}

// hasOwnLetter reports whether an appendix has a title such as "Appendix A: Notation".
func (c *Chapter) hasOwnLetter() bool {
	if !c.Appendix {
		return false
	}
	parts := strings.FieldsFunc(c.Title, func(r rune) bool { return !unicode.IsLetter(r) })
	names := []string{"Appendix", "Anhang", "Annexe", "Apéndice", "Apêndice", "附录", "付録"}
	return len(parts) > 1 && slices.Contains(names, parts[0]) && parts[1] == c.Number
}

// Heading returns what stands above the chapter's title: "Chapter 2", "Appendix A" or nothing.
func (c *Chapter) Heading(in *words.Catalogue) string {
	switch {
	case c.Prefix == "":
		return ""
	case c.Appendix:
		return in.Appendix.Numbered(c.Prefix)
	}
	return in.Chapter.Numbered(c.Prefix)
}

// Numbered turns a number within the chapter, such as a heading's, into the course's: "3" into "2.3".
func (c *Chapter) Numbered(number string) string {
	if c.Number == "" || number == "" {
		return number
	}
	return c.Number + "." + number
}

// NumberOf returns the number of one of the chapter's targets: "2.3", or in a solution "2.S3". The
// chapters without a number count on from one to the next, so no two targets are called alike.
func (c *Chapter) NumberOf(target *chapter.Target) string {
	if target.Kind == chapter.Section {
		return c.Numbered(target.Number)
	}
	number := strconv.Itoa(c.Earlier[target.Series] + target.Count)
	if target.InSolution {
		number = "S" + number
	}
	return c.Numbered(number)
}
