// Package worker solves puzzles in long-lived child processes, so that an engine which aborts,
// overruns its limit or eats memory costs one result and no more.
package worker

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A Spec says how to solve.
type Spec struct {
	// Name is what the records call the solver. If empty, it is the engine's.
	Name string
	// WarmUp has each worker solve its first puzzle once more beforehand, unrecorded.
	WarmUp bool
	// Certify is a folder for the certificates of infeasible puzzles, if any are wanted.
	Certify string
	// Program, if it has a command, solves in the place of an engine.
	Program config.Program
	// StartUp is the time that the solver takes to start, for the records.
	StartUp time.Duration
	// KeepPuzzle puts the puzzle's text into its record.
	KeepPuzzle bool
}

// A Solver is a Spec with its settings.
type Solver struct {
	Spec
	id       int64
	settings config.Settings
	kinds    map[string]forKind
}

type forKind struct {
	options  solver.Options
	blank    record.Record
	identity record.Identity
}

var solvers atomic.Int64

// NewSolver returns a solver that jobs can share.
func NewSolver(spec Spec, settings config.Settings) *Solver {
	s := &Solver{Spec: spec, id: solvers.Add(1), settings: settings, kinds: map[string]forKind{}}
	for kind, options := range settings.Options(io.Discard) {
		changed, named := settings.Changed(kind), settings.NamedDefaults(kind)
		if spec.Program.Command != nil {
			clear(named)
			maps.DeleteFunc(changed, func(key string, _ any) bool { return key != "seed" && key != "time_limit" })
			options.WorkLimit = 0 // a program's work cannot be counted
			changed["command"] = display.Command(spec.Program.Command...)
			if spec.Program.Protocol != config.Text {
				changed["protocol"] = spec.Program.Protocol
			}
			if spec.Program.Encoding == config.Strong { // plain goes unsaid, as in the records of earlier releases
				changed["encoding"] = config.Strong
			}
		}
		blank := record.New("", nil, cmp.Or(spec.Name, string(options.Engine)), record.NewRun(options, changed))
		blank.Run.StartUp = spec.StartUp.Seconds()
		blank.Run.Held, blank.Run.NamedDefaults = settings.Held(kind), named
		blank.Run.Overruled = settings.Overruled(kind)
		s.kinds[kind] = forKind{options, blank, blank.Identity()}
	}
	return s
}

// Identity returns that of the solver's records for a kind of puzzle, which is empty if it could not be read.
func (s *Solver) Identity(kind string) record.Identity {
	return s.kinds[cmp.Or(kind, format.Kinds()[0])].identity
}

// A Job is one puzzle for one solver.
type Job struct {
	Name   string
	Puzzle puzzle.Puzzle // nil if it could not be read
	ID     string        // of the puzzle, which takes time to work out
	Solver *Solver
	// TimeLimit and WorkLimit, if above 0, replace those of the settings.
	TimeLimit time.Duration
	WorkLimit float64
	// Tag is the caller's own, and comes back with the result.
	Tag int
	// Doubt says what was assumed in reading the puzzle, for the reason of an infeasible record.
	Doubt  string
	Origin origin.Origin
	// Refuted is the puzzle's infeasible record as a line of JSON, if there is one already. The job is
	// then only to certify it, and its result is infeasible however that ends, unless a solution is found.
	// If the record has a certificate, that is checked first.
	Refuted []byte

	unreported *Result // the result that Refuted is from, if the caller has not had it
	suspended  int     // how many attempts were spoilt
}

// NewJob returns the job of solving an entry.
func NewJob(entry format.Entry, s *Solver) Job {
	job := Job{Name: entry.Name, Puzzle: entry.Puzzle, Solver: s, Doubt: entry.Doubt}
	if entry.Puzzle != nil {
		job.ID = entry.Puzzle.ID()
	}
	return job
}

func (j Job) forKind() forKind {
	if j.Puzzle == nil {
		return j.Solver.kinds[format.Kinds()[0]]
	}
	return j.Solver.kinds[j.Puzzle.Kind()]
}

func (j Job) options() solver.Options {
	options := j.forKind().options
	options.TimeLimit, options.WorkLimit = j.Limit(), j.MostWork()
	return options
}

// Limit returns the time limit that the job runs under.
func (j Job) Limit() time.Duration { return cmp.Or(j.TimeLimit, j.forKind().options.TimeLimit) }

// MostWork returns the work limit that the job runs under.
func (j Job) MostWork() float64 { return cmp.Or(j.WorkLimit, j.forKind().options.WorkLimit) }

// Possible reports whether the solver can be given the puzzle at all.
func (j Job) Possible() bool {
	if j.Solver.Program.Command == nil || j.Puzzle == nil {
		return true
	}
	if !slices.Contains(j.Solver.Program.Kinds, j.Puzzle.Kind()) {
		return false
	}
	if j.getsModel() {
		return true
	}
	_, err := programInput(j.Puzzle)
	return err == nil
}

// Key returns the key that the job's record will have.
func (j Job) Key() record.Key { return record.KeyOf(j.Name, j.ID, j.forKind().identity.String()) }

// Record returns the job's record, without an outcome yet.
func (j Job) Record() record.Record {
	r := j.forKind().blank
	r.Name, r.ID, r.Stats = j.Name, j.ID, map[string]any{}
	if j.Puzzle != nil {
		r.Kind, r.Size = j.Puzzle.Kind(), j.Puzzle.Size()
	}
	j.Origin.Fill(&r)
	return r
}

// refutedRecord returns the record to which the job is to add a certificate.
func (j Job) refutedRecord() record.Record {
	r, _ := record.Parse(j.Refuted) // record.Line made it
	r.Name = j.Name                 // which a record from CSV may spell otherwise
	return r
}

// A Result is a job's record as a line of JSON, and what is most often wanted of it.
type Result struct {
	Line    []byte
	Status  string
	Seconds float64
	// Uncertified means that a certificate was wanted and could not be made.
	Uncertified bool
	// Stands means that the job's earlier record needs no successor, since its certificate still checks.
	Stands bool
}

// ResultOf returns the result that a record stands for.
func ResultOf(r record.Record) Result {
	return Result{
		Line: record.Line(r), Status: r.Status, Seconds: r.Seconds,
		Uncertified: r.Certificate != nil && !r.Certificate.Checked,
	}
}
