package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

// This file keeps a user's parameters from making CP-SAT call a solvable puzzle infeasible.
// A wrong solution needs no such care, since every solution is verified.

// knownSolvable has a small puzzle of each kind, with every kind of rule.
var knownSolvable = map[string]string{
	"pips":    "AABB\nCCD.\nEE..\n\nA =\nB !=\nC 7\nD <2\nE >8\n\n33 12 34 01 56 26",
	"magnets": "4x4:..2.,2102,1.0.,210.,TTLRBBTTLRBBLRLR",
}

// A trial is all that decides how CP-SAT treats the known puzzle.
type trial struct{ kind, parameters, model string }

// passed holds the trials that need not be run again.
var passed sync.Map

// Check loads all that the options need for a kind of puzzle, and has CP-SAT try their parameters,
// so that a long run can fail once at its start. [Solve] does as much by itself.
func Check(ctx context.Context, kind string, options Options) error {
	p, err := format.Parse(knownSolvable[kind])
	if err != nil {
		return fmt.Errorf("no kind of puzzle %q", kind)
	}
	r := run{Options: options, ctx: ctx, puzzle: p}
	methods, err := options.methods()
	for _, m := range methods {
		err = errors.Join(err, r.load(m))
	}
	return err
}

// tryParameters refuses parameters under which CP-SAT fails on a puzzle that is known to be solvable.
func (r run) tryParameters() error {
	kind := r.puzzle.Kind()
	for _, stage := range r.plan(kind) {
		isStage := func(s Stage) bool { return proto.Equal(s.Parameters, stage.Parameters) }
		if slices.ContainsFunc(defaultPlan(kind, ""), isStage) {
			continue // the tests have tried the default parameters
		}
		if err := r.tryStage(stage); err != nil {
			return err
		}
	}
	return nil
}

func (r run) tryStage(stage Stage) error {
	params := &satpb.SatParameters{}
	proto.Merge(params, stage.Parameters)
	params.RandomSeed = nil
	params.LogSearchProgress = nil
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(params)
	if err != nil {
		return err
	}
	// An extension is left out, since it may well make the known puzzle infeasible.
	r.Options = Options{Encoding: stage.Encoding, NoRedundant: r.NoRedundant, Parameters: params}
	key := trial{r.puzzle.Kind(), string(encoded), fmt.Sprint(r.ModelOptions())}
	if _, known := passed.Load(key); known {
		return nil
	}
	r.puzzle, err = format.Parse(knownSolvable[key.kind])
	if err != nil {
		return err
	}
	caller := r.ctx
	r.ctx, r.cancel = context.WithTimeout(caller, time.Second) // some parameters never get anywhere
	defer r.cancel()
	_, infeasible, err := r.listWithCPSAT(false, func(puzzle.Solution) bool { return false })
	switch {
	case err != nil:
		return err
	case infeasible:
		return fmt.Errorf("%w: with these parameters it calls a solvable puzzle infeasible; leave some of them out",
			cpsat.ErrInvalid)
	case caller.Err() == nil:
		passed.Store(key, true)
	}
	return nil
}
