// Package text is the one place where the bytes of a file become text.
package text

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Reader returns the text of r as valid UTF-8, without a byte-order mark. The bytes are UTF-8, unless
// such a mark says that they are UTF-16. A byte that is no text becomes U+FFFD.
func Reader(r io.Reader) io.Reader {
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), runes.ReplaceIllFormed()))
}
