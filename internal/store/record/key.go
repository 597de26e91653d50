package record

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"strings"
)

// A Key says which job a record is the result of. Of records with one key, the last counts.
type Key [16]byte

// KeyOf returns the key of a puzzle's record by some method, which is an [Identity] as text.
func KeyOf(name, id, method string) Key {
	// A name must have one key in every form in which it is stored. JSON replaces bytes that are not
	// UTF-8, CSV spells out control characters, and the CSV of release 1.0.0 can lose a carriage return.
	stored := strings.ReplaceAll(escapeControls(string([]rune(name))), `\r`, "")
	sum := sha256.Sum256([]byte(stored + "\x00" + id + "\x00" + method))
	return Key(sum[:len(Key{})])
}

// Key returns the key of r's run.
func (r *Record) Key() Key {
	return KeyOf(r.Name, r.ID, fmt.Sprint(r.Solver, "\x00", r.Method(), "\x00", r.By, "\x00", r.Run.Seed))
}

// Method says what ran. It is the fingerprint, or for an older record the build and the settings for its kind of puzzle.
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
