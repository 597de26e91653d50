package puzzletest

import (
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// BruteForce returns every distinct placement of a small puzzle. It covers the board in all
// ways and asks the verifier, so it shares no reasoning with any engine.
func BruteForce(p puzzle.Puzzle) (solutions []puzzle.Solution) {
	seen := map[string]bool{}
	try := func(s puzzle.Solution) {
		if p.Verify(s) == nil && !seen[s.String()] {
			seen[s.String()], solutions = true, append(solutions, s)
		}
	}
	switch p := p.(type) {
	case *pips.Puzzle:
		layAll(p.Cells, p.Dominoes, nil, try)
	case *magnets.Puzzle:
		fillAll(p, slices.Repeat([]byte{magnets.Blank}, len(p.Layout)), 0, try)
	}
	return solutions
}

func layAll(cells []puzzle.Cell, box []pips.Domino, laid pips.Solution, try func(puzzle.Solution)) {
	if len(cells) == 0 {
		try(slices.Clone(laid))
		return
	}
	for _, vertical := range []bool{false, true} {
		pl := pips.Placement{At: cells[0], Vertical: vertical}
		mate := slices.Index(cells, pl.Cells()[1])
		for i := 0; i < len(box) && mate > 0; i++ {
			for _, pl.Domino = range []pips.Domino{box[i], {box[i][1], box[i][0]}} {
				layAll(slices.Concat(cells[1:mate], cells[mate+1:]), slices.Concat(box[:i], box[i+1:]), append(laid, pl), try)
			}
		}
	}
}

func fillAll(p *magnets.Puzzle, grid []byte, i int, try func(puzzle.Solution)) {
	switch {
	case i == len(grid):
		try(p.Rows(string(grid)))
	case p.Partner(i) <= i:
		fillAll(p, grid, i+1, try)
	default:
		for _, poles := range []string{"+-", "-+", "xx"} {
			grid[i], grid[p.Partner(i)] = poles[0], poles[1]
			fillAll(p, grid, i+1, try)
		}
	}
}

// Grids counts the solutions that differ in what some cell shows.
func Grids(p puzzle.Puzzle, solutions []puzzle.Solution) int {
	grids := map[string]bool{}
	for _, s := range solutions {
		grids[puzzle.SolutionKey(p, s, true)] = true
	}
	return len(grids)
}
