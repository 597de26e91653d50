// Package audit checks a result file: each record against its puzzle, each solution and each certificate.
//
// The records, and the puzzles of the files that they name, are sorted on disk by ID. So each file is read once,
// and only the records of the puzzles in hand are in memory.
package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/progress"
	"pipscp/puzzle/format"
)

// ErrNoResults means that the file is no result file at all.
var ErrNoResults = errors.New("no record of pipscp can be read from it")

// An Audit is the check of one result file.
type Audit struct {
	Path string
	From string // the format of the puzzle files, if it is not to be found from their content
	Jobs int
	// Log gets progress.
	Log io.Writer
	// Fault is told each fault at the end, in the order of the records.
	Fault func(text string) error
}

// A Summary counts each record once.
type Summary struct {
	Verified, NoEvidence     int
	Failed, Missing, Changed int
	NoAnswer, Superseded     int
	// KnownWrong counts the answers that were already rejected when they were recorded.
	KnownWrong int
	// Torn means that a half-written line was left out.
	Torn bool
}

// Faults is the number of records that do not stand.
func (s Summary) Faults() int { return s.Failed + s.Missing + s.Changed }

func (s Summary) String() string {
	text := fmt.Sprintf("%d verified, %d without evidence, %d failed, %d missing, %d changed",
		s.Verified, s.NoEvidence, s.Failed, s.Missing, s.Changed)
	if s.NoAnswer > 0 {
		text += fmt.Sprintf("; %d without an answer", s.NoAnswer)
	}
	if s.KnownWrong > 0 {
		text += fmt.Sprintf("; %d recorded as wrong", s.KnownWrong)
	}
	if s.Superseded > 0 {
		text += fmt.Sprintf("; %d superseded", s.Superseded)
	}
	return text
}

// An item is a line of the sort by ID: a place of a puzzle, or a record of it.
type item struct {
	Place  *place          `json:",omitempty"`
	Record json.RawMessage `json:",omitempty"`
	Number int             `json:",omitempty"` // of the record, from 1
}

type run struct {
	Audit
	locator
	files, items sorter
	total, done  atomic.Int64

	mu      sync.Mutex // guards the rest
	summary Summary
	faults  sorter
}

// Run checks the file. A fault in a record is no error.
func (a Audit) Run(ctx context.Context) (Summary, error) {
	folders, err := newLocator(a.Path)
	if err != nil {
		return Summary{}, err
	}
	r := &run{Audit: a, locator: folders}
	defer r.files.close()
	defer r.items.close()
	defer r.faults.close()
	_, stopProgress := progress.Show(a.Log, r.progress)
	if err = r.readRecords(); err == nil {
		r.readPuzzles()
		r.judgeAll(ctx)
	}
	stopProgress()
	if err := cmp.Or(err, ctx.Err(), r.sortError()); err != nil {
		return Summary{}, err
	}
	for line := range r.faults.sorted {
		_, quoted, _ := strings.Cut(line, " ")
		if err := a.Fault(unquote(quoted)); err != nil {
			return Summary{}, err
		}
	}
	return r.summary, r.sortError()
}

func (r *run) sortError() error {
	if err := cmp.Or(r.files.err, r.items.err, r.faults.err); err != nil {
		return fmt.Errorf("cannot sort the records: %w; set TMPDIR to a folder with room", err)
	}
	return nil
}

func unquote(line string) string {
	text, _ := strconv.Unquote(strings.TrimSpace(line)) // %q made it
	return text
}

func (r *run) progress() (share float64, words string) {
	done, total := r.done.Load(), r.total.Load()
	return float64(done) / float64(max(total, 1)), fmt.Sprintf("%d of %d records checked", done, total)
}

func (r *run) addItem(id string, it item) {
	r.items.add(fmt.Sprintf("%x %012d %s", id, it.Number, record.Line(it)))
}

func (r *run) readRecords() (err error) {
	r.summary.Torn, err = record.ReadFile(r.Path, func(rec *record.Record) {
		number := int(r.total.Add(1))
		if rec.ID == "" && !rec.Decided() { // its puzzle could not be read
			r.settle(number, rec, verdict{count: &r.summary.NoAnswer})
			return
		}
		if !isStream(rec.Name) {
			files, _ := r.puzzleFiles(rec.Name)
			for _, file := range files {
				r.files.add(fmt.Sprintf("%q\n", file))
			}
		}
		rec.Stats, rec.Parameters = nil, nil
		r.addItem(rec.ID, item{Record: record.Line(rec), Number: number})
	})
	if r.total.Load() == 0 && (err == nil || !record.HoldsResults(r.Path)) {
		return errors.Join(ErrNoResults, err)
	}
	return err
}

func (r *run) readPuzzles() {
	for line := range r.files.sorted {
		file := unquote(line)
		for entry := range format.ReadFile(file, r.From) {
			if p := entry.Puzzle; p != nil && entry.Err == nil {
				r.addItem(p.ID(), item{Place: &place{
					File: file, Pick: strings.TrimPrefix(entry.Name, file), Number: entry.Number,
					Text: format.AnyText(p, format.Usual(p.Kind())),
				}})
			}
		}
	}
}

// judgeAll hands the items of each puzzle to one of the jobs.
func (r *run) judgeAll(ctx context.Context) {
	groups := make(chan []string)
	var jobs sync.WaitGroup
	for range max(r.Jobs, 1) {
		jobs.Go(func() {
			for group := range groups {
				r.judge(ctx, group)
			}
		})
	}
	var group []string
	var last string
	for line := range r.items.sorted {
		fields := strings.SplitN(line, " ", 3)
		if fields[0] != last {
			groups <- group
			group, last = nil, fields[0]
		}
		group = append(group, fields[2])
	}
	groups <- group
	close(groups)
	jobs.Wait()
}

// A verdict is the figure of the summary that a record adds to, and its fault if it has one.
type verdict struct {
	count *int
	fault string
}

func (r *run) settle(number int, rec *record.Record, v verdict) {
	r.done.Add(1)
	r.mu.Lock()
	defer r.mu.Unlock()
	*v.count++
	if v.fault != "" {
		text := fmt.Sprintf("%s (record %d, by %s): %s", rec.Name, number, rec.Solver, v.fault)
		r.faults.add(fmt.Sprintf("%012d %q\n", number, strings.ReplaceAll(text, "\n", "; ")))
	}
}
