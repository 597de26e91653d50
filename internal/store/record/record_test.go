package record_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/store/record"
)

func sample(name string) record.Record {
	settings := map[string]any{"cpsat.presolve_inclusion_work_limit": 100000000, "model": "boolean"}
	return record.Record{
		Schema: 1, Name: name, ID: "id", Status: record.Solved, Seconds: 0.5, Solver: "cpsat",
		Run: record.Run{Settings: settings},
	}
}

// resume adds the records that the file does not hold yet, as a batch does, and returns the file.
func resume(t *testing.T, path string, asCSV bool, names ...string) ([]byte, error) {
	t.Helper()
	known := map[record.Key]bool{}
	file, err := record.Append(t.Context(), path, asCSV, func(r *record.Record) { known[r.Key()] = true })
	for _, name := range names {
		if r := sample(name); err == nil && !known[r.Key()] {
			err = file.Add(record.Line(r))
		}
	}
	if err == nil {
		err = file.Close()
	}
	text, _ := os.ReadFile(path)
	return text, err
}

func holding(t *testing.T, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results")
	if err := os.WriteFile(path, text, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestACutAnywhereIsMended(t *testing.T) {
	names := []string{"=plain", "two\nlines, \"quoted\"", "'\xff\r\n", `{"schema":`}
	for _, asCSV := range []bool{false, true} {
		whole, err := resume(t, holding(t, nil), asCSV, names...)
		for end := 0; end <= len(whole) && err == nil; end += 1 + end%3 {
			if got, err := resume(t, holding(t, whole[:end]), asCSV, names...); err != nil || !bytes.Equal(got, whole) {
				t.Fatalf("cut to %q, it became\n%s\n%v", whole[:end], got, err)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatIsNotOursIsLeftAlone(t *testing.T) {
	line := strings.TrimSpace(string(record.Line(sample("a"))))
	for text, want := range map[string]string{
		"notes":                                  ":1: this is no result",
		`{"dominoes": []}`:                       "no schema",
		line + "\r" + line:                       ":1: this is no result",
		line + line:                              ":1: this is no result",
		line[:30] + "\n" + line:                  ":1: this is no result",
		strings.Replace(line, "0.5", "null", 1):  "no seconds",
		strings.Replace(line, "0.5", `"0.5"`, 1): "seconds cannot be a JSON string",
		strings.Replace(line, `"schema":1`, `"schema":2`, 1): "a later pipscp",
		"status,schema\n": "columns were changed",
	} {
		got, err := resume(t, holding(t, []byte(text)), false, "b")
		if string(got) != text || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q became %q, with %v", text, got, err)
		}
	}
}

func TestATornFileCanBeConcatenated(t *testing.T) {
	var names []string
	spliced := holding(t, append(record.Line(sample("a"))[:40], record.Line(sample("b"))...))
	torn, err := record.ReadFile(spliced, func(r *record.Record) { names = append(names, r.Name) })
	if !torn || err != nil || len(names) != 1 || names[0] != "b" {
		t.Error(torn, err, names)
	}
}

func TestReadingWhatASpreadsheetSaved(t *testing.T) {
	var got []string
	text := "\uFEFFNotes;Status;Name;Schema;Seconds;Wrong;Settings\r\nmine;error;'=a;1;0.25;TRUE;{}\r\n;;;;;;\r\n"
	_, err := record.ReadFile(holding(t, []byte(text)), func(r *record.Record) {
		got = append(got, fmt.Sprintln(r.Name, r.Seconds, r.Wrong))
	})
	if err != nil || len(got) != 1 || got[0] != "=a 0.25 true\n" {
		t.Error(got, err)
	}
}
