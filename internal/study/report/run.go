package report

import (
	"slices"

	"pipscp/internal/store/record"
)

// A run is one record, as far as a report needs it.
type run struct {
	outcome      outcome
	seed         int32
	amount       float64 // in the report's measure
	noise        float64 // a smaller amount is lost in the program's start-up
	lacking      bool    // the record does not have the measure
	suspended    bool    // its time includes a pause
	seconds, cpu float64 // with any start-up
	limits, used amounts
	ended        [len(limitNames)]bool // whether each limit ended it
	gaveUp       bool                  // it stopped by itself, perhaps with an eye on a limit
	claim        claim
	machine      string
	reason       string // if failed or wrong
}

func runOf(rec *record.Record, m record.Measure) run {
	r := run{
		seed: rec.Run.Seed, seconds: rec.Seconds, cpu: rec.CPUSeconds, suspended: rec.Stats["suspended"] != nil,
		limits: allowedBy(rec.Run.Limits()), used: amounts{rec.Net(), rec.WorkDone()},
		ended: [...]bool{byTime: rec.Limit == record.ByTime, byWork: rec.Limit == record.ByWork},
		claim: claimOf(rec), machine: rec.Run.CPU, gaveUp: rec.Status == record.Unknown && rec.Limit == "",
	}
	if r.suspended {
		r.seconds, r.used[byTime] = 0, 0
	}
	amount, present := amountOf(m, rec)
	if m == wallClock {
		r.noise = rec.Noise()
	}
	r.amount, r.lacking = max(amount, r.noise), !present
	r.outcome = outcome(slices.Index(record.Statuses, rec.Status))
	if r.outcome == failed {
		r.reason = rec.Reason
	}
	if rec.Wrong {
		r.outcome = wrong
	}
	return r
}
