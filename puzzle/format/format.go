// Package format reads and writes the files that people keep puzzles in. It finds a
// file's format from its content, and streams files that hold many puzzles.
package format

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/magnetsfile"
	"pipscp/puzzle/internal/pipsfile"
	"pipscp/puzzle/internal/scan"
)

// formats runs from the surest signature to the vaguest.
var formats = []*scan.Format{
	&magnetsfile.JankoSet, &pipsfile.NYT, &magnetsfile.SaveFile, &magnetsfile.Tatham, &magnetsfile.Arrays,
	&magnetsfile.Contest, &pipsfile.CodinGame, &magnetsfile.Janko, &pipsfile.Letters,
}

// kinds has what each kind of puzzle needs beyond its formats.
var kinds = map[string]struct {
	usual             string
	parseAnswer       func(puzzle.Puzzle, []scan.Line) (puzzle.Solution, error)
	unmarshalSolution func([]byte) (puzzle.Solution, error)
}{
	"pips":    {"codingame", pipsfile.ParseAnswer, pipsfile.UnmarshalSolution},
	"magnets": {"tatham", magnetsfile.ParseAnswer, magnetsfile.UnmarshalSolution},
}

// Kinds lists the kinds of puzzle.
func Kinds() []string { return slices.Sorted(maps.Keys(kinds)) }

// Names lists the formats.
func Names() []string {
	var names []string
	for _, f := range formats {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Usual returns the format in which a kind of puzzle is written unless another is asked for.
func Usual(kind string) string { return kinds[kind].usual }

func lookup(name string) (*scan.Format, error) {
	for _, f := range formats {
		if f.Name == name && f.Write != nil {
			return f, nil
		}
	}
	return nil, fmt.Errorf("no format %q; the formats are %s", name, strings.Join(Names(), ", "))
}

// detect returns the format of a file that starts with head, among those called from if that
// is not empty. Where several look right, the first that can read a puzzle wins.
func detect(head []byte, from string) (*scan.Format, error) {
	lines := scan.NewLines(bytes.NewReader(head)).Take(10000)
	var first *scan.Format
	for _, f := range formats {
		if from != "" && f.Name != from || !f.Looks(lines) {
			continue
		}
		if scan.LooksLikeJSON(lines) || readsFirstPuzzle(f, head) {
			return f, nil
		}
		if first == nil {
			first = f
		}
	}
	switch {
	case first != nil:
		return first, nil
	case from != "":
		return lookup(from)
	case len(lines) == 0:
		return nil, scan.Errorf(1, "the file holds no puzzle")
	}
	return nil, scan.Errorf(lines[0].Number, "%.40q starts no known format; name one with --from to learn what is wrong: %s",
		lines[0].Text, strings.Join(Names(), ", "))
}

func readsFirstPuzzle(f *scan.Format, head []byte) (ok bool) {
	f.Read(bytes.NewReader(head), func(item scan.Item) bool {
		ok = item.Err == nil
		return false
	})
	return ok
}
