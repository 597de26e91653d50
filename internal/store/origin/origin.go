// Package origin keeps what made a generated puzzle, and what is known of its answer. That stands in
// a hidden file beside the puzzles, so that their own files and the list of a folder stay as they are.
package origin

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unique"

	"pipscp/internal/store/record"
	"pipscp/internal/text"
)

// FileName is the name of the hidden file, which has a line of JSON for each puzzle.
const FileName = ".pipscp-origins.jsonl"

// Version is the version of the lines that this release writes.
const Version = 1

// An Origin says what made a puzzle. It is empty for a puzzle that was not generated.
type Origin struct {
	// Parameters is a JSON object of the flags that made the puzzle.
	Parameters string
	// Known is the puzzle's status, if making it showed that.
	Known string
	// Release is the version of pipscp that made the puzzle. Releases up to 1.2.0 left it empty.
	Release string
}

// Fill puts the origin into a record.
func (o Origin) Fill(r *record.Record) {
	r.Known = o.Known
	if o.Parameters != "" {
		_ = json.Unmarshal([]byte(o.Parameters), &r.Parameters) // anything but an object gives no parameters
	}
}

type line struct {
	Version    int             `json:"version"`
	Release    string          `json:"release"`
	File       string          `json:"file"`
	ID         string          `json:"id"`
	Parameters json.RawMessage `json:"parameters"`
	Known      string          `json:"known,omitempty"`
}

// A key has the puzzle's ID beside its file, so that a puzzle that was edited has no origin.
type key struct{ file, id string }

// An Index looks up origins. It holds those of one folder at a time, and reads them when it is asked about that folder.
// The zero value is ready for use.
type Index struct {
	folder  string
	origins map[key]Origin
}

// Of returns the origin of the puzzle with that name and ID.
func (x *Index) Of(name, id string) Origin {
	folder, file := filepath.Split(name)
	if x.origins == nil || folder != x.folder {
		x.folder, x.origins = folder, read(filepath.Join(folder, FileName))
	}
	if o, found := x.origins[key{file, id}]; found {
		return o
	}
	file, _, _ = strings.Cut(file, "#") // the name of a puzzle within its file
	return x.origins[key{file, id}]
}

// NotOf returns the files of a folder that only other releases are known to have made, each with one of those releases.
func NotOf(release, folder string) map[string]string {
	origins, others := read(filepath.Join(folder, FileName)), map[string]string{}
	for k, o := range origins {
		others[k.file] = max(others[k.file], o.Release)
	}
	for k, o := range origins {
		if o.Release == release {
			delete(others, k.file)
		}
	}
	return others
}

// read passes over what it cannot read, since a puzzle is whole without its origin.
func read(path string) map[key]Origin {
	origins := map[key]Origin{}
	file, err := os.Open(path)
	if err != nil {
		return origins
	}
	defer file.Close()
	for lines := bufio.NewScanner(text.Reader(file)); lines.Scan(); {
		var l line
		err := json.Unmarshal(lines.Bytes(), &l)
		trusted := l.Known == "" || l.Known == record.Solved || l.Known == record.Infeasible
		if err == nil && l.Version == Version && trusted {
			shared := unique.Make(string(l.Parameters)).Value() // thousands of puzzles have the same parameters
			origins[key{l.File, l.ID}] = Origin{shared, l.Known, unique.Make(l.Release).Value()}
		}
	}
	return origins
}

// Add notes the origin of the puzzle in a file, unless it has one from the same release.
func (x *Index) Add(path, id string, o Origin) error {
	if x.Of(path, id).Release == o.Release {
		return nil
	}
	folder, name := filepath.Split(path)
	file, err := os.OpenFile(filepath.Join(folder, FileName), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	content := record.Line(line{Version, o.Release, name, id, json.RawMessage(o.Parameters), o.Known})
	if endsTorn(file) {
		content = append([]byte("\n"), content...)
	}
	_, err = file.Write(content)
	x.origins[key{name, id}] = o
	return errors.Join(err, file.Close())
}

func endsTorn(file *os.File) bool {
	last := []byte{'\n'}
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		_, _ = file.ReadAt(last, info.Size()-1) // after a failure, last is still a line end
	}
	return last[0] != '\n'
}

// ParameterNames returns the names of all parameters that the puzzles in some files can have.
// It opens none of those files, so they may be pipes.
func ParameterNames(paths []string) map[string]bool {
	files, folders := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		folder, file := filepath.Split(path)
		withoutPick, _, _ := strings.Cut(file, "#")
		files[path], files[folder+withoutPick], folders[folder] = true, true, true
	}
	var all record.Record     // filling it in again adds to its parameters
	seen := map[string]bool{} // thousands of puzzles have the same parameters
	for folder := range folders {
		for k, o := range read(filepath.Join(folder, FileName)) {
			if files[folder+k.file] && !seen[o.Parameters] {
				seen[o.Parameters] = true
				o.Fill(&all)
			}
		}
	}
	names := map[string]bool{}
	for name := range all.Parameters {
		names[name] = true
	}
	return names
}
