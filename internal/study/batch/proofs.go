package batch

import (
	"path/filepath"

	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/internal/task/certify"
)

// proofs keeps track of the certificates of a batch. A puzzle is proved once, however many runs call it infeasible.
type proofs struct {
	dir     string                // empty if none are wanted
	earlier map[record.Key][]byte // the infeasible records that serve, until their runs are met
	claims  map[string]*claim     // by the puzzle's ID
}

// A claim is the statement that one puzzle is infeasible.
type claim struct {
	// The certificate is that of the latest attempt. It is nil if there was none, or if the prover found a solution.
	certificate *record.Certificate
	taken, done bool // this batch has begun the proof, and has its outcome
	waiting     []refutation
}

// A refutation is an infeasible record that waits for the proof.
type refutation struct {
	record.Record
	stored bool // the file has it already
}

func (p *proofs) claim(id string) *claim {
	if p.claims[id] == nil {
		p.claims[id] = &claim{}
	}
	return p.claims[id]
}

func (p *proofs) certified(id string) bool {
	c := p.claims[id]
	return c != nil && c.certificate != nil && c.certificate.Checked
}

func (p *proofs) recallRun(key record.Key, old *record.Record) {
	delete(p.earlier, key)
	if p.dir == "" || old.Status != record.Infeasible {
		return
	}
	p.earlier[key] = record.Line(old)
	if old.Certificate != nil {
		p.claim(old.ID).certificate = old.Certificate
	}
}

// recallCertificate takes a checked certificate from any record, since it does not matter who asked for it.
func (p *proofs) recallCertificate(old *record.Record) {
	if old.Certificate != nil && old.Certificate.Checked && old.Certificate.Path == filepath.Join(p.dir, old.ID) {
		p.claim(old.ID).certificate = old.Certificate
	}
}

// await has a refutation wait for its puzzle's proof. It returns the job of that proof, if one is needed now.
func (r *run) await(job worker.Job, x refutation) (next []worker.Job, _ error) {
	c := r.proofs.claim(job.ID)
	c.waiting = append(c.waiting, x)
	if c.done {
		return nil, r.settle(c)
	} else if c.taken {
		return nil, nil
	}
	c.taken = true
	old, folder := c.certificate, filepath.Join(r.Certify, job.ID)
	stored := r.proofs.certified(job.ID) && old.Path == folder && certify.Exists(r.Certify, job.ID)
	failed := old != nil && old.FailsAgain(job.Limit())
	if (stored || failed) && !r.Retry {
		return nil, r.conclude(c)
	}
	job.Proof = worker.Proof{Dir: r.Certify, Stored: stored}
	if r.ProveLast {
		r.lastJobs = append(r.lastJobs, job)
		return nil, nil
	}
	return []worker.Job{job}, nil
}

// proved takes the result of a proof.
func (r *run) proved(job worker.Job, result worker.Result) error {
	c := r.proofs.claim(job.ID)
	if !result.Stands {
		outcome, err := record.Parse(result.Line)
		if err != nil {
			return err
		}
		c.certificate = outcome.Certificate
	}
	return r.conclude(c)
}

func (r *run) conclude(c *claim) error {
	c.done = true
	switch {
	case c.certificate == nil:
	case c.certificate.Checked:
		r.summary.Certified++
	default:
		r.summary.Uncertified++
	}
	return r.settle(c)
}

// settle records the refutations that wait, with the outcome of the proof if there is one. A result file only grows, so
// a record that is already stored is not changed, but followed by a new one.
func (r *run) settle(c *claim) error {
	waiting := c.waiting
	c.waiting = nil
	for _, x := range waiting {
		switch {
		case !c.done:
		case c.certificate == nil:
			x.Disprove()
			x.stored = false
		case x.Certificate == nil || *x.Certificate != *c.certificate:
			x.Certificate, x.stored = c.certificate, false
		}
		if !x.stored {
			x.Run.Root = r.root
			if err := r.file.Add(record.Line(x.Record)); err != nil {
				return err
			}
		}
		r.summary.add(x.Name, statusOf(x.Status, x.ID), x.Seconds)
	}
	return nil
}
