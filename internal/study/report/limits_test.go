package report_test

import (
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
)

// under returns a run that needs some seconds, as it ends under a time limit.
func under(limit float64, solver, name string, needs float64) record.Record {
	r := result(solver, name, "solved", min(needs, limit))
	r.Run.TimeLimit, r.Run.Fingerprint, r.CPUSeconds = limit, "f", r.Seconds
	if needs > limit {
		r.Status, r.Limit = record.Unknown, record.ByTime
	}
	return r
}

func TestDifferentLimitsAreJudgedUnderTheLeast(t *testing.T) {
	records := []record.Record{
		under(2, "a", "p1", 1), under(2, "a", "p2", 5), under(2, "a", "p3", 99),
		under(60, "b", "p1", 1), under(60, "b", "p2", 5), under(60, "b", "p3", 99),
	}
	r := load(t, records...)
	// Nothing measured the CPU time of b at that limit.
	contains(t, r.CSV(), "all,all,a,3,1,0,2,0,0,3,2,2,1.66667,", "all,all,b,3,1,0,2,0,0,3,2,2,,1,")
	contains(t, read(t, saved(t, r), "table-all.tex"), "judged under the least. The time limit is 2 s.")

	for i := range records {
		records[i].Stats = map[string]any{"conflicts": 7}
	}
	contains(t, loadWith(t, report.Options{Measure: "conflicts"}, records...).CSV(), "all,all,b,3,1,0,2,")
}

func TestEachKindHasItsOwnLimit(t *testing.T) {
	magnets := under(60, "a", "m", 5)
	magnets.Kind = "magnets"
	contains(t, load(t, under(2, "a", "p", 5), magnets).Markdown(), "a decides 1 of 2", "for magnets and 2 s for pips")
}

func TestALiftedLimitDoesNotCount(t *testing.T) {
	r := load(t, under(2, "a", "p", 1), under(2, "b", "p", 5), under(60, "b", "p", 5))
	contains(t, r.Markdown(), "| b | 1 | 0 | 0 |", "The time limit is 60 s")
	lacks(t, r.Markdown(), "the least")

	// The higher limit has not yet come to q.
	r = load(t, under(2, "a", "p", 5), under(2, "a", "q", 5), under(60, "a", "p", 5))
	contains(t, r.CSV(), "all,all,a,2,0,0,2,0,0,4,")
}

func TestALowerLimitDisplacesNoRecordThatTellsMore(t *testing.T) {
	records := []record.Record{
		under(60, "a", "p", 5), under(60, "a", "q", 99), under(2, "a", "p", 5), under(2, "a", "q", 99),
	}
	contains(t, load(t, records...).CSV(), "all,all,a,2,1,0,1,0,0,62.5,")
	given := report.Options{Limits: map[string]record.Limits{"pips": {Time: 1}}}
	contains(t, loadWith(t, given, records...).CSV(), "all,all,a,2,0,0,2,0,0,2,")
}

func TestDifferentWorkLimitsAreJudgedUnderTheLeast(t *testing.T) {
	low := worked("low", "search", 1, "solved", map[string]any{"effort": 0.5})
	high := worked("high", "search", 1, "solved", map[string]any{"effort": 3})
	low.Run.WorkLimit, high.Run.WorkLimit = 1, 4
	contains(t, loadWith(t, report.Options{Measure: "effort"}, low, high).CSV(), "all,all,high,1,0,0,1,0,0,2,")
	contains(t, load(t, low, high).Markdown(), "is high, which decides 1 fewer", "The work limit is 1.")
}
