package explain

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Undecided reports whether a limit left open if the draft is unique, or can be made so.
func (d Draft) Undecided() bool {
	return d.Status != solver.Infeasible && !d.IsUnique() && d.Repairs == nil && !d.Hopeless
}

// Record adds the repairs to the record of an entry, which has the count.
func (d Draft) Record(base record.Record, entry format.Entry) Record {
	if d.Second != nil && d.Repairs == nil {
		base.Reason = strings.Join(d.failure(entry.Puzzle), " ")
	}
	for _, c := range d.Differences(entry.Puzzle) {
		base.Differences = append(base.Differences, [2]int{c.X, c.Y})
	}
	smallest := !d.Undecided() && (d.Repairs == nil || len(d.Repairs[0].Steps) == 1)
	return Explanation{Repairs: d.Repairs, Minimal: d.Minimal, Smallest: smallest}.Record(base, entry)
}

// Differences returns the cells in which the twins differ, if there are any.
func (d Draft) Differences(p puzzle.Puzzle) []puzzle.Cell {
	if d.Twins == nil {
		return nil
	}
	return draw.Differences(p, d.Twins[0], d.Twins[1])
}

// Lines returns what was found for a draft that has a solution, for people to read.
func (d Draft) Lines(p puzzle.Puzzle) []string {
	switch {
	case d.IsUnique():
		return []string{"It has exactly one solution, so no change is needed."}
	case d.Second == nil:
		return []string{"It has a solution, but whether there is another is undecided: " + d.Reason + "."}
	}
	lines := []string{fmt.Sprintf("It has at least %v solutions.", d.Count)}
	if d.Complete {
		lines[0] = fmt.Sprintf("It has %v solutions.", d.Count)
	}
	if d.Repairs == nil {
		return append(lines, d.failure(p)...)
	}
	if steps := d.Repairs[0].Steps; len(steps) > 1 {
		claim := "none of them can be left out:"
		if !d.Minimal {
			claim = "time ran out before it was shown that each is needed:"
		}
		lines = append(lines, fmt.Sprintf("Together, these %d changes leave exactly one; %s", len(steps), claim))
		for _, step := range steps {
			lines = append(lines, "  - "+display.Printable(step))
		}
	} else {
		lines = append(lines, prose.Agree(len(d.Repairs), "This change", "Any one of these changes")+" leaves exactly one:")
		for i, repair := range d.Repairs {
			lines = append(lines, fmt.Sprintf("  %2d. %s", i+1, display.Printable(repair.String())))
		}
	}
	return append(lines, wordsFor[p.Kind()].places)
}

// Pictures draws the draft under its Lines, and then the solution of the first repair with the new rules marked.
// Without a repair, it draws the twins or a solution.
func (d Draft) Pictures(name string, p puzzle.Puzzle) []draw.Picture {
	first := draw.Picture{Title: name, Puzzle: p, Notes: d.Lines(p), Axes: true}
	second := draw.Picture{Puzzle: p, Axes: true}
	switch {
	case d.Repairs != nil:
		repair := d.Repairs[0]
		second.Title = "The only solution after the " + prose.Agree(len(repair.Steps), "first change", "changes")
		second.Puzzle, second.Solution = repair.Puzzle, repair.Solution
		old := p.Rules()
		for i, rule := range repair.Puzzle.Rules() {
			same := func(r puzzle.Rule) bool { return r.Name == rule.Name && r.Text == rule.Text }
			if k := slices.IndexFunc(old, same); k < 0 || len(old[k].Cells) != len(rule.Cells) {
				second.Marked = append(second.Marked, i)
			}
		}
	case d.Twins != nil:
		first.Solution, first.Pointed = d.Twins[0], d.Differences(p)
		second.Title, second.Solution, second.Pointed = "Its twin", d.Twins[1], first.Pointed
	default:
		first.Solution = d.Solution
		return []draw.Picture{first}
	}
	return []draw.Picture{first, second}
}

// wordsFor has the sentences that depend on the kind of puzzle.
var wordsFor = map[string]struct{ places, twin, cure string }{
	"pips": {
		places: "Cells are (column,row), counted from 0 at the top left.",
		twin:   "a twin with the same pips on every cell, which no rule can tell from it.",
		cure:   "To part the two, you must change the dominoes or the shape of the board.",
	},
	"magnets": {
		places: "Rows and columns count from 1 at the top left.",
		twin:   "a twin with the same counts in every row and column, which no clue can tell from it.",
		cure:   "A given cell would part the two. To allow those, run convert --to janko, and try again on what it prints.",
	},
}

// failure says why there is no repair.
func (d Draft) failure(p puzzle.Puzzle) []string {
	words := wordsFor[p.Kind()]
	const undecided = "No changes that leave exactly one were found within the limits, though there may be some."
	switch {
	case d.Hopeless:
		return []string{"Each of them has " + words.twin, d.swap(p), words.cure, words.places}
	case d.Twins != nil:
		return []string{undecided, "Some solutions have " + words.twin, d.swap(p), words.cure, words.places}
	}
	return []string{undecided}
}

// swap says how the twins differ.
func (d Draft) swap(p puzzle.Puzzle) string {
	cells := d.Differences(p)
	if p.Kind() == "pips" {
		return fmt.Sprintf("In one pair, the dominoes %s swap to %s.",
			dominoesOn(cells, puzzle.Moves(p, d.Twins[0])), dominoesOn(cells, puzzle.Moves(p, d.Twins[1])))
	}
	var rows []string
	var columns []int
	for i, c := range cells {
		columns = append(columns, c.X+1)
		if i+1 == len(cells) || cells[i+1].Y != c.Y {
			noun := prose.Agree(len(columns), "column", "columns")
			rows = append(rows, fmt.Sprintf("row %d (%s %s)", c.Y+1, noun, prose.List(columns, "and")))
			columns = nil
		}
	}
	return "One pair differs in " + prose.List(rows, "and") + "."
}

func dominoesOn(cells []puzzle.Cell, moves []puzzle.Move) string {
	var dominoes []string
	for _, mv := range moves {
		if slices.Contains(cells, mv.Cells[0]) {
			dominoes = append(dominoes, fmt.Sprintf("%s-%s on %v %v", mv.Shows[0], mv.Shows[1], mv.Cells[0], mv.Cells[1]))
		}
	}
	return prose.List(dominoes, "and")
}
