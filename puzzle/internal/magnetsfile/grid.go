// Package magnetsfile reads and writes the file formats of Magnets.
package magnetsfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// A clueList is one of the four lists of clues, under its name in the arrays.
type clueList struct {
	name   string
	clues  *[]int
	pole   byte
	length int
	lines  string
}

// An order is that of the lists of clues in a format, by their names in the arrays.
type order [4]string

// usualOrder is the one that most formats keep.
var usualOrder = order{"top", "bottom", "left", "right"}

func (o order) of(p *magnets.Puzzle) (lists []clueList) {
	byName := map[string]clueList{
		"top":    {"top", &p.ColumnPlus, magnets.Plus, p.Width, "columns"},
		"bottom": {"bottom", &p.ColumnMinus, magnets.Minus, p.Width, "columns"},
		"left":   {"left", &p.RowPlus, magnets.Plus, p.Height, "rows"},
		"right":  {"right", &p.RowMinus, magnets.Minus, p.Height, "rows"},
	}
	for _, name := range o {
		lists = append(lists, byName[name])
	}
	return lists
}

// write returns a line for each list.
func (o order) write(p *magnets.Puzzle, none string) (text string) {
	for _, list := range o.of(p) {
		text += list.join(" ", none) + "\n"
	}
	return text
}

func (l clueList) add(words ...scan.Line) error {
	for _, word := range words {
		clue, err := scan.Int(word.Number, word.Text, "a clue of "+l.name, magnets.NoClue, magnets.MaxClue)
		if err != nil {
			return err
		}
		*l.clues = append(*l.clues, clue)
	}
	return nil
}

// read takes each list from a line of its own.
func (o order) read(lines *scan.Lines, p *magnets.Puzzle) error {
	for _, l := range o.of(p) {
		line, words, err := lines.Row(fmt.Sprintf("the line of clues for %c by %s", l.pole, l.lines), l.length)
		for i := 0; i < len(words) && err == nil; i++ {
			if words[i] == "-" {
				words[i] = "-1"
			}
			err = l.add(scan.Line{Number: line, Text: words[i]})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l clueList) join(separator, none string) string {
	words := make([]string, len(*l.clues))
	for i, clue := range *l.clues {
		words[i] = fmt.Sprint(clue)
		if clue == magnets.NoClue {
			words[i] = none
		}
	}
	return strings.Join(words, separator)
}

// setLayout takes a line for each row, so that a fault in the layout is given its own line.
func setLayout(p *magnets.Puzzle, rows []scan.Line) error {
	var layout strings.Builder
	for y, row := range rows {
		if len(row.Text) != p.Width {
			return scan.Errorf(row.Number, "row %d of the layout should be %d of L R T B, but is %.40q", y+1, p.Width, row.Text)
		}
		layout.WriteString(strings.ToUpper(row.Text))
	}
	p.Layout = layout.String()
	if fault, ok := errors.AsType[*magnets.LayoutError](p.Validate()); ok {
		return scan.Errorf(rows[fault.Cell.Y].Number, "%v", fault)
	}
	return nil
}

func joinLetters(letters []scan.Line) scan.Line {
	var row strings.Builder
	for _, letter := range letters {
		row.WriteString(letter.Text)
	}
	return scan.Line{Number: letters[0].Number, Text: row.String()}
}

func isLayoutWord(word string) bool { return word != "" && strings.Trim(word, "LRTBlrtb*") == "" }

func refuseGivens(p *magnets.Puzzle) error {
	if slices.ContainsFunc(p.Clues(), func(c magnets.Clue) bool { return c.Given }) {
		return errors.New("it has no place for given cells; janko has")
	}
	return nil
}

// spaced returns the rows with a separator between their characters.
func spaced(rows []string, separator string) []string {
	out := make([]string, len(rows))
	for y, row := range rows {
		out[y] = strings.Join(strings.Split(row, ""), separator)
	}
	return out
}

// sized returns a puzzle with the width and height that two words give.
func sized(line int, width, height string) (*magnets.Puzzle, error) {
	w, widthErr := scan.Int(line, width, "the width", 1, magnets.MaxSide)
	h, heightErr := scan.Int(line, height, "the height", 1, magnets.MaxSide)
	return &magnets.Puzzle{Width: w, Height: h}, cmp.Or(widthErr, heightErr)
}

// plainWriter returns the writer of a format that has no place for given cells, single cells or holes.
func plainWriter(text func(*magnets.Puzzle) string) func(puzzle.Puzzle) (string, error) {
	return func(generic puzzle.Puzzle) (string, error) {
		p := generic.(*magnets.Puzzle)
		if err := refuseGivens(p); err != nil {
			return "", err
		}
		if strings.Contains(p.Layout, "*") {
			return "", errors.New("it has no place for single cells or holes; tatham and janko have")
		}
		return text(p), nil
	}
}
