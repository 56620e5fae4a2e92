package chapter

import (
	"strings"
	"testing"

	"example.com/lectern/runner/internal/source/course"
)

func TestPagesThatOtherToolsHoldBack(t *testing.T) {
	const draft, published, tooEarly = "<draft>", "<published>", "is not a date in the past"
	for _, test := range []struct {
		frontMatter string
		inHugoSite  bool
		want        string
	}{
		{"hidden: true", false, draft},
		{"hidden: false", false, published},
		{"hidden: yes", false, "hidden must be true or false"},
		{"Headless: true", false, draft},
		{"published: false", false, draft},
		{"published: true", false, published},
		{"published: no", false, tooEarly},
		{"build: {render: never}", false, draft},
		{"_build: {list: false}", false, draft},
		{"build: {list: local, publishResources: false}", false, published},
		{"publishDate: 2999-01-01", false, "a.md:2: publishDate " + tooEarly},
		{"pubdate: 2999-01-01T08:00:00+01:00", false, tooEarly},
		{"publishDate: 2999-01-01\ndraft: true", false, draft},
		{"publishDate: 2020-01-01 08:00:00 +0100\ndate: 2999-01-01", true, published},
		{"date: 2999-01-01", true, tooEarly},
		{"date: 2999-01-01", false, published},
		{"date: 2020-01-01T08:00:00Z", true, published},
		{"expiryDate: 2999-01-01", false, "expiryDate would have no effect"},
		{"publishDate = 2999-01-01", false, tooEarly},
		{"publishDate = 2020-01-01T08:00:00", false, published},
		{"[build]\nrender = 'link'", false, draft},
	} {
		fence := "---\n"
		if strings.Contains(test.frontMatter, "=") {
			fence = "+++\n"
		}
		source := []byte(fence + test.frontMatter + "\n" + fence)
		reading := course.Reading{Hugo: test.inHugoSite}
		ch, faults := ParseEntry(course.Entry{Name: "a", File: "a.md"}, reading, source, Student)
		got := published
		if len(faults) > 0 {
			got = faults.Error()
		} else if ch.Draft {
			got = draft
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.frontMatter, got, test.want)
		}
	}
}
