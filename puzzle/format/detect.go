package format

import (
	"bytes"
	"fmt"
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

// A detection is the format of a file, and the other readings that fit it as well.
type detection struct {
	format *scan.Format
	rivals []reading
}

// detect finds the format of a file that starts with head, among those called from if that is not empty.
// Where several look right, the one that reads the most puzzles wins, and of equals the first.
func detect(head []byte, from string) (detection, error) {
	lines := scan.NewLines(bytes.NewReader(head)).Take(headLines)
	if len(lines) > 0 && strings.Contains(lines[0].Text, "\x00") {
		return detection{}, scan.Errorf(lines[0].Number,
			"the line holds NUL bytes, as in UTF-16 without a byte-order mark; save the file as UTF-8")
	}
	candidates := slices.DeleteFunc(slices.Clone(formats), func(f *scan.Format) bool {
		return from != "" && f.Name != from || !f.Looks(lines)
	})
	switch {
	case len(candidates) > 1:
		return bestFit(candidates, head), nil
	case len(candidates) == 1:
		return detection{format: candidates[0]}, nil
	case from != "":
		f, err := lookup(from)
		return detection{format: f}, err
	case len(lines) == 0:
		return detection{}, scan.Errorf(1, "the file holds no puzzle")
	}
	return detection{}, scan.Errorf(lines[0].Number,
		"%.40q starts no known format; name one with --from to learn what is wrong: %s",
		lines[0].Text, strings.Join(Names(), ", "))
}

func bestFit(candidates []*scan.Format, head []byte) detection {
	best := tryReading(candidates[0], head)
	var rivals []reading
	for _, f := range candidates[1:] {
		other := tryReading(f, head)
		switch {
		case other.fit() > best.fit():
			best = other
			rivals = nil
		case other.fit() == best.fit() && other.valid == best.valid && best.valid > 0 && f.Name != best.format.Name:
			rivals = append(rivals, other)
		}
	}
	return detection{best.format, rivals}
}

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

// agrees reports whether the entry with this number is known to be p. Past the head, nothing is known.
func (r reading) agrees(number int, p puzzle.Puzzle) bool {
	if number > len(r.puzzles) || r.puzzles[number-1] == nil {
		return false
	}
	return r.puzzles[number-1].ID() == p.ID()
}

// doubt returns the [Entry.Doubt] of p, which is the entry with this number.
func (d detection) doubt(number int, p puzzle.Puzzle) string {
	if p == nil {
		return ""
	}
	var others string
	for _, rival := range d.rivals {
		if !rival.agrees(number, p) {
			others += fmt.Sprintf("; if it is %s, use --from %s", describe(rival.format), rival.format.Name)
		}
	}
	if others == "" {
		return ""
	}
	return "it was read as " + describe(d.format) + others
}

func describe(f *scan.Format) string {
	if f.Trait == "" {
		return f.Name
	}
	return f.Name + ", with " + f.Trait
}
