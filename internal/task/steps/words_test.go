package steps

import (
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

// Each puzzle has no solution or one, and its steps must have some words and lack others.
func TestSentencesAreTrueAndWhole(t *testing.T) {
	for name, c := range map[string]struct{ puzzle, has, lacks string }{
		"a domino within a region keeps its rule": {
			"AA.\n...\n\nA 7\n\n01 03 44", "No spare domino fits on (0,0)-(1,0)", "on (0,0)-(1,0) can only be",
		},
		"an all-equal region is settled whole": {
			"AAAB\n..BB\n\nA =\nB 4\n\n22 21 13 00", "(0,0), (1,0) and (2,0) must be 2", "",
		},
		"a sum bounds its cells fully":          {"AA..\n\nA 2\n\n14 16", "", "at most 3"},
		"a one-cell sum is no step":             {"A.\nB.\n\nA 3\nB 5\n\n31 52", "(0,0) is 3", "add up to"},
		"the pips that the box lacks are named": {"A.\n\nA <3\n\n12", "The box has no 0, 3, 4, 5 or 6", ""},
		"the box's highest pip is named": {
			".AA.\n\nA 17\n\n9-1 8-2", "No half has more than 9 pips", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := puzzletest.Parse(t, c.puzzle)
			r := newReasoner(t.Context(), p, nil, solveWork)
			moves := r.deduce(slices.Clone(r.start))
			need := r.nothing()
			for _, mv := range moves {
				need.add(mv.out)
			}
			text := outline(r.tell(r.trim(r.start, moves, need)), "")
			if !strings.Contains(text, c.has) || c.lacks != "" && strings.Contains(text, c.lacks) {
				t.Errorf("the steps are\n%s", text)
			}
		})
	}
}
