// Package record is the result of one puzzle as it is stored: a JSON object on one line.
package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"pipscp/internal/store/config"
	"pipscp/puzzle"
	"pipscp/solver"
)

// Schema is the version of the records that this release writes.
const Schema = 1

// The statuses of a record.
const (
	Solved     = string(solver.Solved)
	Infeasible = string(solver.Infeasible)
	Unknown    = string(solver.Unknown)
	Error      = "error"
)

// Statuses lists them all.
var Statuses = []string{Solved, Infeasible, Unknown, Error}

// A Record stands alone: it says what was solved, how, where and with what outcome.
// docs/records.md describes each key.
type Record struct {
	Schema      int             `json:"schema"`
	Name        string          `json:"name"`
	ID          string          `json:"id"`
	Kind        string          `json:"kind"`
	Size        int             `json:"size,omitempty"`
	Parameters  map[string]any  `json:"parameters,omitempty"` // the flags that generated the puzzle
	Known       string          `json:"known,omitempty"`      // its status, if generating it showed that
	Status      string          `json:"status"`
	Reason      string          `json:"reason,omitempty"`
	Limit       string          `json:"limit,omitempty"` // ByTime or ByWork, if that left it unknown
	Solution    json.RawMessage `json:"solution,omitempty"`
	Count       *big.Int        `json:"count,omitempty"`
	Complete    *bool           `json:"complete,omitempty"`
	By          string          `json:"by,omitempty"`
	Differences [][2]int        `json:"differences,omitempty"`
	Wrong       bool            `json:"wrong,omitempty"`
	Puzzle      string          `json:"puzzle,omitempty"`
	Certificate *Certificate    `json:"certificate,omitempty"`
	Seconds     float64         `json:"seconds"`
	CPUSeconds  float64         `json:"cpu_seconds,omitempty"`
	Solver      string          `json:"solver"`
	Stats       map[string]any  `json:"stats"`
	Run         Run             `json:"run"`

	// ReportedSeconds is what a program says of its own time, which need not be true.
	ReportedSeconds *float64 `json:"reported_seconds,omitempty"`
}

// A Certificate notes the proof of an infeasible puzzle.
type Certificate struct {
	Checked bool    `json:"checked"`
	Path    string  `json:"path,omitempty"`   // the proof's folder, if it was checked
	Reason  string  `json:"reason,omitempty"` // why there is no checked proof
	Seconds float64 `json:"seconds"`
	// TimeLimit is the limit that the proof had, if more time might help.
	TimeLimit float64 `json:"time_limit,omitempty"`
	// Suspended means that the seconds include a time for which the process was stopped.
	Suspended bool `json:"suspended,omitempty"`
}

// A Run is what is needed to get a result again.
type Run struct {
	Pipscp  string `json:"pipscp"`
	ORTools string `json:"ortools"`
	// Fingerprint is a hash of all that decides what ran, but the seed and the limits. It is empty up to release 1.2.0.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Root is where the record's relative paths start, as seen from the folder of the result file.
	Root      string         `json:"root,omitempty"`
	CPU       string         `json:"cpu"`
	Seed      int32          `json:"seed"`
	TimeLimit float64        `json:"time_limit"`           // in seconds; 0 for none
	WorkLimit float64        `json:"work_limit,omitempty"` // in seconds of deterministic work; 0 for none
	StartUp   float64        `json:"startup_seconds,omitempty"`
	Settings  map[string]any `json:"settings"` // the settings that differ from the defaults
	// Place is that of the solver in the command of a comparison, from 1. The order of the records does not show it.
	Place int `json:"place,omitempty"`
	// NamedDefaults has the settings that were named at their default value, and so hold in every stage.
	NamedDefaults map[string]any `json:"named_defaults,omitzero"`
	// Held stands for NamedDefaults in the records of release 1.1.0.
	Held map[string]any `json:"held,omitempty"`
	// Overruled lists the keys of settings that were asked for and gave way.
	Overruled []string `json:"overruled,omitempty"`
}

// New returns the record of a puzzle that has no outcome yet. The puzzle is nil if it could not be read.
func New(name string, p puzzle.Puzzle, solverName string, run Run) Record {
	r := Record{Schema: Schema, Name: name, Solver: solverName, Stats: map[string]any{}, Run: run}
	if p != nil {
		r.ID, r.Kind, r.Size = p.ID(), p.Kind(), p.Size()
	}
	return r
}

// SetResult fills in what solving gave.
func (r *Record) SetResult(result solver.Result, err error) {
	r.Status, r.Reason, r.Seconds = string(result.Status), result.Reason, result.Elapsed.Seconds()
	r.Limit = string(result.Limit)
	if err != nil {
		r.Fail(err)
	}
	if result.Solution != nil {
		r.Solution, _ = json.Marshal(result.Solution) // numbers and strings always marshal
	}
	for name, value := range result.Stats {
		r.Stats[name] = value
	}
	if r.Solver == string(solver.Portfolio) && r.Decided() && result.Engine != "" {
		r.Stats["winner"] = result.Engine
	}
	if result.ORTools != "" {
		r.Run.ORTools = result.ORTools
	}
}

// SetTally fills in what counting gave.
func (r *Record) SetTally(tally solver.Tally, by string, err error) {
	r.SetResult(tally.Result, err)
	if err == nil {
		r.Count, r.Complete, r.By = tally.Count, &tally.Complete, by
	}
}

// Fail makes r the record of an error.
func (r *Record) Fail(err error) {
	r.Status, r.Reason, r.Limit = Error, err.Error(), ""
	r.Wrong = errors.Is(err, solver.ErrWrongSolution)
}

// Decided reports whether r says for certain whether there is a solution.
func (r *Record) Decided() bool { return r.Status == Solved || r.Status == Infeasible }

// IsProgram reports whether r is by somebody's program, and not by one of our engines.
func (r *Record) IsProgram() bool { return r.Run.Settings["command"] != nil }

// IsExtended reports whether r is about a model with an extension, which may have fewer solutions than the puzzle.
func (r *Record) IsExtended() bool {
	name := r.Run.Settings["extension"]
	return name != nil && name != config.NoExtension
}

// TimedOut returns the reason for a run that its time limit ended, in the words that the solver uses.
func TimedOut(limit time.Duration) string {
	return fmt.Sprintf("the time limit of %v was reached", limit)
}

// OutOfTime returns the result of a run that its time limit ended.
func OutOfTime(limit, elapsed time.Duration) solver.Result {
	return solver.Result{Status: solver.Unknown, Reason: TimedOut(limit), Limit: solver.TimeLimit, Elapsed: elapsed}
}

// Line returns a record, or a struct that embeds one, as JSON with a line end.
func Line(r any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		panic(err) // records hold only finite numbers, text and lists of those
	}
	return line.Bytes()
}

// JSON is Line without the line end, for a value that stands within other text.
func JSON(value any) string { return strings.TrimSpace(string(Line(value))) }

const disproof = "it says infeasible, but the prover found a solution"

// Disprove makes an infeasible record a wrong answer, since the prover has solved its puzzle.
func (r *Record) Disprove() {
	r.Status, r.Reason, r.Wrong, r.Certificate = Error, disproof, true, nil
}

// Disproved reports whether [Record.Disprove] made r, so that its puzzle has a solution.
func (r *Record) Disproved() bool { return r.Wrong && r.Reason == disproof }
