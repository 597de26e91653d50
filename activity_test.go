package pipscp_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"pipscp"
	"pipscp/internal/puzzletest"
	"pipscp/internal/sys/activity"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func TestEachTaskSaysWhatItDoes(t *testing.T) {
	impossible := puzzletest.Sample(t, "slip.txt")
	loose, err := format.Parse("AA..\n....\n\nA >0\n\n12 34 56 01")
	if err != nil {
		t.Fatal(err)
	}
	tally, err := solver.Count(t.Context(), loose, solver.CountOptions{})
	if err != nil || tally.Count.Int64() < 100 {
		t.Fatal(tally, err)
	}
	for last, task := range map[string]func(context.Context) error{
		"CP-SAT in stage 1 of 5, round 1": func(ctx context.Context) error {
			return errorOf(solver.Solve(ctx, loose, solver.Options{}))
		},
		"at least " + tally.Count.String() + " so far, searching": func(ctx context.Context) error {
			return errorOf(solver.Count(ctx, loose, solver.CountOptions{}))
		},
		"no solution; looking for repairs": func(ctx context.Context) error {
			return errorOf(pipscp.Explain(ctx, impossible, solver.Options{}))
		},
		"checking the proof": func(ctx context.Context) error {
			return errorOf(pipscp.Certify(ctx, impossible, t.TempDir()))
		},
	} {
		ctx, doing := activity.Watch(t.Context(), time.Minute)
		if err := task(ctx); err != nil || !strings.HasSuffix(doing.String(), "s of 1m0s, "+last) {
			t.Errorf("it says %q, want %q: %v", doing, last, err)
		}
	}
}
