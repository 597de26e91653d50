package origin

import (
	"encoding/json"
	"path/filepath"
	"strings"
)

// ParameterNames returns the names of all parameters that the puzzles in some files can have.
// It opens none of those files, so they may be pipes.
func ParameterNames(paths []string) map[string]bool {
	files := map[string]map[string]bool{} // by folder
	for _, path := range paths {
		folder, file := filepath.Split(path)
		if files[folder] == nil {
			files[folder] = map[string]bool{}
		}
		whole, _, _ := strings.Cut(file, "#")
		files[folder][file], files[folder][whole] = true, true
	}
	names, done := map[string]bool{}, map[string]bool{}
	for folder, wanted := range files {
		for k, o := range read(filepath.Join(folder, FileName)) {
			if !wanted[k.file] || done[o.Parameters] {
				continue
			}
			done[o.Parameters] = true
			var parameters map[string]any
			_ = json.Unmarshal([]byte(o.Parameters), &parameters) // what is no object is no parameters
			for name := range parameters {
				names[name] = true
			}
		}
	}
	return names
}
