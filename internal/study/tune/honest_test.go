package tune

import (
	"strings"
	"testing"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
)

// In these tests, dropping the LP makes ordinary puzzles eight times as quick, and dropping symmetry twice.
func withoutLP(values config.Values) bool { return values["cpsat.linearization_level"] == int64(0) }

func tempting(values config.Values) float64 {
	factor := 0.2
	if !withoutLP(values) {
		factor *= 8
	}
	if values["cpsat.symmetry_level"] != int64(0) {
		factor *= 2
	}
	return factor
}

// hangsOn makes the puzzles from first to last hang without the LP.
func hangsOn(first, last int) func(int, config.Values) float64 {
	return func(puzzle int, values config.Values) float64 {
		if first <= puzzle && puzzle <= last && withoutLP(values) {
			return 1000
		}
		return 0
	}
}

func TestOneTimeoutOutweighsAnySpeedUp(t *testing.T) {
	inRace, heldOut := 0, 0
	for seed := range uint64(10) {
		v := simulateWith(t, seed, 10*time.Minute, tempting, hangsOn(7, 7))
		switch {
		case v.kept() && withoutLP(v.Values):
			t.Errorf("seed %d takes the timeout:\n%v", seed, v)
		case v.Gain():
			inRace++
		case v.Lost == 1 && v.Best.Worst == limit && strings.Contains(v.String(), "leaves 1 of the held-out"):
			heldOut++
		}
	}
	if inRace == 0 || heldOut == 0 || inRace+heldOut < 8 {
		t.Errorf("%d runs found the safe gain, and %d met the timeout when holding out", inRace, heldOut)
	}
}

func TestAWinnerThatHangsOnTightPuzzlesIsWarnedOf(t *testing.T) {
	const warning = "much slower than the start on generated tight puzzles"
	v := simulateWith(t, 1, 10*time.Minute, tempting, hangsOn(ordinary, ordinary))
	if !v.Gain() || v.TightBest.Undecided != 1 || !strings.Contains(v.String(), warning) {
		t.Error(v)
	}
	v = simulate(t, 1, tempting)
	if !v.Gain() || strings.Contains(v.String(), "Warning") {
		t.Error(v)
	}
}

func TestEasyAndSolvablePuzzlesAreWarnedOf(t *testing.T) {
	v := simulateWith(t, 1, 10*time.Second, func(config.Values) float64 { return 0.01 }, hangsOn(-1, -1))
	l := &workerLab{answers: map[int]worker.Result{0: {Status: record.Solved}, 2: {Status: record.Infeasible}}}
	v.Solvable = l.solvable(2)
	for _, want := range []string{"nothing here is hard", "known to be impossible", "the start:  mean"} {
		if !strings.Contains(v.String(), want) {
			t.Errorf("no %q in\n%v", want, v)
		}
	}
	if n := l.solvable(3); n != 0 {
		t.Errorf("%d are solvable in spite of an impossible one", n)
	}
}
