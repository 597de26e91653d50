// Package batch runs solvers over many puzzles into a result file, and goes on where an earlier run stopped.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/internal/sys/display"
	"pipscp/internal/sys/progress"
	"pipscp/puzzle/format"
)

// A Batch has every solver solve every puzzle of its shard.
type Batch struct {
	Input   *Input
	Shard   Shard
	Solvers []*worker.Solver
	Jobs    int
	Output  string
	CSV     bool
	// Retry takes the undecided and failed puzzles again, and checks the stored certificates.
	Retry bool
	// Certify is a folder for the certificates of infeasible puzzles, if any are wanted.
	Certify string
	// ProveLast has the proofs wait until no run is being timed.
	ProveLast bool
	// Met, if set, is told the key of each puzzle in the input, whichever shard it is in.
	Met func(puzzle record.Key)
	// Log gets progress and notices.
	Log io.Writer
}

// A run is a batch under way.
type run struct {
	Batch
	start time.Time
	root  string
	said  map[string]bool // only the reader uses it

	mu       sync.Mutex // guards the rest, between the reader, the workers and the progress bar
	file     *record.File
	outcomes map[record.Key]outcome
	proofs   proofs
	lastJobs []worker.Job
	summary  Summary
	jobsRead int
	allRead  bool
	ended    bool
	err      error // the first error of the reader
}

// Run solves what the result file still lacks. Even if it is stopped, it returns the summary of all records of this
// batch.
func (b Batch) Run(ctx context.Context) (Summary, error) {
	if b.Input.without(b.Output) {
		return Summary{}, fmt.Errorf("%s is both an input and the output; name another file with -o", b.Output)
	}
	r := &run{
		Batch: b, outcomes: map[record.Key]outcome{}, said: map[string]bool{},
		proofs: proofs{dir: b.Certify, earlier: map[record.Key][]byte{}, claims: map[string]*claim{}},
	}
	var err error
	r.file, err = record.Append(ctx, b.Output, b.CSV, r.recall)
	if err != nil {
		return Summary{}, err
	}
	for _, notice := range r.file.Notices {
		r.say(notice)
	}
	r.start, r.root = time.Now(), r.file.Root()
	var stopProgress func()
	r.Log, stopProgress = progress.Show(b.Log, r.progress)
	pool := worker.NewPool(b.Jobs)
	err = pool.Run(ctx, r.jobs, r.finished)
	if err == nil && r.err == nil {
		err = pool.Run(ctx, slices.Values(r.lastJobs), r.finished)
	}
	pool.Close()
	r.end()
	stopProgress()
	closed := r.file.Close()
	if errors.Is(closed, record.ErrChanged) {
		return Summary{}, closed // the counts are not those of the file
	}
	return r.summary, errors.Join(cmp.Or(r.err, err), closed)
}

// end stops the reader, and records the answers whose proofs were cut short.
func (r *run) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended, r.summary.Elapsed = true, time.Since(r.start)
	for _, c := range r.proofs.claims {
		r.err = cmp.Or(r.err, r.settle(c))
	}
}

func (r *run) say(text string) { fmt.Fprintln(r.Log, "pipscp: "+display.Printable(text)) }

// jobs yields what is still to do. The solvers take turns to go first, so that none always
// finds the processor's caches warm.
func (r *run) jobs(yield func(worker.Job) bool) {
	turn := 0
	var origins origin.Index
	for entry := range r.Input.Entries {
		if entry.Notice != "" {
			r.say(entry.Name + ": " + entry.Notice)
			continue
		}
		job := worker.NewJob(entry, nil)
		if r.Met != nil && entry.Puzzle != nil {
			r.Met((&record.Record{Name: job.Name, ID: job.ID}).PuzzleKey())
		}
		if !r.Shard.holds(job.Name, job.ID) {
			continue
		}
		job.Origin, job.Root = origins.Of(job.Name, job.ID), r.root
		for i := range r.Solvers {
			job.Solver = r.Solvers[(i+turn)%len(r.Solvers)]
			if !job.Possible() {
				r.sayOnce(job.LeftOut())
				continue
			}
			next, goOn := r.meet(job, entry)
			if !goOn || len(next) > 0 && !yield(next[0]) {
				return
			}
		}
		turn++
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.allRead = true
}

// meet returns what the workers must do for a run, if anything: solve its puzzle, or prove an earlier answer.
func (r *run) meet(job worker.Job, entry format.Entry) (next []worker.Job, goOn bool) {
	key := job.Key()
	if entry.Err != nil && job.Solver == r.Solvers[0] {
		r.say(entry.Err.Error())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	old, refuted := r.outcomes[key], r.proofs.earlier[key]
	if r.ended || old.met {
		return nil, !r.ended
	}
	r.outcomes[key] = outcome{met: true}
	delete(r.proofs.earlier, key)
	r.jobsRead++
	reused := old.cause == serves && !r.retries(job, old)
	switch {
	case reused && refuted != nil:
		r.summary.Earlier++
		earlier, _ := record.Parse(refuted) // record.Line made it
		earlier.Name = job.Name             // which CSV may spell otherwise
		next, r.err = r.await(job, refutation{earlier, true})
	case reused:
		r.summary.Earlier++
		r.summary.add(job.Name, old.status, float64(old.seconds))
	case entry.Err != nil:
		fault := job.Record()
		fault.Fail(entry.Err)
		next, r.err = r.add(job, worker.ResultOf(fault))
	default:
		if why := causes[old.cause]; why != "" {
			r.sayOnce(fmt.Sprintf("%s solves anew what %s has records of, since %s", job.Record().Solver, r.Output, why))
		}
		next = []worker.Job{job}
	}
	return next, r.err == nil
}

func (r *run) sayOnce(text string) {
	if !r.said[text] {
		r.said[text] = true
		r.say(text)
	}
}

func (r *run) finished(job worker.Job, result worker.Result) (next []worker.Job, _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if job.IsProof() {
		return nil, r.proved(job, result)
	}
	if err := job.Solver.CheckSources(); err != nil {
		return nil, err
	}
	return r.add(job, result)
}

// add records a run. If the run is infeasible and is to be proved at once, its record waits for the proof, so that the
// run has only one.
func (r *run) add(job worker.Job, result worker.Result) (next []worker.Job, _ error) {
	toProve := r.Certify != "" && result.Status == record.Infeasible
	if !toProve || r.ProveLast {
		if err := r.file.Add(result.Line); err != nil {
			return nil, err
		}
	}
	if !toProve {
		r.summary.add(job.Name, statusOf(result.Status, job.ID), result.Seconds)
		return nil, nil
	}
	refuted, err := record.Parse(result.Line)
	if err != nil {
		return nil, err
	}
	return r.await(job, refutation{refuted, r.ProveLast})
}

// progress estimates the total from the share of the input that was read, until all of it is.
func (r *run) progress() (share float64, words string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	done, total, about := len(r.summary.seconds), float64(r.jobsRead), ""
	rate := float64(max(0, done-r.summary.Earlier)) / time.Since(r.start).Seconds()
	if !r.allRead && r.Input.share() == 0 || total == 0 {
		return 0, fmt.Sprintf("%d done, %.1f a second", done, rate)
	}
	if !r.allRead {
		total, about = total/r.Input.share(), "about "
	}
	words = fmt.Sprintf("%d of %s%.0f, %.1f a second", done, about, total, rate)
	if rate > 0 {
		words += fmt.Sprintf(", %v left", time.Duration((total-float64(done))/rate)*time.Second)
	}
	return float64(done) / total, words
}
