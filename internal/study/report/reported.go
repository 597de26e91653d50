package report

import (
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

// A program's own time may leave out the pipe and the reading of the puzzle, and no more. On a small puzzle those
// take most of the time, so there the share bounds what a false figure can gain.
const (
	pipeSeconds = 0.001
	leastShare  = 0.1
)

// A claim is the time that a program reported for an answer. It is believed if it can be true.
type claim struct {
	made, believed bool
	seconds        float64
}

func claimOf(rec *record.Record) claim {
	if rec.ReportedSeconds == nil || !rec.Decided() {
		return claim{}
	}
	own := *rec.ReportedSeconds
	least := max(rec.Seconds-pipeSeconds, leastShare*rec.Seconds)
	return claim{made: true, believed: least <= own && own <= rec.Seconds, seconds: own}
}

// farApart reports whether a run's two times differ by more than a slow pipe would make them.
func (r run) farApart() bool {
	return r.claim.made && !r.claim.believed && (r.claim.seconds > r.seconds || r.claim.seconds < r.seconds/2)
}

// claimsOf returns the runs for which a solver reported a time, if the report is about time.
func (r *Report) claimsOf(c *contender) []run {
	return slices.DeleteFunc(r.runsOf(c), func(one run) bool { return !one.claim.made || r.measure != wallClock })
}

// clocks says for each program that reports its times how many of them count.
func (r *Report) clocks() (sentences display.Notes) {
	for _, c := range r.solvers {
		runs, own := r.claimsOf(c), 0
		for _, one := range runs {
			if one.claim.believed {
				own++
			}
		}
		sentences.If(len(runs) > 0,
			"%s reported %s: %d counted as reported, and %d as measured.",
			c.name, prose.Count(len(runs), "time"), own, len(runs)-own)
	}
	return sentences
}

func (r *Report) claimWarnings() (warnings display.Notes) {
	for _, c := range r.solvers {
		var apart []run
		var counted, measured float64
		for _, one := range r.claimsOf(c) {
			counted += one.amount
			measured += one.seconds
			if one.farApart() {
				apart = append(apart, one)
			}
		}
		warnings.If(counted < measured/2,
			"The measured times of %s are %.1f times those that count. The pipe can explain that on such "+
				"quick puzzles, so its figures rest on its word; harder puzzles would test them.", c.name, measured/counted)
		if apart != nil {
			warnings = append(warnings, fmt.Sprintf(
				"%s reported %s far from what was measured, such as %.3g s for %s. There the measurement counts.",
				c.name, prose.Count(len(apart), "time"), apart[0].claim.seconds, display.Seconds(apart[0].seconds)))
		}
	}
	return warnings
}

// staysAlive reports whether a program is started once, and not for each puzzle.
func (c *contender) staysAlive() bool {
	for _, settings := range c.settings {
		if settings["protocol"] == config.Lines {
			return true
		}
	}
	return false
}
