package zeroone

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// ListHeader starts a list of solutions, and ListVersion ends that line.
const (
	ListHeader  = "* pipscp solutions version "
	ListVersion = "1"
)

// CountComment is the form of the comment by which a model says how many solutions it excludes.
const CountComment = "listed solutions that are excluded: %d"

// An identifier is the Parts of a model from [Build].
type identifier interface {
	// identify returns some variables that are true in a verified solution, and others that are false in it. No other
	// solution gives them all those values.
	identify(solution puzzle.Solution) (chosen, others []Var)
}

// Exclude verifies solutions, and adds for each a constraint that only this solution breaks. The new constraints come
// after the rules, so the rules keep their numbers.
func (m *Model) Exclude(solutions []puzzle.Solution) error {
	for i, solution := range solutions {
		if err := m.Puzzle.Verify(solution); err != nil {
			return fmt.Errorf("solution %d breaks the rules: %w", i+1, err)
		}
		m.comment = fmt.Sprintf("not solution %d", i+1)
		chosen, others := m.Parts.(identifier).identify(solution)
		var terms []Term
		for _, v := range chosen {
			terms = append(terms, term(-1, v))
		}
		for _, v := range others {
			terms = append(terms, term(1, v))
		}
		m.atLeast(1-len(chosen), terms...)
	}
	if len(solutions) > 0 {
		m.legend = append(m.legend, fmt.Sprintf(CountComment, len(solutions)))
	}
	return nil
}

// List returns the file that lists verified solutions.
func (m *Model) List(solutions []puzzle.Solution) []byte {
	text := []byte(ListHeader + ListVersion + "\n")
	for _, solution := range solutions {
		text = append(text, m.Line(solution)+"\n"...)
	}
	return text
}

// Line returns a verified solution as "v" and the names of its dominoes or + poles. Equal placements have
// equal lines, in whatever format or with whatever margin the puzzle was written.
func (m *Model) Line(solution puzzle.Solution) string {
	line := []byte("v")
	chosen, _ := m.Parts.(identifier).identify(solution)
	for _, v := range chosen {
		line = append(line, " "+m.Names[v]...)
	}
	return string(line)
}

// identify needs no false variable, since the dominoes leave no room for another.
//
//nolint:unparam // the signature is that of an identifier
func (parts *PipsParts) identify(solution puzzle.Solution) (chosen, others []Var) {
	if parts.variables == nil {
		parts.variables = make(map[pips.Placement]Var, len(parts.Placements))
		for v, placement := range parts.Placements {
			parts.variables[placement] = v
		}
	}
	for _, placement := range solution.(pips.Solution) {
		chosen = append(chosen, parts.variables[placement])
	}
	slices.Sort(chosen)
	return chosen, nil
}

// identify needs the false variables too, since another solution may have all these magnets and more.
func (parts *MagnetsParts) identify(solution puzzle.Solution) (chosen, others []Var) {
	rows := solution.(magnets.Solution)
	for i := range len(parts.Puzzle.Layout) {
		if cell := parts.Puzzle.Cell(i); rows[cell.Y][cell.X] == magnets.Plus {
			chosen = append(chosen, Var(i))
		} else {
			others = append(others, Var(i))
		}
	}
	return chosen, others
}
