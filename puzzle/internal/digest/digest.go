// Package digest makes puzzle IDs. Result files store them, so they must never change.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Of returns 96 bits, in hexadecimal, of a hash of a puzzle's canonical numbers.
func Of(kind string, numbers []int) string {
	data := append(make([]byte, 0, len(kind)+2*len(numbers)), kind...)
	for _, n := range numbers {
		data = binary.AppendVarint(data, int64(n))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}
