package report

import (
	"pipscp/internal/prose"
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

// claims says for each program that reports its times how many of them count, and warns where that is much of its
// time. Nothing can show whether the difference is the pipe's.
func (r *Report) claims() (sentences, warnings display.Notes) {
	for _, c := range r.solvers {
		var made, believed int
		var counted, measured float64
		for _, x := range runsOf(r.puzzles, c) {
			if !x.claim.made || r.measure != wallClock {
				continue
			}
			made++
			if x.claim.believed {
				believed++
			}
			counted += x.amount
			measured += x.seconds
		}
		sentences.If(made > 0, "%s reported %s: %d counted as reported, and %d as measured.",
			c.name, prose.Count(made, "time"), believed, made-believed)
		warnings.If(counted < measured/2,
			"The measured times of %s are %.1f times those that count. The pipe can explain that on such "+
				"quick puzzles, so its figures rest on its word; harder puzzles would test them.", c.name, measured/counted)
	}
	return sentences, warnings
}
