package batch

import (
	"slices"

	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/puzzle/format"
)

// A cause says why a record of a puzzle does not serve for a solver's run. The later a cause stands in this list, the
// nearer the miss.
type cause uint8

const (
	unrelated cause = iota
	otherName
	otherSeed
	olderRelease
	otherSettings
	otherBuild
	otherProgram
	otherLimits
	serves
)

var causes = map[cause]string{
	otherName:     "they are under another solver's name",
	otherSeed:     "they had another seed",
	olderRelease:  "they are from a release that did not record what ran",
	otherSettings: "they had other settings",
	otherBuild:    "they are by another build of pipscp or OR-Tools, or had other settings for the other kind of puzzle",
	otherProgram:  "the program has changed, or one of its files, or the pipscp that writes its model",
	otherLimits:   "they could have ended otherwise under the present limits",
}

// weigh says whether an earlier record serves for a solver's run on the same puzzle, or why not.
func weigh(old *record.Record, s *worker.Solver) cause {
	now := s.Blank(old.Kind)
	sameName, sameSeed := old.Solver == now.Solver, old.Run.Seed == now.Run.Seed
	if old.Run.Fingerprint == now.Run.Fingerprint {
		switch {
		case sameName && sameSeed && old.Serves(now.Run.Limits()):
			return serves
		case sameName && sameSeed:
			return otherLimits
		case sameName:
			return otherSeed
		}
		return otherName
	}
	switch {
	case !sameSeed || !sameName && s.Name != "": // a solver without a name is the only one, whatever its engine
		return unrelated
	case old.Run.Fingerprint == "":
		return olderRelease
	case record.JSON(old.Run.Named()) != record.JSON(now.Run.Named()):
		return otherSettings
	case now.IsProgram():
		return otherProgram
	}
	return otherBuild
}

// Serves reports whether a record is that of a run by one of the solvers, as it would be now.
func (b Batch) Serves(r *record.Record) bool {
	return slices.ContainsFunc(b.Solvers, func(s *worker.Solver) bool { return s.Takes(r.Kind) && weigh(r, s) == serves })
}

// Limits returns the limits that the solvers share, by kind of puzzle.
func (b Batch) Limits() map[string]record.Limits {
	limits := map[string]record.Limits{}
	for _, kind := range format.Kinds() {
		for _, s := range b.Solvers {
			run := s.Blank(kind).Run
			work := max(run.WorkLimit, limits[kind].Work) // a program has none
			limits[kind] = record.Limits{Time: run.TimeLimit, Work: work}
		}
	}
	return limits
}

// An outcome is what is kept in memory of each run, so it is small.
type outcome struct {
	seconds float32
	status  status
	cause   cause // serves, or why the nearest record does not
	met     bool  // this batch has come to its job
}

// recall notes what an earlier record means for each solver. Of the records that serve for a run, the last counts.
func (r *run) recall(old *record.Record) {
	if old.Count != nil {
		return
	}
	for _, s := range r.Solvers {
		cause := weigh(old, s)
		if cause == unrelated {
			continue
		}
		key := s.Key(old.Name, old.ID, old.Kind)
		if cause >= r.outcomes[key].cause {
			r.outcomes[key] = outcome{seconds: float32(old.Seconds), status: statusOf(old.Status, old.ID), cause: cause}
		}
		if cause == serves {
			r.proofs.recallRun(key, old)
		}
	}
	r.proofs.recallCertificate(old)
}

// retries reports whether --retry takes a run again. A program's "infeasible" is only its word until it is certified.
func (r *run) retries(job worker.Job, old outcome) bool {
	onItsWord := job.Solver.Program.Command != nil && !r.proofs.certified(job.ID)
	return r.Retry && old.status != solved && (old.status != infeasible || onItsWord)
}
