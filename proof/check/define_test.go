package check

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// These two lines say that s1 is short for 2a + b >= 2.
const (
	firstHalf  = "red 2 a 1 b 2 ~s1 >= 2 : s1 -> 0 ;"
	secondHalf = "red 2 ~a 1 ~b 2 s1 >= 2 : s1 -> 1 ;"
)

func TestOnlyADefinitionOfAFreshVariablePasses(t *testing.T) {
	const other = "more or less"
	for _, c := range []struct {
		lines []string
		want  string // of the last line; all before it pass
	}{
		{[]string{firstHalf, secondHalf}, "<nil>"},
		{[]string{firstHalf, secondHalf, "red 1 s1 1 ~s2 >= 1 : s2 -> 0 ;", "red 1 ~s1 1 s2 >= 1 : s2 -> 1 ;"}, "<nil>"},
		{[]string{"red 1 ~s1 >= 1 : s1 -> 0 ;", "red 1 s1 >= 0 : s1 -> 1 ;"}, "<nil>"},
		{[]string{"red 1 a 1 ~s1 >= -1 : s1 -> 0 ;", "red 1 ~a 3 s1 >= 3 : s1 -> 1 ;"}, "<nil>"},

		// The variable is not fresh.
		{[]string{"red 1 b 1 ~a >= 1 : a -> 0 ;"}, "fresh variable"},
		{[]string{firstHalf, secondHalf, "red 1 c 1 ~s1 >= 1 : s1 -> 0 ;"}, "fresh variable"},
		{[]string{firstHalf, firstHalf}, "second half"},
		{[]string{"red 1 a 1 ~t >= 1 : t -> 0 ;"}, "fresh variable"},
		{[]string{"red 1 a 1 ~s1 >= 1 : ~s1 -> 0 ;"}, "fresh variable"},
		{[]string{"rup 1 s1 >= 0 ;"}, "no variable"},

		// It refers to itself, or to one that is not defined.
		{[]string{"red 1 a 1 s1 >= 1 : s1 -> 0 ;"}, other},
		{[]string{"red 1 s1 1 ~s1 >= 2 : s1 -> 0 ;"}, other},
		{[]string{"red 1 a 1 s1 2 ~s1 >= 3 : s1 -> 0 ;"}, other},
		{[]string{"red 1 s2 1 ~s1 >= 1 : s1 -> 0 ;"}, "no variable"},
		{[]string{"red 1 a >= 1 : s1 -> 0 ;"}, other},
		{[]string{"red >= 1 : s1 -> 0 ;"}, other},

		// The guard does not meet the degree alone, which asserts a bound on the sum, or it weighs more than it must.
		{[]string{"red 2 a 1 b 1 ~s1 >= 2 : s1 -> 0 ;"}, other},
		{[]string{"red 2 a 1 b 3 ~s1 >= 2 : s1 -> 0 ;"}, other},
		{[]string{firstHalf, "red 2 ~a 1 ~b 1 s1 >= 2 : s1 -> 1 ;"}, other},
		{[]string{"red 1 a 1 b 1 ~s1 >= 1 : s1 -> 0 ;", "red 1 ~a 1 ~b 1 s1 >= 2 : s1 -> 1 ;"}, other},

		// The halves disagree.
		{[]string{firstHalf, "red 2 ~a 1 ~b 3 s1 >= 3 : s1 -> 1 ;"}, other},
		{[]string{firstHalf, "red 2 ~a 1 ~b 1 s1 >= 1 : s1 -> 1 ;"}, other},
		{[]string{firstHalf, "red 2 ~a 1 ~c 2 s1 >= 2 : s1 -> 1 ;"}, other},
		{[]string{firstHalf, "red 2 ~a 1 ~b 2 ~s1 >= 2 : s1 -> 1 ;"}, other},
		{[]string{firstHalf, "red 2 ~a 1 ~b 2 s1 >= 2 : s1 -> 0 ;"}, "second half"},
		{[]string{firstHalf, "red 2 ~a 1 ~b 2 s1 >= 2 : a -> 1 ;"}, "second half"},
		{[]string{firstHalf, "red 2 ~a 1 ~b 2 s2 >= 2 : s1 -> 1 ;"}, "no variable"},

		// Something comes between the halves, or the witness is more than the one variable.
		{[]string{secondHalf}, "fresh variable"},
		{[]string{firstHalf, "pol 1 ;"}, "second half"},
		{[]string{firstHalf, "output NONE ;"}, "second half"},
		{[]string{"red 1 a 1 ~s1 >= 1 : s1 -> 0 a -> 1 ;"}, "expected a definition"},
		{[]string{"red 1 a 1 ~s1 >= 1 : s1 -> a ;"}, "fresh variable"},
		{[]string{"red 1 a 1 ~s1 >= 1 : s1 = 0 ;"}, "expected a definition"},
		{[]string{"red s1 -> 0 ;"}, "expected a definition"},
		{[]string{"red " + limit + " a " + limit + " ~s1 >= " + limit + " : s1 -> 0 ;"}, "2^60"},
	} {
		r := replayOf(t, "1 d 1 e >= 1")
		for i, line := range c.lines {
			err := r.line(line)
			if last := i == len(c.lines)-1; !last && err != nil || last && !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("line %d of %q: %v, want %s at the end", i+1, c.lines, err, c.want)
			}
		}
	}
}

// nearDefinition returns the two lines of a true definition of s1, with perhaps a word or two changed.
func nearDefinition(rng *rand.Rand) []string {
	var sum, opposite string
	total := 0
	for _, v := range rng.Perm(len(names))[:rng.IntN(4)] {
		coefficient := 1 + rng.IntN(3)
		sum += fmt.Sprint(coefficient, " ", names[v], " ")
		opposite += fmt.Sprint(coefficient, " ~", names[v], " ")
		total += coefficient
	}
	degree := rng.IntN(total + 2)
	rest := total - degree + 1
	words := strings.Fields(fmt.Sprintf("red %s%d ~s1 >= %d : s1 -> 0 ; red %s%d s1 >= %d : s1 -> 1 ;",
		sum, max(degree, 1), degree, opposite, max(rest, 1), rest))
	for range rng.IntN(3) {
		i := rng.IntN(len(words))
		if _, err := parseNumber(words[i]); err == nil {
			words[i] = fmt.Sprint(rng.IntN(total + 2))
		} else if name := strings.TrimPrefix(words[i], "~"); name == "s1" || slices.Contains(names, name) {
			words[i] = []string{"s1", "~s1", randomLiteral(rng)}[rng.IntN(3)]
		}
	}
	return strings.SplitAfter(strings.Join(words, " "), ";")[:2]
}

// Whatever passes for a definition leaves, for all values of the other variables, a value for the fresh one.
func TestADefinitionRulesNothingOut(t *testing.T) {
	rng := rand.New(rand.NewPCG(32, 0))
	outcomes := map[bool]int{}
	for range 20_000 {
		r, lines := replayOf(t), nearDefinition(rng)
		accepted := r.line(lines[0]) == nil && r.line(lines[1]) == nil
		outcomes[accepted]++
		allHold := func(values int) bool {
			return !slices.ContainsFunc(r.constraints, func(c *constraint) bool { return !c.holds(values) })
		}
		for values := range 1 << len(names) {
			if !allHold(values) && !allHold(values|1<<len(names)) {
				t.Fatalf("%q rules out %05b", lines, values)
			}
		}
	}
	if outcomes[true] < 5000 || outcomes[false] < 5000 {
		t.Errorf("too few were accepted or rejected: %v", outcomes)
	}
}
