package config

import (
	"context"
	"io"

	"pipscp/cpsat/satpb"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Within returns s with no more CP-SAT workers than there are cores, and the most workers that any solve then has.
func (s Settings) Within(cores int) (_ Settings, workers int) {
	workers = 1
	for _, kind := range format.Kinds() {
		if !s.Engine(kind).UsesCPSAT() {
			continue
		}
		key := parameterPrefix + "num_workers"
		if get[int64](s, kind, key) == 0 && get[int64](s, kind, parameterPrefix+"num_search_workers") > 0 {
			key = parameterPrefix + "num_search_workers" // its old name
		}
		n := int(get[int64](s, kind, key))
		const source = "the cores given"
		switch {
		case n == 0: // to CP-SAT, that is all cores of the machine
			s, n = s.withLayer(layer{source, Values{kind + "." + key: int64(cores)}}), cores
		case n > cores:
			s, n = s.Impose(kind, Values{key: int64(cores)}, source), cores
		}
		workers = max(workers, n)
	}
	return s, workers
}

// AllCores is what [Settings.Workers] returns if CP-SAT is to take all the cores of the machine.
const AllCores = 1 << 30

// Workers returns the most CP-SAT workers that s asks for.
func (s Settings) Workers() int {
	_, workers := s.Within(AllCores)
	return workers
}

// Preflight loads OR-Tools if the settings need it, and has it check their parameters, so that
// a long run fails once at its start and not on every puzzle.
// Parameters that are refused for one kind of puzzle only are left to the puzzles of that kind.
func (s Settings) Preflight(log io.Writer) error {
	var refusals []error
	for kind, options := range s.Options(log) {
		if !options.Engine.UsesCPSAT() {
			continue
		}
		library, err := options.Library()
		for i := 0; i < len(options.Stages) && err == nil; i++ {
			_, err = library.Solve(context.Background(), &satpb.CpModelProto{}, options.Stages[i].Parameters)
		}
		if err != nil {
			return err
		}
		if err := solver.Check(context.Background(), kind, options); err != nil {
			refusals = append(refusals, err)
		}
	}
	if len(refusals) == len(format.Kinds()) {
		return refusals[0]
	}
	return nil
}
