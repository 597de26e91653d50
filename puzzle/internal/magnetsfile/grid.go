// Package magnetsfile reads and writes the file formats of Magnets.
package magnetsfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// A clueList is one of the four lists of clues, under its name in the arrays.
type clueList struct {
	name   string
	clues  *[]int
	length int
	lines  string
}

// clueLists returns the lists in the order that most formats keep.
func clueLists(p *magnets.Puzzle) [4]clueList {
	return [4]clueList{
		{"top", &p.ColumnPlus, p.Width, "columns"}, {"bottom", &p.ColumnMinus, p.Width, "columns"},
		{"left", &p.RowPlus, p.Height, "rows"}, {"right", &p.RowMinus, p.Height, "rows"},
	}
}

func (l clueList) add(line int, word string) error {
	clue, err := scan.Int(line, word, "a clue of "+l.name, magnets.NoClue, magnets.MaxClue)
	*l.clues = append(*l.clues, clue)
	return err
}

// read takes the clues, which count the pole, from a line of their own.
func (l clueList) read(lines *scan.Lines, pole byte) error {
	line, words, err := lines.Row(fmt.Sprintf("the line of clues for %c by %s", pole, l.lines), l.length)
	if err != nil {
		return err
	}
	for _, word := range words {
		if word == "-" {
			word = "-1"
		}
		if err := l.add(line, word); err != nil {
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

func refuseGivensAndHoles(p *magnets.Puzzle) error {
	if err := refuseGivens(p); err != nil || !strings.Contains(p.Layout, "*") {
		return err
	}
	return errors.New("it has no place for single cells or holes; tatham and janko have")
}

// spaced returns the rows with a separator between their characters.
func spaced(rows []string, separator string) []string {
	out := make([]string, len(rows))
	for y, row := range rows {
		out[y] = strings.Join(strings.Split(row, ""), separator)
	}
	return out
}
