package hint

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/internal/store/record"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/solver"
)

// A Record is a result record with a hint.
type Record struct {
	record.Record
	Next     [][]any              `json:"next,omitzero"`
	Basis    Basis                `json:"basis,omitempty"`
	Steps    []explain.StepRecord `json:"steps,omitzero"`
	TakeBack [][]any              `json:"take_back,omitzero"`
	Smallest *bool                `json:"smallest,omitempty"`
}

// Record adds the hint to the record of its position.
func (h Hint) Record(r record.Record) Record {
	switch h.Status {
	case solver.Solved:
		h.Steps.Measure(r.Stats)
		return Record{Record: r, Next: h.fields(h.Next), Basis: h.Basis, Steps: h.Steps.Record()}
	case solver.Infeasible:
		return Record{Record: r, TakeBack: h.fields(h.TakeBack), Smallest: &h.Fewest}
	default:
		return Record{Record: r}
	}
}

func (h Hint) fields(moves []puzzle.Move) [][]any {
	lists := [][]any{}
	for _, mv := range moves {
		lists = append(lists, kindOf(h.puzzle).fields(mv))
	}
	return lists
}

// Advice says what to do in a position that was decided, as lines of text.
func (h Hint) Advice() []string {
	if h.Status == solver.Infeasible {
		return h.retreat()
	}
	if len(h.Next) == 0 {
		return []string{"The puzzle is solved, and no move is left."}
	}
	lead := map[Basis]string{
		Deduced: "So play",
		Free:    "This is a free choice, since there is more than one way to finish. Play",
		Forced:  "There is only one way to finish, but no short reason for any move. Play",
		Found:   "No short reason for a move was found in time. One way to finish is to play",
	}[h.Basis]
	if h.Basis == Deduced && len(h.Steps) == 0 {
		lead = "One end of a slot is given. So play"
	}
	return []string{lead + " " + kindOf(h.puzzle).words(h.Next[0]) + "."}
}

func (h Hint) retreat() []string {
	const stuck = "This position cannot be completed."
	switch {
	case len(h.TakeBack) == 0 && h.Fewest:
		return []string{"The puzzle has no solution, whatever is played; explain says why."}
	case len(h.TakeBack) == 0:
		return []string{stuck + " The time ran out before any moves to take back were found."}
	}
	claim := ", which is the fewest:"
	if !h.Fewest {
		claim = "; the time ran out, so fewer may do:"
	}
	lines := []string{stuck + " Take back " + prose.Count(len(h.TakeBack), "move") + claim}
	for _, mv := range h.TakeBack {
		lines = append(lines, "   "+kindOf(h.puzzle).words(mv))
	}
	return lines
}

// Lines returns the next move, or the moves to take back, as the lines of a position.
func (h Hint) Lines() (text string) {
	for _, fields := range h.fields(slices.Concat(h.Next, h.TakeBack)) {
		text += fmt.Sprintln(fields...)
	}
	return text
}

// Picture shows the position with the next move on it, and points out that move or those to take back.
func (h Hint) Picture() draw.Picture {
	picture := draw.Picture{Puzzle: h.puzzle, Axes: true, Notes: h.Advice()}
	for _, mv := range slices.Concat(h.Next, h.TakeBack) {
		picture.Pointed = append(picture.Pointed, mv.Cells[:]...)
	}
	return picture.WithMoves(slices.Concat(h.position, h.Next)...)
}
