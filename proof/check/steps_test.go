package check

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pipscp/internal/encode/zeroone"
)

var names = []string{"a", "b", "c", "d", "e"}

// replayOf starts a proof about constraints on the variables a to e, each written as in a rup step.
func replayOf(tb testing.TB, constraints ...string) *replay {
	tb.Helper()
	r := &replay{database: newDatabase(&zeroone.Model{Names: names}), stage: 1}
	for _, text := range constraints {
		c, err := r.parseConstraint(strings.Fields(text))
		if err != nil {
			tb.Fatal(text, err)
		}
		r.constraints = append(r.constraints, c)
	}
	return r
}

func (c *constraint) String() string {
	var text string
	for _, t := range c.terms {
		text += fmt.Sprint(t.coefficient, " ", []string{"", "~"}[t.literal&1], names[t.literal/2], " ")
	}
	return fmt.Sprint(text, ">= ", c.degree)
}

// holds takes the values of the variables from the bits of a number.
func (c *constraint) holds(values int) bool {
	var sum int64
	for _, t := range c.terms {
		if values>>(t.literal/2)&1 != int(t.literal&1) {
			sum += t.coefficient
		}
	}
	return sum >= c.degree
}

const (
	limit     = "1152921504606846976" // 2^60
	pastLimit = "1152921504606846977"
	halfLimit = "576460752303423488"
	pastHalf  = "576460752303423489"
)

// The cases come in pairs, one on each side of a bound. Each gives the derived constraint, or the cause of a rejection.
func TestEachBoundOfAStep(t *testing.T) {
	model := []string{"1 a 1 b >= 1", "3 a 2 ~b 1 c >= 4", "2 d 1 e >= 1", "1 c >= -3"}
	for _, c := range [][2]string{
		{"pol 1 ;", "1 a 1 b >= 1"}, {"pol 0 ;", "no constraint"},
		{"pol 4 ;", "1 c >= -3"}, {"pol 5 ;", "no constraint"},
		{"pol 1 1 * ;", "1 a 1 b >= 1"}, {"pol 1 0 * ;", "no factor"},
		{"pol 1 1 d ;", "1 a 1 b >= 1"}, {"pol 1 0 d ;", "no factor"},
		{"pol 1 3 * ;", "3 a 3 b >= 3"}, {"pol 3 * ;", "no constraint"},
		{"pol 1 2 + ;", "4 a 1 ~b 1 c >= 4"}, {"pol 1 + ;", "no constraint"},
		{"pol 1 2 3 + + ;", "4 a 1 ~b 1 c 2 d 1 e >= 5"}, {"pol 1 2 3 + ;", "one constraint"}, {"pol ;", "one constraint"},
		{"pol 1 ~b + ;", "1 a >= 0"}, {"pol 1 ~f + ;", "no constraint"},
		{"pol 2 2 d ;", "2 a 1 ~b 1 c >= 2"}, {"pol 2 3 d ;", "1 a 1 ~b 1 c >= 2"}, {"pol 2 4 d ;", "1 a 1 ~b 1 c >= 1"},
		{"pol 4 2 d ;", "1 c >= -1"}, {"pol 4 3 d ;", "1 c >= -1"},
		{"pol 1 1 + 2 d ;", "1 a 1 b >= 1"}, // like terms are gathered before they are rounded

		{"pol a " + limit + " * ;", limit + " a >= 0"}, {"pol a " + pastLimit + " * ;", "no factor"},
		{"pol a 2 * " + halfLimit + " * ;", limit + " a >= 0"}, {"pol a 2 * " + pastHalf + " * ;", "2^60"},
		{"pol a " + limit + " * 2 * 4 d ;", "2^60"}, {"pol b a " + limit + " * 2 * + ;", "2^60"},
		{"rup " + halfLimit + " a " + halfLimit + " b >= 0 ;", halfLimit + " a " + halfLimit + " b >= 0"},
		{"rup " + halfLimit + " a " + pastHalf + " b >= 0 ;", "2^60"},
		{"rup >= -" + limit + " ;", ">= -" + limit}, {"rup >= -" + pastLimit + " ;", "2^60"},
		{"rup 0 ~a >= -" + limit + " ;", ">= -" + limit}, {"rup 1 ~a 1 a >= -" + limit + " ;", "2^60"},

		{"rup >= 0 ;", ">= 0"}, {"rup >= 1 : 4 ;", "does not follow"},
		{"rup 1 a >= 1 : 2 ;", "1 a >= 1"}, {"rup 1 ~b >= 1 : 2 ;", "does not follow"},
		{"rup 1 ~b 1 c >= 1 : 2 ;", "1 ~b 1 c >= 1"}, {"rup 1 ~b 1 c >= 2 : 2 ;", "does not follow"},
		{"rup 1 a 1 b >= 1 : 1 ;", "1 a 1 b >= 1"}, {"rup 1 a 1 b >= 1 : ;", "does not follow"},
		{"rup -1 a >= -1 : ;", "1 ~a >= 0"}, {"rup -1 a >= 0 : ;", "does not follow"},
		{"rup : 1 ;", "expected a constraint"}, {"rup >= ;", "expected a constraint"},
		{"rup a >= 0 ;", "expected a constraint"}, {"rup 1 a = 0 ;", "expected a constraint"},
		{"rup 1 a >= 1 : 5 ;", "no constraint"}, {"rup x a >= 0 ;", "no whole number"}, {"rup 1 a >= x ;", "no whole number"},

		{"del id 1 ;", "1 c >= -3"}, {"del id 1 1 ;", "no constraint"}, {"del ;", "the rule"}, {"del spec 1 ;", "the rule"},
		{"pol 1 ; % pol 2 ;", "1 a 1 b >= 1"}, {"pol 1", "one statement"}, {";", "one statement"},
	} {
		r := replayOf(t, model...)
		err := r.line(c[0])
		derived := r.constraints[len(r.constraints)-1].String()
		if err == nil && derived != c[1] || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s gives %s and %v, want %s", c[0], derived, err, c[1])
		}
	}
}

func TestUnitPropagationForcesOnlyWhatIsNeeded(t *testing.T) {
	for text, follows := range map[string]bool{
		"2 a 1 b >= 2": true, "2 a 1 b >= 1": false, // the slack is just below the coefficient, and equal to it
	} {
		// The hint that conflicts comes first, so a second round is needed.
		err := replayOf(t, "1 ~a 1 c >= 1", text).line("rup 1 c >= 1 : 1 2 ;")
		other := replayOf(t, "1 ~a 1 c >= 1", "1 ~a 1 ~c >= 1", text).line("rup >= 1 : 1 2 3 ;")
		if (err == nil) != follows || (other == nil) != follows {
			t.Errorf("%s: %v, %v", text, err, other)
		}
	}
}

func TestOnlyWhatNoValuesMeetIsAContradiction(t *testing.T) {
	for text, want := range map[string]bool{
		">= 0": false, ">= 1": true, "2 a 1 ~b >= 3": false, "2 a 1 ~b >= 4": true,
	} {
		r := replayOf(t, text)
		if err := r.line("pol 1 ;"); err != nil || r.refuted != want {
			t.Errorf("%s: %v, refuted: %v", text, err, r.refuted)
		}
	}
}

func randomLiteral(rng *rand.Rand) string {
	return []string{"", "~"}[rng.IntN(2)] + names[rng.IntN(len(names))]
}

func randomConstraint(rng *rand.Rand) (text string) {
	for range rng.IntN(4) {
		text += fmt.Sprint(rng.IntN(6)-1, " ", randomLiteral(rng), " ")
	}
	return fmt.Sprint(text, ">= ", rng.IntN(5)-1)
}

func randomStep(rng *rand.Rand, known int) string {
	id := func() string { return fmt.Sprint(1 + rng.IntN(known)) }
	switch rng.IntN(8) {
	case 0:
		return "del id " + id() + " ;"
	case 1:
		return "rup " + randomConstraint(rng) + " ;"
	case 2, 3:
		return "rup " + randomConstraint(rng) + " : " + id() + " " + id() + " " + id() + " ;"
	}
	step := "pol " + id()
	for range rng.IntN(5) {
		n := fmt.Sprint(1 + rng.IntN(4))
		step += " " + []string{id() + " +", randomLiteral(rng) + " +", n + " *", n + " d", halfLimit + " *"}[rng.IntN(5)]
	}
	return step + " ;"
}

// Whatever a forger writes, each step that is accepted holds in every solution of the model.
func TestEveryAcceptedStepIsTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(30, 0))
	accepted := 0
	for range 1500 {
		r := replayOf(t, randomConstraint(rng), randomConstraint(rng), randomConstraint(rng))
		var solutions []int
		for values := range 1 << len(names) {
			if r.constraints[0].holds(values) && r.constraints[1].holds(values) && r.constraints[2].holds(values) {
				solutions = append(solutions, values)
			}
		}
		story := fmt.Sprintln(r.constraints)
		for range 20 {
			step := randomStep(rng, len(r.constraints))
			if r.line(step) != nil || solutions == nil {
				continue
			}
			accepted++
			story += step + "\n"
			for _, values := range solutions {
				if r.refuted || !r.constraints[len(r.constraints)-1].holds(values) {
					t.Fatalf("this rules out %05b:\n%s", values, story)
				}
			}
		}
	}
	if accepted < 4000 {
		t.Errorf("only %d steps were accepted", accepted)
	}
}
