package magnets

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle"
)

// Verify checks a [Solution] against the rules of the game, with no help from the
// solvers. Its error is [puzzle.Violations].
func (p *Puzzle) Verify(solution puzzle.Solution) error {
	rows, ok := solution.(Solution)
	if !ok {
		return puzzle.Violations{{Text: "this is not a solution of a Magnets puzzle"}}
	}
	malformed := func(row string) bool { return len(row) != p.Width || strings.Trim(row, "+-x") != "" }
	if len(rows) != p.Height || slices.ContainsFunc(rows, malformed) {
		return puzzle.Violations{{Text: fmt.Sprintf("the answer must be %d rows, each %d of + - x", p.Height, p.Width)}}
	}
	grid := strings.Join(rows, "")
	if broken := append(p.checkPoles(grid), p.checkClues(grid)...); len(broken) > 0 {
		return broken
	}
	return nil
}

func (p *Puzzle) checkPoles(grid string) (broken puzzle.Violations) {
	report := func(text string, i, j int) {
		broken = append(broken, puzzle.Violation{Text: text, Cells: slices.Compact([]puzzle.Cell{p.Cell(i), p.Cell(j)})})
	}
	for i, pole := range []byte(grid) {
		switch j := p.Partner(i); {
		case j == i && pole != Blank:
			report("a single cell must be blank", i, i)
		case j > i && grid[j] != opposite(pole):
			report("a slot must hold a + and a -, or be blank", i, j)
		}
		if pole == Blank {
			continue
		}
		if j := i + 1; j < len(grid) && grid[j] == pole && j%p.Width != 0 {
			report(fmt.Sprintf("two %c share a side", pole), i, j)
		}
		if j := i + p.Width; j < len(grid) && grid[j] == pole {
			report(fmt.Sprintf("two %c share a side", pole), i, j)
		}
	}
	return broken
}

func opposite(pole byte) byte {
	switch pole {
	case Plus:
		return Minus
	case Minus:
		return Plus
	}
	return pole
}

func (p *Puzzle) checkClues(grid string) (broken puzzle.Violations) {
	for _, clue := range p.Clues() {
		count := clue.CountIn(grid)
		if count == clue.Count {
			continue
		}
		rule := p.rule(clue)
		found := fmt.Sprintf("it holds %d", count)
		if clue.Given {
			found = fmt.Sprintf("it is %c", grid[clue.Cells[0]])
		}
		text := fmt.Sprintf("%s is broken: it says %s, and %s", rule.Name, rule.Text, found)
		broken = append(broken, puzzle.Violation{Text: text, Cells: rule.Cells})
	}
	return broken
}
