package config

import (
	"context"
	"io"
	"slices"

	"pipscp/cpsat/satpb"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Within returns s with no more CP-SAT workers than cores, and the most workers that a solve then has.
func (s Settings) Within(cores int) (_ Settings, workers int) {
	workers = 1
	for _, kind := range format.Kinds() {
		if get[string](s, kind, "engine") == string(solver.Search) {
			continue
		}
		key := parameterPrefix + "num_workers"
		if get[int64](s, kind, key) == 0 && get[int64](s, kind, parameterPrefix+"num_search_workers") > 0 {
			key = parameterPrefix + "num_search_workers" // its old name
		}
		n := int(get[int64](s, kind, key))
		if n == 0 || n > cores { // to CP-SAT, 0 is all cores of the machine
			s, n = Settings{append(slices.Clip(s.layers), layer{"the cores given", Values{kind + "." + key: int64(cores)}})}, cores
		}
		workers = max(workers, n)
	}
	return s, workers
}

// Preflight loads OR-Tools if the settings need it, and has it check their parameters, so that
// a long run fails once at its start and not on every puzzle.
func (s Settings) Preflight(log io.Writer) error {
	for _, options := range s.Options(log) {
		if options.Engine == solver.Search {
			continue
		}
		library, err := options.Library()
		if err == nil {
			_, err = library.Solve(context.Background(), &satpb.CpModelProto{}, options.Parameters)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
