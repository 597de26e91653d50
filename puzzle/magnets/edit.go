package magnets

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
)

// Edits lists each other count that a clue could have, each other pole for a given cell, and
// each of them dropped.
func (p *Puzzle) Edits() (edits []puzzle.Edit) {
	for i, clue := range p.Clues() {
		for _, pole := range []byte{Plus, Minus, Blank} {
			if clue.Given && pole != clue.Pole {
				edits = append(edits, puzzle.Edit{Rule: i, To: int(pole), Distance: 1})
			}
		}
		for count := 0; !clue.Given && count <= (len(clue.Cells)+1)/2; count++ {
			if count != clue.Count {
				edits = append(edits, puzzle.Edit{Rule: i, To: count, Distance: max(count-clue.Count, clue.Count-count)})
			}
		}
		edits = append(edits, puzzle.Edit{Rule: i, Drop: true})
	}
	return edits
}

// Edit returns the puzzle with those edits made, and says each in words.
func (p *Puzzle) Edit(edits ...puzzle.Edit) (puzzle.Puzzle, []string) {
	clues := p.Clues()
	words := make([]string, len(edits))
	for k, e := range edits {
		clue := &clues[e.Rule]
		name := p.rule(*clue).Name
		switch {
		case e.Drop:
			clue.Cells = nil
			words[k] = "drop " + name
		case clue.Given:
			words[k] = fmt.Sprintf("change %s from %c to %c", name, clue.Pole, e.To)
			clue.Pole = byte(e.To)
		default:
			words[k] = fmt.Sprintf("change %s from %d to %d", name, clue.Count, e.To)
			clue.Count = e.To
		}
	}
	return p.WithClues(slices.DeleteFunc(clues, func(c Clue) bool { return c.Cells == nil })), words
}
