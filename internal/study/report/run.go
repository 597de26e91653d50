package report

import (
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

// A run is one record, as far as a report needs it.
type run struct {
	outcome             outcome
	seed                int32
	amount              float64 // in the report's measure
	seconds, cpu, limit float64
	workLimit           float64
	claim               claim
	byClock             bool   // the time limit ended it
	byWork              bool   // the work limit did
	reason              string // if wrong
}

func runOf(rec *record.Record, m record.Measure) run {
	r := run{
		seed: rec.Run.Seed, seconds: rec.Seconds, cpu: rec.CPUSeconds,
		limit: rec.Run.TimeLimit, workLimit: rec.Run.WorkLimit, claim: claimOf(rec),
		byClock: rec.Status == record.Unknown && strings.Contains(rec.Reason, "time limit"),
		byWork:  rec.Status == record.Unknown && strings.Contains(rec.Reason, "work limit"),
	}
	r.amount, _ = amountOf(m, rec)
	if limit, err := config.Duration(fmt.Sprint(rec.Run.Settings["time_limit"])); err == nil {
		r.limit = limit.Seconds()
	}
	statuses := []string{
		solved: record.Solved, refuted: record.Infeasible, timedOut: record.Unknown, failed: record.Error,
	}
	r.outcome = outcome(slices.Index(statuses, rec.Status))
	if rec.Wrong {
		r.outcome, r.reason = wrong, rec.Reason
	}
	return r
}
