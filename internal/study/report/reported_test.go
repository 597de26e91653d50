package report

import (
	"testing"

	"pipscp/internal/store/record"
)

func TestOnlyATimeThatCanBeTrueCounts(t *testing.T) {
	for _, c := range []struct {
		why                      string
		status                   string
		measured, reported, want float64
		warns                    bool
	}{
		{"the pipe explains it", record.Solved, 0.0003, 0.0002, 0.0002, false},
		{"so it does on a long run", record.Infeasible, 2, 1.9997, 1.9997, false},
		{"a little is shaved off", record.Solved, 2, 1.9, 2, false},
		{"far below", record.Solved, 2, 0.5, 2, true},
		{"far below, on a quick puzzle", record.Solved, 0.0004, 0.00001, 0.0004, true},
		{"zero", record.Solved, 0.0001, 0, 0.0001, true},
		{"negative", record.Solved, 0.0001, -0.0001, 0.0001, true},
		{"above", record.Solved, 1, 1.5, 1, true},
		{"no answer", record.Unknown, 0.0003, 0.0002, 0.0003, false},
	} {
		rec := &record.Record{Status: c.status, Seconds: c.measured, ReportedSeconds: &c.reported}
		if got := runOf(rec, wallClock); got.amount != c.want || got.farApart() != c.warns {
			t.Errorf("%s: %v counts, with a warning: %v", c.why, got.amount, got.farApart())
		}
	}
}

func TestTimesThatRestOnAProgramsWordGetAWarning(t *testing.T) {
	for reported, want := range map[float64]int{0.0001: 1, 0.0003: 0} {
		c := &contender{name: "mine"}
		one := runOf(&record.Record{Status: record.Solved, Seconds: 0.0004, ReportedSeconds: &reported}, wallClock)
		r := Report{measure: wallClock, solvers: []*contender{c}, puzzles: []*subject{{runs: map[*contender][]run{c: {one}}}}}
		if got := r.claimWarnings(); len(got) != want {
			t.Errorf("%v s for 0.0004 s: %q", reported, got)
		}
	}
}
