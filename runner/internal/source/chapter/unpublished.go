package chapter

import (
	"slices"
	"strings"
	"time"

	"example.com/lectern/runner/internal/source/settings"
)

// readHidingKeys follows or refuses the keys by which other tools keep a page from readers. Hugo reads
// them in any letter case.
func (p *parsing) readHidingKeys(frontMatter settings.Value) {
	if !frontMatter.IsMap() {
		return
	}
	var releases, expiries, dates []settings.Value
	for _, entry := range frontMatter.Map() {
		switch key := strings.ToLower(entry.Key); key {
		case "hidden", "headless", "unlisted":
			p.Draft = entry.Bool() || p.Draft
		case "build", "_build":
			p.Draft = p.Draft || entry.IsMap() && slices.ContainsFunc(entry.Map(), hidesPage)
		case "publishdate", "pubdate", "published": // the last is true or false to Jekyll, and a date to Hugo
			p.Draft = p.Draft || entry.IsFalse()
			if _, isBool := settings.ParseBool(entry.Text()); !isBool && entry.Text() != "" {
				releases = append(releases, entry)
			}
		case "expirydate", "unpublishdate":
			expiries = append(expiries, entry)
		case "date":
			dates = append(dates, entry)
		default:
			if strings.Contains(key, "draft") && len(key) > len("drafts") {
				entry.Errorf("unknown setting %q; did you mean draft?", entry.Key)
			}
		}
	}
	if releases == nil && p.inHugoSite { // elsewhere it may be the day of a lecture
		releases = dates
	}
	if !p.Draft {
		checkSchedule(releases, expiries)
	}
}

// hidesPage reports whether one of Hugo's build options leaves a page out, or out of every list.
func hidesPage(option settings.Value) bool {
	return slices.Contains([]string{"render", "list"}, strings.ToLower(option.Key)) &&
		slices.Contains([]string{"never", "link", "false"}, strings.ToLower(option.Text()))
}

// checkSchedule refuses the dates that would make a site depend on when it is built. The clock only ever
// lifts such an error, so what has built once builds again, and to the same bytes.
func checkSchedule(releases, expiries []settings.Value) {
	const advice = `Lectern does not publish by the clock: write "draft: true" while students must not see the page`
	for _, v := range releases {
		if v.Text() != "" && !hasPassed(v.Text()) {
			v.Errorf("%s is not a date in the past, and %s, or remove %[1]s", v.Key, advice)
		}
	}
	for _, v := range expiries {
		if v.Text() != "" {
			v.Errorf("%s would have no effect, as %s, or remove %[1]s", v.Key, advice)
		}
	}
}

// hasPassed reports whether a text is a date, as Hugo reads them, that is not in the future.
func hasPassed(date string) bool {
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02 15:04:05Z07:00",
		"2006-01-02 15:04:05 Z0700", time.DateTime, time.DateOnly, "2 Jan 2006", time.RFC1123Z,
	} {
		moment, err := time.Parse(layout, date)
		if err == nil {
			return !moment.After(time.Now())
		}
	}
	return false
}
