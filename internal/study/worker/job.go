// Package worker solves puzzles in long-lived child processes, so that an engine which aborts,
// overruns its limit or eats memory costs one result and no more.
package worker

import (
	"cmp"
	"fmt"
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
	// Program, if it has a command, solves in the place of an engine.
	Program config.Program
	// Sources are the files that the program rests on.
	Sources []Source
	// Fingerprint goes into the records, and comes from the function [Fingerprint].
	Fingerprint string
	// StartUp is the time that the solver takes to start, for the records.
	StartUp time.Duration
	// Place is that of the solver among those of a comparison, from 1, for the records.
	Place int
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
	options solver.Options
	blank   record.Record
	environ []string // a program's parameters
}

var solvers atomic.Int64

// NewSolver returns a solver that jobs can share.
func NewSolver(spec Spec, settings config.Settings) *Solver {
	s := &Solver{Spec: spec, id: solvers.Add(1), settings: settings, kinds: map[string]forKind{}}
	for kind, options := range settings.Options(io.Discard) {
		run := record.NewRun(options, settings, kind)
		run.Fingerprint, run.StartUp = spec.Fingerprint, spec.StartUp.Seconds()
		run.Place = spec.Place
		if spec.Program.Command != nil {
			run.Settings, run.NamedDefaults = programSettings(spec, settings, kind), map[string]any{}
			if spec.Program.Protocol != config.Lines { // no other passes a work limit on
				options.WorkLimit, run.WorkLimit = 0, 0
			}
		}
		blank := record.New("", nil, cmp.Or(spec.Name, string(options.Engine)), run)
		s.kinds[kind] = forKind{options, blank, environOf(settings, kind)}
	}
	return s
}

// environOf returns a program's parameters for a kind of puzzle, as NAME=VALUE.
func environOf(settings config.Settings, kind string) (environ []string) {
	for name, value := range settings.Parameters(kind) {
		environ = append(environ, name+"="+value)
	}
	slices.Sort(environ)
	return environ
}

// programSettings returns a program's entry and parameters, and those of the changed settings that reach it.
func programSettings(spec Spec, settings config.Settings, kind string) config.Values {
	p, changed := spec.Program, settings.Changed(kind)
	maps.DeleteFunc(changed, func(key string, _ any) bool {
		return key != "seed" && key != "time_limit" && key != "memory_limit" &&
			(key != "omit" || p.Encoding != config.Strong)
	})
	changed["command"] = display.Command(p.Command...)
	for name, value := range settings.Parameters(kind) {
		changed[config.ParametersPrefix+name] = value
	}
	if p.Name != spec.Name {
		changed["program"] = p.Name
	}
	if p.Engine != "" {
		changed["engine"] = p.Engine
	}
	if p.Protocol != config.Text {
		changed["protocol"] = p.Protocol
	}
	if p.GetsModel() {
		changed["encoding"] = p.Encoding
	}
	return changed
}

// forKind returns what the solver has for one kind of puzzle. The kind is empty if the puzzle could not be read.
func (s *Solver) forKind(kind string) forKind { return s.kinds[cmp.Or(kind, format.Kinds()[0])] }

// Blank returns what all of the solver's records for a kind of puzzle have in common.
func (s *Solver) Blank(kind string) record.Record { return s.forKind(kind).blank }

// Key returns the key of the solver's run on a puzzle.
func (s *Solver) Key(name, id, kind string) record.Key {
	r := s.Blank(kind)
	r.Name, r.ID = name, id
	return r.Key()
}

// Takes reports whether the solver is for that kind of puzzle.
func (s *Solver) Takes(kind string) bool {
	return s.Program.Command == nil || slices.Contains(s.Program.Kinds, kind)
}

// A Job is one puzzle for one solver.
type Job struct {
	Name   string
	Puzzle puzzle.Puzzle // nil if it could not be read
	ID     string        // the puzzle's ID, which is kept since it takes time to work out
	Solver *Solver
	// TimeLimit and WorkLimit, if above 0, replace those of the settings.
	TimeLimit time.Duration
	WorkLimit float64
	// Tag is the caller's own, and comes back with the result.
	Tag    int
	Origin origin.Origin
	Root   string // for the record
	Proof  Proof

	suspended int // how many attempts were spoilt
}

// A Proof that is not empty makes its job certify that the puzzle is infeasible. The job's record then has the
// certificate, or is disproved.
type Proof struct {
	Dir    string // the certificate goes into a folder under it
	Stored bool   // a certificate is there already, and is to be checked first
}

// IsProof reports whether the job is to certify its puzzle, and not to solve it.
func (j Job) IsProof() bool { return j.Proof.Dir != "" }

// NewJob returns the job of solving an entry.
func NewJob(entry format.Entry, s *Solver) Job {
	job := Job{Name: entry.Name, Puzzle: entry.Puzzle, Solver: s}
	if entry.Puzzle != nil {
		job.ID = entry.Puzzle.ID()
	}
	return job
}

func (j Job) kind() string {
	if j.Puzzle == nil {
		return ""
	}
	return j.Puzzle.Kind()
}

func (j Job) forKind() forKind { return j.Solver.forKind(j.kind()) }

func (j Job) options() solver.Options {
	options := j.forKind().options
	options.TimeLimit, options.WorkLimit = j.Limit(), cmp.Or(j.WorkLimit, options.WorkLimit)
	return options
}

// Limit returns the time limit that the job runs under.
func (j Job) Limit() time.Duration { return cmp.Or(j.TimeLimit, j.forKind().options.TimeLimit) }

// Possible reports whether the solver can be given the puzzle at all.
func (j Job) Possible() bool {
	switch p := j.Solver.Program; {
	case p.Command == nil || j.Puzzle == nil:
		return true
	case !j.Solver.Takes(j.kind()):
		return false
	case p.GetsModel():
		return true
	}
	_, err := programInput(j.Puzzle)
	return err == nil
}

// LeftOut says why the job is not possible, in words that hold for all puzzles like it.
func (j Job) LeftOut() string {
	what := j.kind()
	if j.Solver.Takes(j.kind()) {
		what += " that its protocol's text cannot hold"
	}
	return fmt.Sprintf("%s takes no %s, so those puzzles are left out", j.Solver.Program.Name, what)
}

// Key returns the key that the job's record will have.
func (j Job) Key() record.Key { return j.Solver.Key(j.Name, j.ID, j.kind()) }

// Record returns the job's record, without an outcome yet.
func (j Job) Record() record.Record {
	r := j.forKind().blank
	r.Name, r.ID, r.Stats, r.Run.Root = j.Name, j.ID, map[string]any{}, j.Root
	if j.Puzzle != nil {
		r.Kind, r.Size = j.Puzzle.Kind(), j.Puzzle.Size()
	}
	j.Origin.Fill(&r)
	return r
}

// A Result is a job's record as a line of JSON. It repeats the status and the seconds, so that most callers need not
// parse the line.
type Result struct {
	Line    []byte
	Status  string
	Seconds float64
	// Stands means that the stored certificate checks, and there is no record.
	Stands bool
}

// ResultOf returns the result that a record stands for.
func ResultOf(r record.Record) Result {
	return Result{Line: record.Line(r), Status: r.Status, Seconds: r.Seconds}
}
