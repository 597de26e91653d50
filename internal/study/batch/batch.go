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
	"pipscp/internal/task/certify"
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
	// OneLimit takes a puzzle again if its record would be otherwise under the present limits on time and work.
	OneLimit bool
	// Met, if set, is told the name and ID of each puzzle in the input, whichever shard it is in.
	Met func(name, id string)
	// Taken, if set, is told each puzzle of the shard, as a job without a solver.
	Taken func(worker.Job)
	// Log gets progress and notices.
	Log io.Writer
}

// An outcome is what is kept in memory of each record, so it is small.
type outcome struct {
	time, work       use
	status           status
	tried, certified bool // whether a certificate was asked for, and made
	met              bool // this run has come to its job
}

// A use is how much of something a run took, and its limit on that, or 0.
type use struct{ taken, limit float32 }

// changesUnder reports whether a run might end otherwise under another limit.
func (u use) changesUnder(limit float64, undecided bool) bool {
	return u.limit != float32(limit) && (undecided || limit > 0 && u.taken > float32(limit))
}

// A run is a batch under way.
type run struct {
	Batch
	start time.Time

	mu       sync.Mutex // guards the rest, between the reader, the workers and the progress bar
	file     *record.File
	outcomes map[record.Key]outcome
	refuted  map[record.Key][]byte // the earlier infeasible records, if certificates are wanted
	summary  Summary
	jobsRead int
	allRead  bool
	ended    bool
	err      error // of the reader
}

// Run returns the summary of all that is recorded for this batch, also if it was stopped.
func (b Batch) Run(ctx context.Context) (Summary, error) {
	if b.Input.Without(b.Output) {
		return Summary{}, fmt.Errorf("%s is both an input and the output; name another file with -o", b.Output)
	}
	r := &run{Batch: b, outcomes: map[record.Key]outcome{}, refuted: map[record.Key][]byte{}}
	var err error
	r.file, err = record.Append(ctx, b.Output, b.CSV, r.recall)
	if err != nil {
		return Summary{}, err
	}
	for _, notice := range r.file.Notices {
		r.say(notice)
	}
	r.start = time.Now()
	var stopProgress func()
	r.Log, stopProgress = progress.Show(b.Log, r.progress)
	pool := worker.NewPool(b.Jobs)
	err = pool.Run(ctx, r.jobs, func(job worker.Job, result worker.Result) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.add(job, result)
	})
	pool.Close()
	r.mu.Lock()
	r.ended, r.summary.Elapsed = true, time.Since(r.start)
	r.mu.Unlock()
	stopProgress()
	closed := r.file.Close()
	if errors.Is(closed, record.ErrChanged) {
		return Summary{}, closed // the counts are not those of the file
	}
	return r.summary, errors.Join(cmp.Or(r.err, err), closed)
}

func (r *run) say(text string) { fmt.Fprintln(r.Log, "pipscp: "+display.Printable(text)) }

// recall notes an earlier record under the key of the job that it answers, if it is by one of the solvers.
func (r *run) recall(old *record.Record) {
	identity := old.Identity()
	i := slices.IndexFunc(r.Solvers, func(s *worker.Solver) bool { return s.Identity(old.Kind).Matches(identity) })
	if i < 0 {
		return
	}
	key := record.KeyOf(old.Name, old.ID, r.Solvers[i].Identity(old.Kind).String())
	delete(r.refuted, key)
	if old.Status == record.Infeasible && r.Solvers[0].Certify != "" {
		r.refuted[key] = record.Line(old)
	}
	r.outcomes[key] = outcome{
		time:   use{float32(old.Seconds), float32(old.Run.TimeLimit)},
		work:   use{float32(old.WorkDone()), float32(old.Run.WorkLimit)},
		status: statusOf(old.Status, old.ID),
		tried:  old.Certificate != nil, certified: old.Certificate != nil && old.Certificate.Checked,
	}
}

// jobs yields what is still to do. The solvers take turns to go first, so that none always
// finds the processor's caches warm.
func (r *run) jobs(yield func(worker.Job) bool) {
	turn, doubts := 0, map[string]bool{}
	var origins origin.Index
	for entry := range r.Input.Entries {
		if entry.Notice != "" {
			r.say(entry.Name + ": " + entry.Notice)
			continue
		}
		job := worker.NewJob(entry, nil)
		if r.Met != nil && entry.Puzzle != nil {
			r.Met(job.Name, job.ID)
		}
		if !r.Shard.holds(job.Name, job.ID) {
			continue
		}
		if r.Taken != nil && entry.Puzzle != nil {
			r.Taken(job)
		}
		job.Origin = origins.Of(job.Name, job.ID)
		if entry.Doubt != "" && !doubts[entry.Doubt] {
			doubts[entry.Doubt] = true
			r.say(entry.Name + ", and any later puzzle like it: " + entry.Doubt)
		}
		for i := range r.Solvers {
			job.Solver = r.Solvers[(i+turn)%len(r.Solvers)]
			if !job.Possible() {
				continue
			}
			wanted, goOn := r.meet(&job, entry)
			if !goOn || wanted && !yield(job) {
				return
			}
		}
		turn++
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.allRead = true
}

// meet reports whether a job is for the workers. It accounts for those that are not, and gives
// a job that lacks only its certificate the earlier verdict.
func (r *run) meet(job *worker.Job, entry format.Entry) (wanted, goOn bool) {
	key := job.Key()
	if entry.Err != nil && job.Solver == r.Solvers[0] {
		r.say(entry.Err.Error())
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	old, known := r.outcomes[key]
	if r.ended || old.met {
		return false, !r.ended
	}
	r.outcomes[key], r.jobsRead = outcome{met: true}, r.jobsRead+1
	job.Refuted = r.refuted[key]
	delete(r.refuted, key)
	switch {
	case known && !r.wantsAgain(*job, old):
		r.summary.add(job.Name, old.status, float64(old.time.taken))
		r.summary.Earlier++
		if old.tried && !old.certified && job.Solver.Certify != "" {
			r.summary.Uncertified++
		}
	case entry.Err != nil:
		fault := job.Record()
		fault.Fail(entry.Err)
		r.err = r.add(*job, worker.ResultOf(fault))
	default:
		return true, true
	}
	return false, r.err == nil
}

func (r *run) wantsAgain(job worker.Job, old outcome) bool {
	undecided := old.status == unknown
	changes := old.time.changesUnder(job.Limit().Seconds(), undecided) || old.work.changesUnder(job.MostWork(), undecided)
	switch {
	case r.OneLimit && changes:
		return true
	case old.status == infeasible && job.Solver.Certify != "" && old.certified:
		return r.Retry || !certify.Exists(job.Solver.Certify, job.ID)
	case old.status == infeasible && job.Solver.Certify != "":
		return !old.tried || r.Retry
	case old.status == infeasible:
		return r.Retry && job.Solver.Program.Command != nil // it was only the program's word
	}
	return r.Retry && old.status != solved
}

func (r *run) add(job worker.Job, result worker.Result) error {
	if result.Stands {
		r.summary.Earlier++
	} else if err := r.file.Add(result.Line); err != nil {
		return err
	}
	r.summary.add(job.Name, statusOf(result.Status, job.ID), result.Seconds)
	if result.Uncertified {
		r.summary.Uncertified++
	}
	return nil
}

// progress estimates the total from the share of the input that was read, until all of it is.
func (r *run) progress() (share float64, words string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	done, total, about := len(r.summary.seconds), float64(r.jobsRead), ""
	rate := float64(done-r.summary.Earlier) / time.Since(r.start).Seconds()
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
