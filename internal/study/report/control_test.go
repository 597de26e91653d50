package report_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"pipscp/internal/store/record"
)

func TestNoFileHasAControlCharacter(t *testing.T) {
	const controls = "\x00\a\t\r\n\x1b\x7f\u0085\u202e"
	var records []record.Record
	for i := range 12 {
		for k, solver := range []string{"a" + controls, "b" + controls} {
			r := result(solver, fmt.Sprint(controls, i%2, "/", controls, i), "solved", float64(1+k+i)/100)
			r.Kind, r.Size, r.Reason, r.Run.StartUp = controls, i%3, controls, 1
			r.Run.CPU, r.Run.Pipscp, r.Run.Settings = fmt.Sprint(controls, k), controls, map[string]any{"x": controls}
			if i < 2 && k == 1 {
				r.Status, r.Wrong = record.Error, i == 0
			}
			records = append(records, r)
		}
	}
	r, page := load(t, records...), filepath.Join(t.TempDir(), "report.html")
	r.Command = controls
	folder, err := r.Save(page)
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(folder + "/*.[^p]*") // all but PDF, which is binary
	for _, file := range append(files, page) {
		data, _ := os.ReadFile(file)
		text := string(data)
		// The files' own layout has line ends, and tabs in SVG.
		raw := func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' && r != '\t' }
		if strings.ContainsFunc(text, raw) || !strings.Contains(text, "x1b") {
			t.Errorf("%s has a control character, or lacks its escape", filepath.Base(file))
		}
	}
	if len(files) < 6 {
		t.Errorf("there are only %v", files)
	}
}
