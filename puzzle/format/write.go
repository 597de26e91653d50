package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
)

// A Writer writes puzzles in one format, so that reading them back gives the same IDs.
type Writer struct {
	out     io.Writer
	format  *scan.Format
	written int
}

// NewWriter returns a Writer of one of the formats in [Names].
func NewWriter(out io.Writer, format string) (*Writer, error) {
	if out == nil {
		return nil, errors.New("there is nothing to write to")
	}
	f, err := lookup(format)
	if err != nil {
		return nil, err
	}
	return &Writer{out: out, format: f}, nil
}

// Write writes p, or says why the format cannot hold it and writes nothing.
func (w *Writer) Write(p puzzle.Puzzle) error {
	if w.format.Single && w.written > 0 {
		return fmt.Errorf("a file in the format %s holds one puzzle; pick one with #", w.format.Name)
	}
	text, err := write(w.format, p)
	if err != nil {
		return err
	}
	w.written++
	if w.written > 1 {
		text = w.format.Between + text
	}
	_, err = io.WriteString(w.out, text)
	return err
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.written == 0 || w.format.End == "" {
		return nil
	}
	_, err := io.WriteString(w.out, w.format.End)
	return err
}

// Text returns a whole file with p in it.
func Text(p puzzle.Puzzle, format string) (string, error) {
	var text strings.Builder
	w, err := NewWriter(&text, format)
	if err == nil {
		err = cmp.Or(w.Write(p), w.Close())
	}
	return text.String(), err
}

func write(f *scan.Format, p puzzle.Puzzle) (string, error) {
	if err := puzzle.Validate(p); err != nil {
		return "", err
	}
	if p.Kind() != f.Kind {
		return "", fmt.Errorf("the format %s holds %s, and this is a puzzle of %s; try %s",
			f.Name, f.Kind, p.Kind(), Usual(p.Kind()))
	}
	text, err := f.Write(p)
	if err != nil {
		return "", fmt.Errorf("the format %s cannot hold this puzzle: %w", f.Name, err)
	}
	return text, nil
}

// AnyText is [Text] in the preferred format if that can hold p, and otherwise in one that can.
func AnyText(p puzzle.Puzzle, preferred string) string {
	if p == nil {
		return ""
	}
	for _, format := range append([]string{preferred, Usual(p.Kind())}, Names()...) {
		if text, err := Text(p, format); err == nil {
			return text
		}
	}
	return "" // codingame and janko hold every valid puzzle
}
