package worker

import (
	"testing"
	"time"

	"pipscp/internal/store/record"
)

// Sleep sends no signal. All that a process sees of it is that the time of day has jumped.
func TestAJumpOfTheClockSpoilsAJob(t *testing.T) {
	for _, c := range []struct {
		ran, slept time.Duration
		spoilt     bool
	}{
		{time.Second, time.Minute, true},
		{time.Hour, 2 * time.Second, false},
		{time.Second, 50 * time.Millisecond, false}, // a busy machine
	} {
		var w pauseWatch
		w.begin()
		w.began, w.last = w.began.Add(-c.ran-c.slept), w.last.Add(-c.slept)
		if w.spoilt() != c.spoilt {
			t.Errorf("%+v", c)
		}
	}
}

func TestAJobThatIsAlwaysSuspendedEndsWithoutATimeout(t *testing.T) {
	for status, want := range map[string]string{record.Unknown: record.Error, record.Solved: record.Solved} {
		r := record.New("a", nil, "search", record.Run{})
		r.Status = status
		markSuspended(&r)
		if r.Status != want || (r.Stats["suspended"] != nil) != r.Decided() {
			t.Errorf("%s became %s", status, record.Line(r))
		}
		attempts := 0
		done := func(Job, Result) ([]Job, error) { return nil, nil }
		for jobs := []Job{{Solver: &Solver{}}}; jobs != nil && attempts <= maxAttempts; attempts++ {
			jobs, _ = jobs[0].followUp(reply{Result: ResultOf(r), Suspended: true}, done)
		}
		if attempts != maxAttempts {
			t.Errorf("%d attempts", attempts)
		}
	}
}
