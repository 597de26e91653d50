package compare

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync/atomic"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/internal/sys/progress"
	"pipscp/internal/task/certify"
)

// A Certifier proves each puzzle that some solver calls infeasible, once, when the timed runs are over.
// A result file only grows, so each such record gets a successor that differs in its certificate alone.
type Certifier struct {
	prover *worker.Solver
	retry  bool
	claims map[string]*claim // by ID
	order  []*claim
}

// A claim is what a result file says on whether one puzzle is impossible.
type claim struct {
	job         worker.Job
	records     []record.Record     // the infeasible ones that no later record has replaced
	certificate *record.Certificate // of the latest attempt
	solvable    bool
}

// Proofs counts puzzles by how their proof ended, in this run or an earlier one.
type Proofs struct{ Certified, Uncertified int }

// NewCertifier returns one that proves into folders under dir, within the limits of the settings.
// With retry, it checks the stored certificates and takes the failed proofs again.
func NewCertifier(dir string, settings config.Settings, retry bool) *Certifier {
	prover := worker.NewSolver(worker.Spec{Certify: dir}, settings)
	return &Certifier{prover: prover, retry: retry, claims: map[string]*claim{}}
}

// Add notes a puzzle of the comparison. Copies share one proof.
func (c *Certifier) Add(job worker.Job) {
	if c.claims[job.ID] != nil {
		return
	}
	job.Solver, job.Tag = c.prover, len(c.order)
	c.claims[job.ID] = &claim{job: job}
	c.order = append(c.order, c.claims[job.ID])
}

// Run brings the result file up to date. It holds the file's lock, so no timed run of the study can start meanwhile.
func (c *Certifier) Run(ctx context.Context, path string, jobs int, log io.Writer) (proofs Proofs, err error) {
	file, err := record.Append(ctx, path, false, c.recall)
	if err != nil {
		return proofs, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var toProve []worker.Job
	for _, claim := range c.order {
		if len(claim.records) == 0 || claim.solvable {
			continue
		}
		if job, wanted := c.proofOf(claim); wanted {
			toProve = append(toProve, job)
		} else if err := claim.settle(file, &proofs); err != nil {
			return proofs, err
		}
	}
	var done atomic.Int64
	_, stopProgress := progress.Show(log, func() (float64, string) {
		n := done.Load()
		return float64(n) / float64(max(1, len(toProve))), fmt.Sprintf("%d of %d proofs", n, len(toProve))
	})
	defer stopProgress()
	pool := worker.NewPool(jobs)
	defer pool.Close()
	err = pool.Run(ctx, slices.Values(toProve), func(job worker.Job, result worker.Result) error {
		done.Add(1)
		claim := c.order[job.Tag]
		if !result.Stands {
			proved, err := record.Parse(result.Line)
			if err != nil {
				return err
			}
			claim.certificate, claim.solvable = proved.Certificate, proved.Status != record.Infeasible
		}
		return claim.settle(file, &proofs)
	})
	return proofs, err
}

func (c *Certifier) recall(r *record.Record) {
	claim := c.claims[r.ID]
	if claim == nil {
		return
	}
	key, identity := record.KeyOf(r.Name, r.ID, ""), r.Identity()
	claim.records = slices.DeleteFunc(claim.records, func(old record.Record) bool {
		return record.KeyOf(old.Name, old.ID, "") == key && old.Identity().Matches(identity)
	})
	claim.solvable = claim.solvable || r.Status == record.Solved
	if r.Status == record.Infeasible {
		claim.records = append(claim.records, *r)
	}
	if r.Certificate != nil {
		claim.certificate = r.Certificate
	}
}

// proofOf returns the job that proves a claim, or checks its stored proof, and whether that is needed.
func (c *Certifier) proofOf(claim *claim) (job worker.Job, wanted bool) {
	job, dir, old := claim.job, c.prover.Certify, claim.certificate
	failed := old != nil && !old.Checked
	stored := old != nil && old.Path == filepath.Join(dir, job.ID) && certify.Exists(dir, job.ID)
	r := claim.records[0]
	r.Certificate = nil
	if stored {
		r.Certificate = old
	}
	job.Refuted = record.Line(r)
	return job, c.retry || !stored && !failed
}

// settle writes the outcome of the proof for each record that lacks it.
func (c *claim) settle(file *record.File, proofs *Proofs) error {
	for _, r := range c.records {
		switch {
		case c.solvable:
			r.Disprove()
		case r.Certificate != nil && *r.Certificate == *c.certificate:
			continue
		default:
			r.Certificate = c.certificate
		}
		if err := file.Add(record.Line(r)); err != nil {
			return err
		}
	}
	switch {
	case c.solvable:
	case c.certificate.Checked:
		proofs.Certified++
	default:
		proofs.Uncertified++
	}
	return nil
}
