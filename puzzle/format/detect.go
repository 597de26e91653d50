package format

import (
	"bytes"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
)

// How much of a file is looked at to find its format.
const (
	headSize    = 1 << 20
	headLines   = 10_000
	headPuzzles = 1000
)

// A reading is what one format makes of the head of a file.
type reading struct {
	format  *scan.Format
	puzzles []puzzle.Puzzle // one for each entry; nil where the entry is no puzzle
	valid   int
}

// detect finds the format of a file that starts with head, among those called from if that is not empty.
// Where several look right, the one that reads the most puzzles wins.
func detect(head []byte, from string) (*scan.Format, error) {
	lines := scan.NewLines(bytes.NewReader(head)).Take(headLines)
	if len(lines) > 0 && strings.Contains(lines[0].Text, "\x00") {
		return nil, scan.Errorf(lines[0].Number,
			"the line holds NUL bytes, as in UTF-16 without a byte-order mark; save the file as UTF-8")
	}
	candidates := slices.DeleteFunc(slices.Clone(formats), func(f *scan.Format) bool {
		return from != "" && f.Name != from || !f.Looks(lines)
	})
	switch {
	case len(candidates) > 1:
		return bestFit(candidates, head, lines)
	case len(candidates) == 1:
		return candidates[0], nil
	case from != "":
		return lookup(from)
	case len(lines) == 0:
		return nil, scan.Errorf(1, "the file holds no puzzle")
	}
	return nil, scan.Blame(lines, scan.Errorf(lines[0].Number,
		"%.40q starts no known format; name one with --from to learn what is wrong: %s",
		lines[0].Text, strings.Join(Names(), ", ")))
}

// bestFit returns the candidate that reads the most puzzles. It refuses a file that two formats read equally well, but
// as different puzzles. Janko and RowsFirst are exempt, since their ReadEither decides for each puzzle.
func bestFit(candidates []*scan.Format, head []byte, lines []scan.Line) (*scan.Format, error) {
	var readings []reading
	for _, f := range candidates {
		readings = append(readings, tryReading(f, head))
	}
	best := slices.MaxFunc(readings, func(a, b reading) int { return a.fit() - b.fit() })
	if best.valid == 0 {
		return best.format, scan.Blame(lines, nil) // which may be what hides the true format
	}
	for _, other := range readings {
		twins := best.format.ReadEither != nil && other.format.ReadEither != nil
		if best.fit() > 0 && other.fit() == best.fit() && !twins && !slices.EqualFunc(best.puzzles, other.puzzles, same) {
			return nil, scan.Errorf(lines[0].Number,
				"the file is one puzzle in the format %s, and another in %s; say which with --from",
				best.format.Name, other.format.Name)
		}
	}
	return best.format, nil
}

// same reports whether two entries can be one puzzle. Nil stands for a fault.
func same(p, q puzzle.Puzzle) bool { return p == nil || q == nil || p == q || p.ID() == q.ID() }

func tryReading(f *scan.Format, head []byte) reading {
	r := reading{format: f}
	f.Read(bytes.NewReader(head), func(item scan.Item) bool {
		r.puzzles = append(r.puzzles, item.Puzzle)
		if item.Puzzle != nil {
			r.valid++
		}
		return len(r.puzzles) < headPuzzles
	})
	return r
}

// fit counts the puzzles that were read, unless they may be chance: a reader that goes on after a
// fault can find a small grid in any long list of numbers, such as the dominoes of a large board.
func (r reading) fit() int {
	readsFirst := len(r.puzzles) > 0 && r.puzzles[0] != nil
	if readsFirst || 2*r.valid > len(r.puzzles) {
		return r.valid
	}
	return 0
}
