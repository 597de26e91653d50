package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"

	"pipscp/internal/store/record"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAChangeByAnotherProgramIsNoticed(t *testing.T) {
	line := record.Line(sample("a"))
	for how, change := range map[string]func(path string) error{
		"removed":    os.Remove,
		"renamed":    func(path string) error { return os.Rename(path, path+".old") },
		"replaced":   func(path string) error { return os.Rename(holding(t, line), path) },
		"cut short":  func(path string) error { return os.Truncate(path, 0) },
		"written to": func(path string) error { return os.WriteFile(path, bytes.Repeat(line, 2), 0o666) },
	} {
		path := holding(t, nil)
		file := must(record.Append(t.Context(), path, false, nil))
		if err := errors.Join(file.Add(line), change(path)); err != nil {
			t.Fatal(err)
		}
		for _, err := range []error{file.Add(line), file.Close()} {
			if !errors.Is(err, record.ErrChanged) || !strings.Contains(err.Error(), how) {
				t.Errorf("%s: %v", how, err)
			}
		}
	}
}

func TestAFileInUTF16IsReadAndLeftAlone(t *testing.T) {
	for _, asCSV := range []bool{false, true} {
		plain := must(resume(t, holding(t, nil), asCSV, "é", "🁫"))
		for _, order := range []utf.Endianness{utf.LittleEndian, utf.BigEndian} {
			saved := must(utf.UTF16(order, utf.UseBOM).NewEncoder().Bytes(plain))
			path, names := holding(t, saved), ""
			if _, err := record.ReadFile(path, func(r *record.Record) { names += r.Name }); err != nil || names != "é🁫" {
				t.Errorf("it has %q: %v", names, err)
			}
			got, err := resume(t, path, asCSV, "new")
			if !strings.Contains(fmt.Sprint(err), "saved again") || !bytes.Equal(got, saved) {
				t.Errorf("it became %q: %v", got, err)
			}
		}
	}
}

func TestControlCharactersStayOutOfCSV(t *testing.T) {
	names := []string{"\x1b[2J", "a\r\nb", "\tc\x00", "d\x7f\u009b"}
	path := holding(t, nil)
	text := string(must(resume(t, path, true, names...)))
	rows := strings.Split(strings.TrimSpace(text), "\n")
	if len(rows) != 1+len(names) || strings.ContainsFunc(strings.Join(rows, ""), unicode.IsControl) {
		t.Errorf("%q", text)
	}
	if got := string(must(resume(t, path, true, names...))); got != text {
		t.Errorf("%q became %q", text, got)
	}
}

// The file is so large that work which grows faster than its length would not end.
func TestAStrayQuoteIsNamed(t *testing.T) {
	header, row, _ := strings.Cut(string(must(resume(t, holding(t, nil), true, "a"))), "\n")
	text := header + "\n" + row + strings.Replace(row, ",a,", `,5",`, 1) + strings.Repeat(row, 100_000)
	_, err := record.ReadFile(holding(t, []byte(text)), func(*record.Record) {})
	if !strings.Contains(fmt.Sprint(err), ":3: this is no result of pipscp: it has a quote too many") {
		t.Error(err)
	}
}
