// Package audit checks a result file: each record against its puzzle, each solution and each certificate.
//
// It first gathers the evidence of all the records, and only then judges each. So their order does not matter.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/progress"
	"pipscp/puzzle"
)

// ErrNoResults means that the file is no result file at all.
var ErrNoResults = errors.New("no record of pipscp can be read from it")

// An Audit is the check of one result file.
type Audit struct {
	Path string
	Root string // where the records' paths start, or empty to go by the records
	From string // the format of the puzzle files, if it is not to be found from their content
	Jobs int
	Log  io.Writer // gets progress
}

// A Verdict is what becomes of a record.
type Verdict string

// The verdicts, in the words of the summary.
const (
	Verified   Verdict = "verified"
	NoEvidence Verdict = "without evidence"
	Failed     Verdict = "failed"
	Missing    Verdict = "missing"
	Changed    Verdict = "changed"
	NoAnswer   Verdict = "without an answer"
	KnownWrong Verdict = "recorded as wrong"
	Superseded Verdict = "superseded"
)

// A Summary is the outcome of an audit.
type Summary struct {
	Counts map[Verdict]int // how many records got each verdict
	Faults []string        // in the order of the records
	Looked []string        // the folders from which paths were followed
	Torn   bool            // whether a line is half written
}

func (s Summary) String() string {
	var always []string
	for _, v := range []Verdict{Verified, NoEvidence, Failed, Missing, Changed} {
		always = append(always, fmt.Sprint(s.Counts[v], " ", v))
	}
	text := strings.Join(always, ", ")
	for _, v := range []Verdict{NoAnswer, KnownWrong, Superseded} {
		if s.Counts[v] > 0 {
			text += fmt.Sprint("; ", s.Counts[v], " ", v)
		}
	}
	return text
}

// A claim is a record, and what was found out about it.
type claim struct {
	record.Record
	superseded  bool
	extended    bool
	pick        string // what follows the file in its name
	certificate string // the path of its folder, if it names one

	grid      string // what its solution shows on the cells, if that is valid
	certified bool   // whether its certificate was accepted

	fault Verdict // empty if it has none
	cause string
}

// blame keeps the first fault of a record.
func (c *claim) blame(fault Verdict, cause string, args ...any) {
	if c.fault == "" {
		c.fault, c.cause = fault, strings.ReplaceAll(fmt.Sprintf(cause, args...), "\n", "; ")
	}
}

// Run checks the file. A fault in a record is no error.
func (a Audit) Run(ctx context.Context) (Summary, error) {
	claims, torn, err := read(a.Path)
	if err != nil {
		return Summary{}, err
	}
	paths, err := newLocator(a.Path, a.Root, claims)
	if err != nil {
		return Summary{}, err
	}
	var done atomic.Int64
	_, stopProgress := progress.Show(a.Log, func() (float64, string) {
		return float64(done.Load()) / float64(len(claims)), fmt.Sprintf("%d of %d records checked", done.Load(), len(claims))
	})
	var replays sync.Map
	var jobs errgroup.Group
	jobs.SetLimit(max(a.Jobs, 1))
	withPuzzles(claims, paths, a.From, func(c *claim, p puzzle.Puzzle) {
		jobs.Go(func() error {
			c.examineSolution(p)
			c.examineCertificate(ctx, p, &replays)
			done.Add(1)
			return ctx.Err()
		})
	})
	err = jobs.Wait()
	stopProgress()

	s := Summary{Counts: map[Verdict]int{}, Looked: slices.Sorted(maps.Keys(paths.used)), Torn: torn}
	known := gather(claims)
	for i, c := range claims {
		s.Counts[known[c.ID].judge(c)]++
		if c.fault != "" {
			s.Faults = append(s.Faults, fmt.Sprintf("%s (record %d, by %s): %s: %s", c.Name, i+1, c.Solver, c.fault, c.cause))
		}
	}
	return s, err
}

func read(path string) (claims []*claim, torn bool, err error) {
	last := map[record.Key]*claim{}
	torn, err = record.ReadFile(path, func(r *record.Record) {
		c, key := &claim{Record: *r, extended: r.IsExtended()}, r.Key()
		c.Stats, c.Parameters, c.Run = nil, nil, record.Run{Root: r.Run.Root} // the rest would only fill the memory
		if r.Certificate != nil {
			c.certificate = r.Certificate.Path
		}
		if earlier := last[key]; earlier != nil {
			earlier.superseded = true
		}
		last[key] = c
		claims = append(claims, c)
	})
	if len(claims) == 0 && (err == nil || !record.HoldsResults(path)) {
		err = errors.Join(ErrNoResults, err)
	}
	return claims, torn, err
}
