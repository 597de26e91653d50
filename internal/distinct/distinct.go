// Package distinct says when two solutions of a puzzle count as one.
package distinct

import (
	"strings"

	"pipscp/puzzle"
)

// Key returns a text that is the same for equal placements or, by grids, for all that show the same on
// every cell. The dominoes of a solution must be in reading order, as the engines give them.
func Key(p puzzle.Puzzle, solution puzzle.Solution, byGrids bool) string {
	if !byGrids {
		return solution.String()
	}
	var grid strings.Builder
	for _, face := range p.Diagram(solution).Faces {
		grid.WriteString(face.Text + " ")
	}
	return grid.String()
}
