package record

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoded returns the text of a result file as UTF-8, without a byte-order mark.
func decoded(file io.Reader) io.Reader {
	return transform.NewReader(file, utf.BOMOverride(transform.Nop))
}

// A charset is the encoding in which a result file was saved, and so the one in which it must go on.
// The zero value is UTF-8 without a mark.
type charset struct {
	mark  string
	utf16 encoding.Encoding
}

var markedCharsets = []charset{
	{mark: "\uFEFF"},
	{mark: "\xFF\xFE", utf16: utf.UTF16(utf.LittleEndian, utf.IgnoreBOM)},
	{mark: "\xFE\xFF", utf16: utf.UTF16(utf.BigEndian, utf.IgnoreBOM)},
}

func charsetOf(file io.ReaderAt) charset {
	head := make([]byte, 3)
	n, _ := file.ReadAt(head, 0) // an error comes again when the records are read
	for _, c := range markedCharsets {
		if bytes.HasPrefix(head[:n], []byte(c.mark)) {
			return c
		}
	}
	return charset{}
}

func (c charset) encode(text []byte) []byte {
	if c.utf16 == nil {
		return text
	}
	data, _ := c.utf16.NewEncoder().Bytes(text) // UTF-16 has every character
	return data
}

// escapeControls spells out control characters as JSON does, so text that is JSON keeps its meaning.
func escapeControls(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r < ' ':
			out.WriteString(strings.Trim(JSON(string(r)), `"`))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
