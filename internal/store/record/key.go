package record

import (
	"crypto/sha256"
	"maps"
	"strconv"
	"strings"
)

// A Key says which run a record is the result of: a puzzle by its name and ID, a solver, what ran, and a seed.
type Key [16]byte

// Key returns the key of r's run.
func (r *Record) Key() Key {
	return r.keyWith(r.Solver, r.Method(), r.By, strconv.Itoa(int(r.Run.Seed)))
}

// PuzzleKey returns a key that all runs on r's puzzle share.
func (r *Record) PuzzleKey() Key { return r.keyWith() }

func (r *Record) keyWith(parts ...string) Key {
	// A name must have one key in every form in which it is stored. JSON replaces bytes that are not
	// UTF-8, and CSV spells out control characters.
	name := escapeControls(string([]rune(r.Name)))
	sum := sha256.Sum256([]byte(name + "\x00" + r.ID + "\x00" + strings.Join(parts, "\x00")))
	return Key(sum[:len(Key{})])
}

// Method says what ran: the fingerprint, or for an older record the build and the settings for its kind of puzzle.
func (r *Record) Method() string {
	if r.Run.Fingerprint != "" {
		return r.Run.Fingerprint
	}
	return JSON([]any{r.Run.Pipscp, r.Run.Named()})
}

// Named returns the settings that somebody named, without the seed and the limits on time and work.
func (r Run) Named() map[string]any {
	named := map[string]any{}
	maps.Copy(named, r.Held)
	maps.Copy(named, r.NamedDefaults)
	maps.Copy(named, r.Settings)
	delete(named, "seed")
	delete(named, "time_limit")
	delete(named, "work_limit")
	return named
}

// IsStream reports whether a name is that of standard input or a pipe, which cannot be read again.
func IsStream(name string) bool {
	file, _, _ := strings.Cut(name, "#")
	return file == "-" || file == "/dev/stdin" ||
		strings.HasPrefix(file, "/dev/fd/") || strings.HasPrefix(file, "/proc/self/fd/")
}
