package version

import (
	"cmp"
	"strings"
)

// sameDefaults gives, for a release that changed no default and no built-in profile, the first release that had
// them. Any other release counts as having its own, so a forgotten entry costs a needless warning and hides nothing.
// 1.1.0 changed those of 1.0.0.
var sameDefaults = map[string]string{}

// Defaults returns the release whose defaults and profiles a version has. The version is as [String] gives it.
func Defaults(version string) string {
	release, _, _ := strings.Cut(version, "+")
	return cmp.Or(sameDefaults[release], release)
}
