package tune

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"pipscp/internal/store/config"
)

func TestABadRangeNamesItsLine(t *testing.T) {
	for entry, want := range map[string]string{
		"restart_period, values: {min: 9, max: 1}":            "min 9 above max 1",
		"restart_period, values: {min: 0, max: 9, log: true}": "needs a min above 0",
		"restart_period, values: {min: 1, max: 9, log: 2}":    `"log" of cpsat.restart_period is not true or false`,
		"restart_period, values: {min: 0.5, max: 9}":          `"0.5", which is not a whole number`,
		"restart_period, values: {min: 1, max: 1e12}":         "to 2147483647",
		"restart_period, values: {min: 1}":                    `has no "max"`,
		"restart_period, values: {min: 1, max: 9, step: 2}":   `"step" is not one of min, max, log`,
		"restart_perod, values: {min: 1, max: 9}":             "did you mean",
		"glucose_max_decay, values: {min: 0, max: .inf}":      "no finite number",
		"redundant, values: {min: 0, max: 1}":                 "cannot have a range",
		"search_branching, values: {min: 0, max: 3}":          "cannot have a range",
		"model, values: {min: 0, max: 3}":                     "is not one of",
		"seed, values: {min: 0, max: 3}":                      "cannot be tuned",

		"cut_level, values: {min: 0, max: 1}}, {key: lp, values: [no], when: {key: cut_level, is: [1]}": "which has a range",
	} {
		_, err := ParseSpace([]byte("space:\n  [{key: "+entry+"}]"), config.Default())
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "line 2: ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}

func TestDrawsAreShortAndFillTheirRange(t *testing.T) {
	for _, c := range []struct {
		span
		median  float64
		longest int
	}{
		{span{Min: int64(0), Max: int64(3)}, 1.5, 1},
		{span{Min: int64(1), Max: int64(2_000_000), Log: true}, 1000, 7},
		{span{Min: -1.0, Max: 3.0}, 1, 9},
		{span{Min: 0.999, Max: 0.9999}, 0.99945, 8},
		{span{Min: 1e-6, Max: 1.0, Log: true}, 1e-3, 8},
	} {
		rng, below := rand.New(rand.NewPCG(1, 2)), 0
		low, high := c.ends()
		for range 1000 {
			value := c.draw(c.Min, 1, rng)
			x, _ := number(value)
			if x < low || x > high || len(fmt.Sprint(value)) > c.longest || reflect.TypeOf(value) != reflect.TypeOf(c.Min) {
				t.Fatalf("%v gave %#v", c.span, value)
			}
			if x < c.median {
				below++
			}
		}
		if below < 450 || below > 550 {
			t.Errorf("%v: %d of 1000 are below %v", c.span, below, c.median)
		}
	}
}

func TestLateDrawsAreNearTheParent(t *testing.T) {
	s, rng, near := span{Min: 0.0, Max: 100.0}, rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		if math.Abs(s.draw(80.0, 0.05, rng).(float64)-80) < 13 {
			near++
		}
	}
	if near < 900 {
		t.Errorf("only %d of 1000 are near", near)
	}
}

func TestItFindsAnOptimumWithinRanges(t *testing.T) {
	whole, err := ParseSpace([]byte(`space:
  - {key: restart_period, values: {min: 1, max: 100000, log: true}}
  - {key: random_branches_ratio, values: {min: 0, max: 1}}
  - {key: num_workers, values: {min: 1, max: 8}}`), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	distance := func(values config.Values) float64 {
		period, ratio := values["cpsat.restart_period"].(int64), values["cpsat.random_branches_ratio"].(float64)
		if workers := values["cpsat.num_workers"].(int64); workers > 2 {
			t.Errorf("%d workers on 2 cores", workers)
		}
		return math.Abs(math.Log10(float64(period)/3000)) + 4*math.Abs(ratio-0.6)
	}
	start, _ := config.Default().With(config.Values{"engine": "cpsat", "cpsat.num_workers": 1}, "a file")
	for seed := range uint64(3) {
		s := &simulation{
			rng: rand.New(rand.NewPCG(seed, 1)), space: whole.from(start, "pips", 2), ran: map[int]map[*candidate]bool{},
			factor: func(values config.Values) float64 { return 0.1 * math.Exp(distance(values)) }, special: hangsOn(-1, -1),
		}
		v, err := tuneKind(s, s.space, ordinary, 3*time.Minute, rand.New(rand.NewPCG(seed, 2)), func(int, int) {})
		if err != nil || !v.Gain() || distance(v.Values) > 0.3 {
			t.Errorf("seed %d: %v\n%v", seed, err, v)
		}
	}
}
