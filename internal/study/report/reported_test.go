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
	}{
		{"the pipe explains it", record.Solved, 0.0003, 0.0002, 0.0002},
		{"so it does on a long run", record.Infeasible, 2, 1.9997, 1.9997},
		{"a little is shaved off", record.Solved, 2, 1.9, 2},
		{"far below", record.Solved, 2, 0.5, 2},
		{"far below, on a quick puzzle", record.Solved, 0.0004, 0.00001, 0.0004},
		{"zero", record.Solved, 0.0001, 0, 0.0001},
		{"negative", record.Solved, 0.0001, -0.0001, 0.0001},
		{"above", record.Solved, 1, 1.5, 1},
		{"no answer", record.Unknown, 0.0003, 0.0002, 0.0003},
	} {
		rec := &record.Record{Status: c.status, Seconds: c.measured, ReportedSeconds: &c.reported}
		if got := runOf(rec, wallClock).amount; got != c.want {
			t.Errorf("%s: %v counts", c.why, got)
		}
	}
}

func TestTimesThatRestOnAProgramsWordGetAWarning(t *testing.T) {
	for reported, want := range map[float64]int{0.0001: 1, 0.0003: 0} {
		c := &contender{name: "mine"}
		one := runOf(&record.Record{Status: record.Solved, Seconds: 0.0004, ReportedSeconds: &reported}, wallClock)
		puzzles := []*subject{{runs: map[*contender][]*run{c: {&one}}}}
		r := Report{measure: wallClock, solvers: []*contender{c}, puzzles: puzzles}
		if _, got := r.claims(); len(got) != want {
			t.Errorf("%v s for 0.0004 s: %q", reported, got)
		}
	}
}
