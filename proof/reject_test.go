package proof_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/puzzle"
)

func framed(steps string) string {
	return "pseudo-Boolean proof version 3.0\n" + steps +
		"\noutput NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;\n"
}

func modelOf(tb testing.TB, p puzzle.Puzzle) string {
	tb.Helper()
	model, err := proof.Model(p)
	if err != nil {
		tb.Fatal(err)
	}
	return string(model)
}

func TestTheCheckerSaysNo(t *testing.T) {
	solvable := puzzletest.Sample(t, "pips.txt")
	slip := puzzletest.Sample(t, "slip.txt")
	model, steps, _ := certificate(t, slip)
	reject := func(p puzzle.Puzzle, model, steps, want string) {
		t.Helper()
		err := replay(t, p, model, steps)
		if _, ok := errors.AsType[*check.Rejection](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	reject(solvable, model, steps, "for another puzzle")
	reject(solvable, modelOf(t, solvable), steps, "proof.pbp:")
	reject(slip, model+"+1 shows_0_x1_y0 >= 2 ;\n", steps, "model.opb:")
	reject(slip, model+"* comment\r+1 shows_0_x1_y0 >= 2 ;\n", steps, "model.opb:")
	reject(slip, "", steps, "model.opb:1:")
	reject(slip, strings.Replace(model, "version 1", "version 2", 1), steps, "a later pipscp")
	reject(slip, model, "", "proof.pbp:1: the proof ends")
	reject(slip, model, steps+"rup >= 1 ;\n", "after the end")
	for end := 0; end < len(steps)-1; end += 1 + len(steps)/100 {
		reject(slip, model, steps[:end], "proof.pbp:")
	}
	const x, huge = "shows_0_x1_y0", "1152921504606846976"
	for steps, want := range map[string]string{
		"":                             ":4: no contradiction",
		"a >= 1 ;":                     `:2: the rule "a"`,
		"red >= 1 ;":                   "expected a definition",
		"rup >= 1 ;":                   "does not follow",
		"rup 1 " + x + " >= 1 : 1 2 ;": "does not follow",
		"rup 1 other >= 0 ;":           "no variable",
		"rup >= 0 ; rup >= 1 ;":        "one statement",
		"pol 1 -1 * ;":                 "no factor",
		"pol 1 0 d ;":                  "no factor",
		"pol 1 2 ;":                    "one constraint",
		"pol 99999 ;":                  "no constraint",
		"del id 1 ;\npol 1 ;":          ":3: ",
		"pol " + x + " 4294967296 * 4294967296 * ;":                                   "2^60",
		"pol " + x + " 18446744073709551617 * ;":                                      "2^60",
		"rup" + strings.Repeat(" "+huge+" "+x, 16) + " >= 1 ;":                        "2^60",
		"pol ~" + x + " " + huge + " *" + strings.Repeat(" 1 "+huge+" * +", 9) + " ;": "2^60",
	} {
		reject(solvable, modelOf(t, solvable), framed(steps), want)
	}
}

func FuzzChecker(f *testing.F) {
	solvable := puzzletest.Parse(f, "2x2:1.,1.,..,..,LRLR")
	model := modelOf(f, solvable)
	for _, steps := range []string{
		"pol 1 7 + 2 d ;\nrup >= 1 ;", "pol 3 2 * ~plus_x0_y0 + 9 + 3 d ;\ndel id 2 ;",
		"rup 1 ~plus_x1_y0 1 ~plus_x0_y0 >= 1 : 1 ;\nrup -2 plus_x0_y1 3 plus_x1_y1 >= -2 ;",
		fmt.Sprint("pol 8 ", 1<<59, " * 7 + ;"),
	} {
		f.Add(steps)
	}
	f.Fuzz(func(t *testing.T, steps string) {
		if replay(t, solvable, model, framed(steps)) == nil || replay(t, solvable, model, steps) == nil {
			t.Fatal("it accepts a proof for a solvable puzzle")
		}
	})
}
