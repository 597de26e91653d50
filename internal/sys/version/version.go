// Package version says which pipscp this is.
package version

import (
	"runtime/debug"
	"sync"
)

// Number is the version of the latest release.
const Number = "1.3.0"

// String returns the version, with the commit if the build recorded one.
var String = sync.OnceValue(func() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return Number
	}
	var commit, changed string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = "+" + setting.Value[:min(12, len(setting.Value))]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changed = ".modified"
		}
	}
	return Number + commit + changed
})
