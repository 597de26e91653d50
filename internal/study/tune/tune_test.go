package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/configs"
	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
)

// A simulation has puzzles of very different hardness, noisy runs and a clock of its own.
type simulation struct {
	rng    *rand.Rand
	factor func(config.Values) float64 // how much slower some settings are; 0 to crash
	// special gives the seconds of a run that does not go by the factor, and else 0.
	special func(puzzle int, values config.Values) float64
	space   Space
	clock   time.Duration
	ran     map[int]map[*candidate]bool // by puzzle
}

func (s *simulation) now() time.Duration { return s.clock }

// The simulation's time limit in seconds, and its number of ordinary puzzles.
const limit, ordinary = 5, 90

func (s *simulation) tight(time.Duration) ([]int, error) {
	return []int{ordinary, ordinary + 1, ordinary + 2}, nil
}

func (s *simulation) run(trials []trial, until time.Duration) ([]outcome, bool, error) {
	var outcomes []outcome
	for _, t := range trials {
		o := outcome{cost: 0.01 * math.Exp(float64(t.puzzle%7)/2+0.3*s.rng.NormFloat64()) * s.factor(s.space.values(t.point))}
		o.cost = cmp.Or(s.special(t.puzzle, s.space.values(t.point)), o.cost)
		o.seconds, o.crashed = o.cost, o.cost == 0
		switch {
		case t.cap > 0 && t.cap < limit && o.cost > t.cap:
			o.seconds, o.capped = t.cap, true
		case o.cost > limit:
			o.cost, o.seconds, o.timedOut = 2*limit, limit, true
		}
		s.clock += time.Duration(o.seconds*float64(time.Second)) + time.Millisecond
		if s.clock > until {
			s.clock = until
			return nil, false, nil
		}
		if s.ran[t.puzzle] == nil {
			s.ran[t.puzzle] = map[*candidate]bool{}
		}
		s.ran[t.puzzle][t.candidate], outcomes = true, append(outcomes, o)
	}
	return outcomes, true, nil
}

func simulate(t *testing.T, seed uint64, factor func(config.Values) float64) Verdict {
	t.Helper()
	return simulateWith(t, seed, 20*time.Minute, factor, func(int, config.Values) float64 { return 0 })
}

func simulateWith(
	t *testing.T, seed uint64, budget time.Duration,
	factor func(config.Values) float64, special func(int, config.Values) float64,
) Verdict {
	t.Helper()
	space, err := ParseSpace(configs.Space(), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	stock, _ := config.Default().WithProfile("stock")
	s := &simulation{
		rng: rand.New(rand.NewPCG(seed, 1)), factor: factor, space: space.from(stock, "pips", 2),
		ran: map[int]map[*candidate]bool{},
	}
	s.special = special
	v, err := tuneKind(s, s.space, ordinary, budget, rand.New(rand.NewPCG(seed, 2)), func(int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	onlyTheTwo := 0
	for _, candidates := range s.ran {
		if len(candidates) <= 2 {
			onlyTheTwo++
		}
	}
	if onlyTheTwo < v.SpeedUp.Pairs {
		t.Errorf("%d puzzles measured the gain, but only %d stayed out of the race", v.SpeedUp.Pairs, onlyTheTwo)
	}
	return v
}

func TestItFindsAPlantedOptimum(t *testing.T) {
	optimum := config.Values{
		"model": "boolean", "cpsat.symmetry_level": int64(0), "cpsat.max_presolve_iterations": int64(1),
	}
	for seed := range uint64(5) {
		v := simulate(t, seed, func(values config.Values) float64 {
			if values["cpsat.use_erwa_heuristic"] == true {
				return 0
			}
			factor := 1.0
			for key, best := range optimum {
				if values[key] != best {
					factor *= 2
				}
			}
			return factor
		})
		for key, best := range optimum {
			i := slices.IndexFunc(v.Changes, func(c Change) bool { return c.Key == key })
			if i < 0 || i > 2 || v.Values[key] != best {
				t.Errorf("seed %d misses %s:\n%v", seed, key, v)
			}
		}
		if !v.Gain() || math.Abs(v.SpeedUp.Value-8) > 1.5 || v.Values["cpsat.use_erwa_heuristic"] == true {
			t.Errorf("seed %d:\n%v", seed, v)
		}
	}
}

func TestNoiseIsNoGain(t *testing.T) {
	puzzletest.Long(t)
	gains := 0
	for seed := range uint64(40) {
		v := simulate(t, seed, func(config.Values) float64 { return 1 })
		if values := (&Tuning{Settings: config.Default()}).outcome([]Verdict{v}); v.Gain() {
			gains++
		} else if len(values) > 0 || !strings.Contains(v.String(), "kept as they were.") {
			t.Errorf("the defaults are not kept: %v\n%v", values, v)
		}
	}
	if gains > 2 { // a 95% interval errs on this side once in 40
		t.Errorf("%d gains in 40", gains)
	}
}

func TestAContradictionShowsBothRecords(t *testing.T) {
	l := &workerLab{answers: map[int]worker.Result{}}
	var err error
	for _, status := range []string{record.Unknown, record.Solved, record.Error, record.Solved, record.Infeasible} {
		if err != nil {
			t.Fatal(err)
		}
		err = l.crossCheck(0, worker.ResultOf(record.Record{Status: status}))
	}
	if !errors.Is(err, ErrContradiction) ||
		!strings.Contains(err.Error(), `"solved"`) || !strings.Contains(err.Error(), `"infeasible"`) {
		t.Error(err)
	}
}

func TestABadSpaceNamesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"space: [{key: mode, values: [element]}]":                                        `line 1: no setting "mode"`,
		"space: [{key: model, values: []}]":                                              "no list of values",
		"space: [{key: seed, values: [1]}]":                                              "cannot be tuned",
		"space: [{key: model, value: [element]}]":                                        "line 1",
		"space: [{key: model, values: [element], when: {key: redundant, is: [true]}}]":   "must stand above",
		"space: [{key: redundant, values: [true]}, {key: redundant, values: [yes, no]}]": "line 1: redundant comes twice",

		"version: 2\nnovelty: 1": "a later pipscp",
		"version: one":           `line 1: version is "one"`,
		"":                       "line 1: this is not of the form space:",
		"- key: model":           "line 1: this is not of the form space:",
		"space:\n  model: [a]":   `line 1: "space" is empty, or is not a list`,
		"space:\n- model":        "line 2: this is not of the form {key:",

		"space:\n- key: cpsat.cut_level\n  range: [0, 2]":              `line 3: "range" is not one of key, values, when`,
		"space:\n- key: cpsat.cut_level\n  values: 0..2":               "line 3: cpsat.cut_level has no list",
		"space:\n- key: cpsat.cut_level\n  values: [{min: 0}]":         "line 3: cpsat.cut_level is not a whole",
		"space:\n- key: model\n  values: [boolean]\n  when: redundant": "line 4: this is not of the form when:",
	} {
		if _, err := ParseSpace([]byte(text), config.Default()); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
