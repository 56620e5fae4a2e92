package site

import "bytes"

// ThemeVariables returns the rule that names the theme's colours and fonts, for pages that stand alone.
func ThemeVariables() []byte {
	rule, _, _ := bytes.Cut(joinAssets("1-theme.css"), []byte("}"))
	return append(rule, "}\n"...)
}
