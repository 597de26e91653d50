// Package configs embeds the default settings, the tuned profiles and the space for tuning.
package configs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed default.yaml space.yaml profiles/*.yaml
var files embed.FS

// Default returns the default settings, as YAML.
func Default() []byte {
	text, _ := files.ReadFile("default.yaml") // it is embedded
	return text
}

// Space returns the settings that tuning searches, as YAML.
func Space() []byte {
	text, _ := files.ReadFile("space.yaml") // it is embedded
	return text
}

// Profiles lists the names of the profiles.
func Profiles() []string {
	entries, _ := fs.ReadDir(files, "profiles") // they are embedded
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	return names
}

// Profile returns the settings of a profile, as YAML, and whether there is one of that name.
func Profile(name string) ([]byte, bool) {
	text, err := files.ReadFile("profiles/" + name + ".yaml")
	return text, err == nil
}
