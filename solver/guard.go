package solver

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/model"
	"pipscp/puzzle/format"
)

// This file keeps a user's parameters from making CP-SAT call a solvable puzzle infeasible.
// A wrong solution needs no such care, since every solution is verified.

// expanding returns parameters under which CP-SAT rewrites element constraints into ones that it
// can load. If it meets one that it cannot load, it answers INFEASIBLE.
func expanding(params *satpb.SatParameters, message *satpb.CpModelProto) (*satpb.SatParameters, error) {
	isElement := func(c *satpb.ConstraintProto) bool { return c.GetElement() != nil }
	switch {
	case !slices.ContainsFunc(message.GetConstraints(), isElement):
	case params.GetDisableConstraintExpansion():
		return nil, fmt.Errorf("%w: with disable_constraint_expansion it cannot load element constraints; "+
			"leave that parameter out, or use the boolean model", cpsat.ErrInvalid)
	case params.GetMaxPresolveIterations() <= 0:
		// The first iteration would expand them. Turning presolve off asks for the same, and expands.
		params = proto.CloneOf(params)
		params.CpModelPresolve = new(false)
	}
	return params, nil
}

// needsSecondOpinion reports whether INFEASIBLE may be wrong, as it can be in OR-Tools 9.15 with presolve
// off and ten workers or more (google/or-tools#5295). With none named, CP-SAT takes one for each core
// of the machine, whatever share of them this process has.
func needsSecondOpinion(params *satpb.SatParameters) bool {
	workers := max(params.GetNumWorkers(), params.GetNumSearchWorkers())
	return !params.GetCpModelPresolve() && (workers == 0 || workers >= 10)
}

// knownSolvable has a small puzzle of each kind, with every kind of rule.
var knownSolvable = map[string]string{
	"pips":    "AABB\nCCD.\nEE..\n\nA =\nB !=\nC 7\nD <2\nE >8\n\n33 12 34 01 56 26",
	"magnets": "4x4:..2.,2102,1.0.,210.,TTLRBBTTLRBBLRLR",
}

// A trial is all that decides how CP-SAT treats the known puzzle.
type trial struct {
	kind, parameters string
	model            model.Options
}

// passed holds the trials that need not be run again.
var passed sync.Map

// tryParameters refuses parameters under which CP-SAT fails on a puzzle that is known to be solvable.
func (r run) tryParameters() error {
	if r.Parameters == nil {
		return nil // the tests stand for the defaults
	}
	params := proto.CloneOf(r.Parameters)
	params.RandomSeed, params.LogSearchProgress = nil, nil
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(params)
	if err != nil {
		return err
	}
	r.Log, r.MemoryLimit = nil, 0
	key := trial{r.puzzle.Kind(), string(encoded), r.ModelOptions()}
	if _, known := passed.Load(key); known {
		return nil
	}
	r.puzzle, err = format.Parse(knownSolvable[key.kind])
	if err != nil {
		return err
	}
	caller := r.ctx
	r.Parameters = params
	r.ctx, r.cancel = context.WithTimeout(caller, time.Second) // some parameters never get anywhere
	defer r.cancel()
	result, err := r.solveWithCPSAT()
	switch {
	case err != nil:
		return err
	case result.Status == Infeasible:
		return fmt.Errorf("%w: with these parameters it calls a solvable puzzle infeasible; leave some of them out",
			cpsat.ErrInvalid)
	case caller.Err() == nil:
		passed.Store(key, true)
	}
	return nil
}
