package text_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pipscp/internal/text"
)

func TestReader(t *testing.T) {
	for saved, want := range map[string]string{
		"":                      "",
		"é":                     "é",
		"\uFEFFé":               "é",
		"\xFF\xFEa\x00\xE9\x00": "aé",
		"\xFE\xFF\x00a\x00\xE9": "aé",
		"caf\xE9 1":             "caf\uFFFD 1",
		"\uFEFFcaf\xE9":         "caf\uFFFD",
	} {
		got, err := io.ReadAll(text.Reader(iotest.OneByteReader(strings.NewReader(saved))))
		if err != nil || string(got) != want {
			t.Errorf("%q is read as %q, %v; want %q", saved, got, err, want)
		}
	}
}
