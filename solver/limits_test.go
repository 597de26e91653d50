package solver_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

// bareBoard has 250 distinct dominoes and no rule, which makes 460,000 placements.
func bareBoard() *pips.Puzzle {
	p := &pips.Puzzle{}
	for cell := range 500 {
		p.Cells = append(p.Cells, puzzle.Cell{X: cell % 25, Y: cell / 25})
	}
	for high := 0; len(p.Dominoes) < 250; high++ {
		for low := 0; low <= high && len(p.Dominoes) < 250; low++ {
			p.Dominoes = append(p.Dominoes, pips.Domino{low, high})
		}
	}
	return p
}

func TestAModelThatWouldOverrunALimitIsNotLoaded(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	options := solver.Options{Encoding: model.Element, TimeLimit: 2 * time.Second, Log: &log}
	got := solve(t, bareBoard(), options)
	if got.Status != solver.Unknown || !strings.Contains(got.Reason, "time limit") || log.Len() > 0 {
		t.Errorf("short of time: %+v, after CP-SAT wrote %d bytes", got, log.Len())
	}
	options.TimeLimit = 0
	options.MemoryLimit = 1 << 30 // it takes 1.7 GB
	if _, err := solver.Solve(t.Context(), bareBoard(), options); !errors.Is(err, model.ErrTooLarge) {
		t.Errorf("short of memory: %v", err)
	}
}
