package magnetsfile

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// CodinGame is the input of CodinGame's Magnets: the width, the height, the clues, and a letter for each slot.
var CodinGame = scan.Format{
	Name: "codingame-magnets", Kind: "magnets", Between: "\n",
	Looks: func(head []scan.Line) bool {
		head = scan.AfterTitle(head)
		isPipsRule := func(l scan.Line) bool { return strings.ContainsAny(l.Text, "=<>") && !l.IsTitle() }
		return len(head) > 1 && head[0].Ints(1) && head[1].Ints(1) && !slices.ContainsFunc(head, isPipsRule)
	},
	Read: func(r io.Reader, yield func(scan.Item) bool) {
		scan.NewLines(r).Sequence(1, readCodinGame, opensCodinGame, yield)
	},
	Starts: func(r io.Reader) bool {
		lines := scan.NewLines(r)
		lines.SkipTitle()
		return opensCodinGame(lines)
	},
	Write:  plainWriter(writeCodinGame),
	Answer: codinGameAnswer,
}

// codinGameOrder is + by row, + by column, - by row, - by column.
var codinGameOrder = order{"left", "top", "right", "bottom"}

func opensCodinGame(lines *scan.Lines) bool {
	_, err := parseCodinGame(lines)
	return err == nil
}

func readCodinGame(lines *scan.Lines) scan.Item {
	first, _ := lines.Peek()
	p, err := parseCodinGame(lines)
	// The record of a game goes on with the board of each later turn.
	lines.Skip(func(next scan.Line) bool { return err == nil && isLaterRow(next, p) })
	return scan.Checked(p, err, first.Number)
}

func isLaterRow(line scan.Line, p *magnets.Puzzle) bool {
	return len(line.Text) == p.Width && strings.Trim(line.Text, slotLetters+"+-x") == ""
}

func parseCodinGame(lines *scan.Lines) (p *magnets.Puzzle, err error) {
	p = &magnets.Puzzle{}
	p.Width, err = parseSide(lines, "the width")
	if err != nil {
		return nil, err
	}
	p.Height, err = parseSide(lines, "the height")
	if err != nil {
		return nil, err
	}
	if err := codinGameOrder.read(lines, p); err != nil {
		return nil, err
	}
	p.Layout, err = parseSlotLetters(lines, p)
	return p, err
}

func parseSide(lines *scan.Lines, what string) (int, error) {
	line, words, err := lines.Row("the line with "+what, 1)
	if err != nil {
		return 0, err
	}
	return scan.Int(line, words[0], what, 1, magnets.MaxSide)
}

// parseSlotLetters returns the layout. A letter may mark several slots, if they share no side.
func parseSlotLetters(lines *scan.Lines, p *magnets.Puzzle) (string, error) {
	var letters []rune
	numbers := make([]int, p.Height)
	for y := range p.Height {
		line, err := lines.Need(fmt.Sprintf("row %d of the board", y+1))
		if err != nil {
			return "", err
		}
		row := []rune(strings.Join(line.Words(), ""))
		if len(row) != p.Width || slices.ContainsFunc(row, func(r rune) bool { return !unicode.IsLetter(r) }) {
			return "", scan.Errorf(line.Number, "row %d of the board should be %d letters, as in the first turn, but is %.40q",
				y+1, p.Width, line.Text)
		}
		letters = append(letters, row...)
		numbers[y] = line.Number
	}
	layout := make([]byte, len(letters))
	for i, letter := range letters {
		alike := slices.DeleteFunc(p.Neighbours(i), func(j int) bool { return letters[j] != letter })
		if c := p.Cell(i); len(alike) != 1 {
			return "", scan.Errorf(numbers[c.Y],
				"the %q in column %d must have the same letter on exactly one side; upper and lower case differ", letter, c.X+1)
		}
		sides := p.Cell(i).Neighbours()
		layout[i] = "BRLT"[slices.Index(sides[:], p.Cell(alike[0]))]
	}
	return string(layout), nil
}

// slotLetters lacks x, which the game keeps for a blank.
const slotLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwyz"

func writeCodinGame(p *magnets.Puzzle) string {
	text := fmt.Sprintf("%d\n%d\n", p.Width, p.Height) + codinGameOrder.write(p, "-1")
	letters := make([]byte, len(p.Layout))
	touches := func(i int, letter byte) bool {
		return slices.ContainsFunc(p.Neighbours(i), func(j int) bool { return letters[j] == letter })
	}
	// The letters come round again on a board that is larger than the game's.
	for i, next := 0, 0; i < len(letters); next++ {
		letter := slotLetters[next%len(slotLetters)]
		if j := p.Partner(i); !touches(i, letter) && !touches(j, letter) {
			letters[i], letters[j] = letter, letter
		}
		for i < len(letters) && letters[i] != 0 {
			i++
		}
	}
	return text + p.Rows(string(letters)).String() + "\n"
}

// codinGameAnswer returns a move for each slot, a blank one too: the game ends only when all are played.
func codinGameAnswer(generic puzzle.Puzzle, s puzzle.Solution) string {
	p, ok := generic.(*magnets.Puzzle)
	if !ok {
		return s.String()
	}
	var moves []string
	for i := range len(p.Layout) {
		if c := p.Cell(i); p.Partner(i) > i {
			moves = append(moves, fmt.Sprintf("%d %d %c", c.X, c.Y, s.(magnets.Solution)[c.Y][c.X]))
		}
	}
	return strings.Join(moves, "\n")
}
