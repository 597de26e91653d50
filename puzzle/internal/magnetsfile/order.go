package magnetsfile

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

var rowsFirstComment = regexp.MustCompile(`(?im)^#\s*rows[- ]first$`)

// readEitherOrder reads grids that may be janko's or have the rows first. An oblong board shows its order by its shape,
// and a square board by its marks. A square board without a mark is read like the boards above it, or else as a short
// search decides.
func readEitherOrder(r io.Reader, yield func(scan.Item) bool) {
	shown := ""
	read := func(lines *scan.Lines) scan.Item {
		first, _ := lines.Peek()
		words := clueWords(lines)
		name, order := orderByShape(lines)
		item := readJanko(lines, order)
		p, ok := item.Puzzle.(*magnets.Puzzle)
		item.Format = name
		if !ok {
			return item
		}
		if p.Width != p.Height {
			shown = name
			return item
		}
		janko := slices.Contains(words, "-") || hasJankoCells(p)
		rowsFirst := slices.Contains(words, "-1")
		switch {
		case rowsFirstComment.MatchString(first.Comments) || rowsFirst && !janko:
			shown = rowsFirstName
		case janko && !rowsFirst:
			shown = jankoName
		}
		return squareItem(p, shown, first.Number)
	}
	opens := func(lines *scan.Lines) bool {
		_, order := orderByShape(lines)
		return readJanko(lines, order).Err == nil
	}
	scan.NewLines(r).Sequence(2, read, opens, yield)
}

// clueWords returns the words of the next board's size and clues, and leaves them unread.
func clueWords(lines *scan.Lines) (words []string) {
	lines.Try(func() bool {
		for _, line := range lines.Take(1 + len(usualOrder)) {
			words = append(words, line.Words()...)
		}
		return true
	})
	return words
}

// orderByShape returns janko's order, unless the next board's clues fit only the other.
func orderByShape(lines *scan.Lines) (string, order) {
	fits := func(o order) bool {
		return lines.Try(func() bool { return parseClues(lines, &magnets.Puzzle{}, o) == nil })
	}
	if !fits(usualOrder) && fits(rowsFirstOrder) {
		return rowsFirstName, rowsFirstOrder
	}
	return jankoName, usualOrder
}

// squareItem returns the puzzle that is meant by a square board, which was read in janko's order.
// The format is what the file has shown so far, if anything.
func squareItem(janko *magnets.Puzzle, format string, line int) scan.Item {
	other := *janko
	other.RowPlus, other.ColumnPlus = janko.ColumnPlus, janko.RowPlus
	other.RowMinus, other.ColumnMinus = janko.ColumnMinus, janko.RowMinus
	asJanko := scan.Item{Puzzle: janko, Format: jankoName}
	asRowsFirst := scan.Item{Puzzle: &other, Format: rowsFirstName}
	switch {
	case format == rowsFirstName:
		return asRowsFirst
	case format == jankoName || other.ID() == janko.ID():
		return asJanko
	case lacksClue(janko): // it has marks of both
	case shortSearch(&other) != solved:
		return asJanko
	case shortSearch(janko) == refuted:
		return asRowsFirst
	}
	return scan.Item{Format: jankoName, Err: scan.Errorf(line,
		"this square board could have its column clues first or its row clues, and those are two puzzles; "+
			"say which with --from janko or --from rows-first")}
}

func lacksClue(p *magnets.Puzzle) bool {
	return slices.Contains(slices.Concat(p.ColumnPlus, p.ColumnMinus, p.RowPlus, p.RowMinus), magnets.NoClue)
}

// hasJankoCells reports whether p has a grid of given cells or a hole, which course projects do not know.
func hasJankoCells(p *magnets.Puzzle) bool { return p.Given != "" || strings.Contains(p.Layout, "*") }
