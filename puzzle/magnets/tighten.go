package magnets

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/puzzle"
)

// unsaid returns the clues that p lacks, with the values that they have in a solution. The counts come first, and then
// a given cell for each slot.
func (p *Puzzle) unsaid(solution puzzle.Solution) (clues []Clue) {
	poles := strings.Join(solution.(Solution), "")
	for k, s := range p.sides() {
		for line, count := range s.clues {
			if count == NoClue {
				clue := Clue{Pole: s.pole, Cells: s.cells(line), side: k, line: line}
				clue.Count = clue.CountIn(poles)
				clues = append(clues, clue)
			}
		}
	}
	for i := range len(poles) {
		if j := p.Partner(i); j > i && (p.Given == "" || p.Given[i] == Open && p.Given[j] == Open) {
			clues = append(clues, Clue{Pole: poles[i], Count: 1, Cells: []int{i}, Given: true})
		}
	}
	return clues
}

// Tightenings lists each missing clue and, as a last resort, a given cell for each slot that has none.
func (p *Puzzle) Tightenings(solution puzzle.Solution) (tightenings []puzzle.Tightening) {
	for k, clue := range p.unsaid(solution) {
		t := puzzle.Tightening{Part: k, Value: clue.Count}
		if clue.Given {
			t = puzzle.Tightening{Part: k, Value: int(clue.Pole), Cell: new(p.Cell(clue.Cells[0])), LastResort: true}
		}
		tightenings = append(tightenings, t)
	}
	return tightenings
}

// Tighten returns the puzzle with those clues added, and says each in words.
func (p *Puzzle) Tighten(solution puzzle.Solution, tightenings ...puzzle.Tightening) (puzzle.Puzzle, []string) {
	clues, unsaid := p.Clues(), p.unsaid(solution)
	var words []string
	inOrder := func(a, b puzzle.Tightening) int { return a.Part - b.Part }
	for _, t := range slices.SortedFunc(slices.Values(tightenings), inOrder) {
		clue := unsaid[t.Part]
		clues = append(clues, clue)
		if clue.Given {
			c := p.Cell(clue.Cells[0])
			words = append(words, fmt.Sprintf("add a given %c in row %d, column %d", clue.Pole, c.Y+1, c.X+1))
		} else {
			noun := p.sides()[clue.side].noun
			words = append(words, fmt.Sprintf("add the clue %d for %c in %s %d", clue.Count, clue.Pole, noun, clue.line+1))
		}
	}
	return p.WithClues(clues), words
}
