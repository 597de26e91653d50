package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/whole"
)

// Save writes the page to path, and the tables and plots into a folder beside it, which it returns.
// If path ends in .md, .csv or .tex, it writes only the tables, in that form.
func (r *Report) Save(path string) (folder string, err error) {
	files := map[string][]byte{"table.md": r.Markdown(), "table.csv": r.CSV(), "table.tex": r.LaTeX()}
	ending := strings.ToLower(filepath.Ext(path))
	if text, ok := files["table"+ending]; ok {
		return "", save(map[string][]byte{path: text})
	}
	if ending != ".html" && ending != ".htm" {
		if _, err := os.Stat(path); err == nil || ending != "" {
			return "", fmt.Errorf(
				"%s: the report is a page (.html) or a table (.md, .csv, .tex); give the file such an ending", path)
		}
	}
	for _, v := range r.views {
		t, name := r.table(v, ifRoom), fileName(v.by...)
		files["table-"+name+".tex"] = t.Float(name, r.note(t))
	}
	var plots []picture
	for _, f := range r.figures() {
		svg, svgErr := f.Render("svg")
		pdf, pdfErr := f.Render("pdf")
		if err := errors.Join(svgErr, pdfErr); err != nil {
			return "", fmt.Errorf("cannot draw the plot %s: %w", f.name, err)
		}
		files[f.name+".svg"], files[f.name+".pdf"] = svg, pdf
		if f.HasOpen() {
			f.caption += ` A value that depends on an undecided puzzle lies on the edge, at "open".`
		}
		if !f.offPage {
			plots = append(plots, picture{SVG: inline(string(svg)), Caption: f.caption})
		}
	}
	page, err := r.page(plots)
	if err != nil {
		return "", err
	}
	folder = strings.TrimSuffix(path, filepath.Ext(path)) + "-files"
	stale := staleFiles(folder, files)
	byPath := map[string][]byte{path: page, filepath.Join(folder, manifestName): manifestOf(files)}
	for name, content := range files {
		byPath[filepath.Join(folder, name)] = content
	}
	err = save(byPath)
	for i := 0; i < len(stale) && err == nil; i++ {
		err = os.Remove(stale[i])
	}
	return folder, err
}

var notInFileNames = regexp.MustCompile(`[^a-z0-9]+`)

func fileName(words ...string) string {
	return notInFileNames.ReplaceAllString(strings.ToLower(strings.Join(words, "-")), "-")
}

func save(files map[string][]byte) error {
	for path := range files {
		if record.HoldsResults(path) {
			return fmt.Errorf("%s holds results, which are never overwritten; name another file", path)
		}
	}
	return whole.WriteAll(files)
}
