// Package format reads and writes the files that people keep puzzles in. It finds a
// file's format from its content, and streams files that hold many puzzles.
package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/magnetsfile"
	"pipscp/puzzle/internal/pipsfile"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// formats is ordered from the surest signature to the vaguest. Arrays stands before the JSON formats, since a brace in
// C can look like JSON.
var formats = []*scan.Format{
	&magnetsfile.SaveFile, &magnetsfile.Tatham, &magnetsfile.Arrays, &magnetsfile.JankoSet, &pipsfile.NYT,
	&magnetsfile.Contest, &magnetsfile.CodinGame, &pipsfile.CodinGame, &magnetsfile.Janko, &magnetsfile.RowsFirst,
	&pipsfile.Letters,
}

// kinds has what each kind of puzzle needs beyond its formats.
var kinds = map[string]struct {
	usual             string
	parseAnswer       func(puzzle.Puzzle, []scan.Line) (puzzle.Solution, error)
	parsePosition     func(puzzle.Puzzle, []scan.Line) ([]puzzle.Move, error)
	unmarshalSolution func([]byte) (puzzle.Solution, error)
}{
	"pips":    {"codingame", pipsfile.ParseAnswer, pipsfile.ParsePosition, unmarshal[pips.Solution]},
	"magnets": {"tatham", magnetsfile.ParseAnswer, magnetsfile.ParsePosition, unmarshal[magnets.Solution]},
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
