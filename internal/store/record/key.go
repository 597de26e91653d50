package record

import (
	"crypto/sha256"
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
