package generate

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle/pips"
)

// free stands for cells without a rule.
const free = pips.Different + 1

var ruleNames = []string{
	pips.Sum: "sum", pips.Less: "less", pips.Greater: "greater",
	pips.Equal: "equal", pips.Different: "different", free: "none",
}

// A Mix weighs the kinds of rule in Pips. It is a flag's value.
type Mix [free + 1]int

// UsualMix is close to the puzzles of the New York Times.
var UsualMix = Mix{pips.Sum: 9, pips.Less: 2, pips.Greater: 2, pips.Equal: 5, pips.Different: 1, free: 3}

// Set reads a list such as "sum=3,equal". A kind without a weight has 1, and one that is not named 0.
func (m *Mix) Set(text string) error {
	*m = Mix{}
	for item := range strings.SplitSeq(text, ",") {
		name, weight, weighed := strings.Cut(strings.ToLower(strings.TrimSpace(item)), "=")
		op := slices.Index(ruleNames, name)
		if !weighed {
			weight = "1"
		}
		n, err := strconv.ParseUint(weight, 10, 16)
		if op < 0 || err != nil {
			return fmt.Errorf("%q is not one of %s, with or without a whole weight such as sum=3",
				item, strings.Join(ruleNames, " "))
		}
		m[op] += int(n)
	}
	if *m == (Mix{}) {
		return errors.New("some weight must be above 0")
	}
	return nil
}

func (m *Mix) String() string {
	var items []string
	for op, weight := range m {
		if weight > 0 {
			items = append(items, fmt.Sprint(ruleNames[op], "=", weight))
		}
	}
	return strings.Join(items, ",")
}

// Type names the flag's value in help.
func (m *Mix) Type() string { return "list" }

// Density is the share of the weight that goes to rules.
func (m *Mix) Density() float64 {
	total := 0
	for _, weight := range m {
		total += weight
	}
	return float64(total-m[free]) / float64(total)
}

// draw picks one of the allowed kinds by weight, or free if there is none.
func (m Mix) draw(rng *rand.Rand, allowed func(pips.Op) bool) pips.Op {
	picked, total := free, 0
	for op, weight := range m {
		if weight > 0 && allowed(pips.Op(op)) {
			total += weight
			if rng.IntN(total) < weight {
				picked = pips.Op(op)
			}
		}
	}
	return picked
}
