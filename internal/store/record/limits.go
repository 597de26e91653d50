package record

import (
	"time"

	"pipscp/solver"
)

// The limits that can end a run.
const (
	ByTime = string(solver.TimeLimit)
	ByWork = string(solver.WorkLimit)
)

// Limits bound a run, in seconds of the clock and of deterministic work. A limit of 0 means that there is none.
type Limits struct{ Time, Work float64 }

// Limits returns the limits that the run had.
func (r Run) Limits() Limits { return Limits{r.TimeLimit, r.WorkLimit} }

// Net returns the run's time without start-up. Only a program that is started for each puzzle has start-up in its
// seconds.
func (r *Record) Net() float64 {
	if !r.IsProgram() || r.Run.Settings["protocol"] == "lines" {
		return r.Seconds
	}
	return max(0, r.Seconds-r.Run.StartUp)
}

// Noise returns how far [Record.Net] can be off, since the start-up that it takes off varies from run to run.
func (r *Record) Noise() float64 {
	const least, share = 0.001, 0.1
	if r.Net() == r.Seconds {
		return 0
	}
	return max(least, share*r.Run.StartUp)
}

// Serves reports whether the run would have ended as it did under other limits.
func (r *Record) Serves(now Limits) bool {
	then := r.Run.Limits()
	moreTime, moreWork := exceeds(now.Time, then.Time), exceeds(now.Work, then.Work)
	switch {
	case r.Limit == ByTime:
		return !moreTime
	case r.Limit == ByWork:
		return !moreWork
	case r.Status == Unknown: // the solver gave up, perhaps with an eye on a limit
		return !moreTime && !moreWork
	}
	shortOfTime := exceeds(then.Time, now.Time) && r.Net() > now.Time
	shortOfWork := exceeds(then.Work, now.Work) && r.WorkDone() > now.Work
	return !shortOfTime && !shortOfWork
}

// FailsAgain reports whether the proof failed, and would again under that time limit.
func (c *Certificate) FailsAgain(limit time.Duration) bool {
	return !c.Checked && !exceeds(limit.Seconds(), c.TimeLimit)
}

// exceeds reports whether limit a allows more than limit b.
func exceeds(a, b float64) bool { return b != 0 && (a == 0 || a > b) }
