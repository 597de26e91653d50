package check_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"pipscp/internal/encode/zeroone"
	"pipscp/internal/puzzletest"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
)

const (
	head = "pseudo-Boolean proof version 3.0\n"
	tail = "output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;\n"
)

// A certificate is the text of its files.
type certificate struct{ list, model, steps string }

// claim returns the best certificate that the prover gives for p having just those solutions, be that true or not.
func claim(tb testing.TB, p puzzle.Puzzle, solutions []puzzle.Solution) certificate {
	tb.Helper()
	m, err := zeroone.Build(tb.Context(), p, 0)
	if err != nil {
		tb.Fatal(err)
	}
	var steps strings.Builder
	excludeErr := m.Exclude(solutions)
	model, modelErr := m.OPB(tb.Context(), false)
	_, proveErr := prove.Without(tb.Context(), p, solutions, &steps)
	if err := errors.Join(excludeErr, modelErr, proveErr); err != nil {
		tb.Fatal(err)
	}
	return certificate{string(m.List(solutions)), string(model), steps.String()}
}

func (c certificate) check(tb testing.TB, p puzzle.Puzzle, n int) error {
	text := strings.NewReader
	return check.Count(tb.Context(), p, n, text(c.list), text(c.model), text(c.steps))
}

// alter changes a few words or lines of a text for others of it.
func alter(rng *rand.Rand, text string) string {
	separator := []string{" ", "\n"}[rng.IntN(2)]
	pieces := strings.Split(text, separator)
	for range rng.IntN(3) {
		i := rng.IntN(len(pieces))
		pieces = slices.Replace(pieces, i, i+rng.IntN(2), pieces[rng.IntN(len(pieces))])
	}
	return strings.Join(pieces, separator)
}

// A true certificate is the nearest thing to a false one. The forger moves its proof to a claim of one
// solution fewer, one more or none, cuts its proof short, and alters any of the files.
func TestNoCertificateIsAcceptedForAWrongCount(t *testing.T) {
	rng := rand.New(rand.NewPCG(30, 1))
	tried := map[string]int{}
	for p := range puzzletest.Puzzles(30, puzzletest.Rounds(60, 600)) {
		all := puzzletest.BruteForce(p)
		if len(all) == 0 || len(all) > 30 {
			continue
		}
		tried[p.Kind()]++
		honest := claim(t, p, all)
		if err := honest.check(t, p, len(all)); err != nil {
			t.Fatalf("%v, for\n%s", err, puzzletest.Text(p))
		}
		lines := slices.Collect(strings.Lines(honest.steps))
		for n, listed := range map[int][]puzzle.Solution{0: nil, len(all) - 1: all[1:], len(all) + 1: all} {
			base := claim(t, p, listed)
			base.model = strings.Replace(base.model, "excluded:", "", 1) // which would give the count away
			for try := range 12 {
				forged := base
				forged.steps = []string{
					honest.steps, alter(rng, honest.steps), strings.Join(lines[:1+rng.IntN(len(lines)-3)], "") + tail,
					fmt.Sprintf("%spol %d ;\n%s", head, 1+rng.IntN(strings.Count(base.model, ";")), tail),
				}[try%4]
				if try >= 8 {
					forged.list, forged.model = alter(rng, honest.list), alter(rng, []string{base.model, honest.model}[try%2])
				}
				if forged.check(t, p, n) == nil {
					t.Fatalf("%d is accepted in place of %d for\n%s\n%v", n, len(all), puzzletest.Text(p), forged)
				}
			}
		}
	}
	if tried["pips"] < 10 || tried["magnets"] < 10 {
		t.Errorf("too few puzzles were tried: %v", tried)
	}
}

func TestEachBoundOfTheFiles(t *testing.T) {
	p := puzzletest.Parse(t, "..\n\n12")
	good := claim(t, p, puzzletest.BruteForce(p))
	lines := slices.Collect(strings.Lines(good.list))
	rules := slices.Collect(strings.Lines(good.model))
	steps := strings.TrimSuffix(strings.TrimPrefix(good.steps, head), tail)
	for _, c := range []struct {
		n    int
		with certificate // the files that differ from the good ones
		want string
	}{
		{2, certificate{}, "<nil>"},
		{-1, certificate{}, "no number of solutions"},
		{1, certificate{}, "solutions.list:4: the number of listed solutions is 2, not 1"},
		{3, certificate{}, "solutions.list:4: the number of listed solutions is 2, not 3"},
		{1, certificate{list: lines[0] + lines[1]}, "the certificate is for --solutions 2, not 1"},
		{2, certificate{list: "\ufeff" + lines[0] + "\n" + lines[2] + lines[1]}, "not the puzzle's model"},
		{2, certificate{list: "\ufeff" + good.list + "\n"}, "<nil>"},
		{2, certificate{list: lines[1] + lines[2]}, `solutions.list:1: expected "* pipscp solutions version 1"`},
		{2, certificate{list: strings.Replace(good.list, "version 1", "version 2", 1)}, "a later pipscp"},
		{2, certificate{list: lines[0] + lines[1] + lines[1]}, "solutions.list:3: this repeats solution 1"},
		{2, certificate{list: good.list + "w\n"}, `expected "v"`},
		{2, certificate{list: good.list + "v\n"}, "this is no solution"},
		{2, certificate{list: good.list + "v other\n"}, "no variable of the model"},
		{2, certificate{list: strings.TrimSpace(good.list) + " shows_1_x0_y0"}, "names more than"},

		{2, certificate{model: "\n* a note\n" + good.model}, "<nil>"},
		{2, certificate{model: strings.Join(rules[:len(rules)-1], "")}, "not the puzzle's model"},
		{2, certificate{model: good.model + rules[len(rules)-1]}, "not the puzzle's model"},
		{2, certificate{model: strings.Replace(good.model, "version 1", "version 2", 1)}, "a later pipscp"},

		{2, certificate{steps: head + "\n" + steps + tail + "\n"}, "<nil>"},
		{2, certificate{steps: head + "%" + strings.Repeat(" ", 1<<20) + "\n" + steps + tail}, "<nil>"},
		{2, certificate{steps: "\n" + good.steps}, "proof.pbp:1: expected"},
		{2, certificate{steps: good.steps + "pol 1 ;\n"}, "after the end"},
		{2, certificate{steps: strings.TrimSuffix(good.steps, "end pseudo-Boolean proof ;\n")}, "the proof ends before"},
		{2, certificate{steps: head + tail}, "proof.pbp:3: no contradiction"},
		{2, certificate{steps: head + "output NONE ;\n" + steps}, `proof.pbp:3: expected "conclusion UNSAT ;"`},
	} {
		files := certificate{
			cmp.Or(c.with.list, good.list), cmp.Or(c.with.model, good.model), cmp.Or(c.with.steps, good.steps),
		}
		if err := files.check(t, p, c.n); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%d with %.300q: %v, want %s", c.n, c.with, err, c.want)
		}
	}
}

func TestACheckThatCannotBeDoneAcceptsNothing(t *testing.T) {
	p := puzzletest.Parse(t, "AA\n\nA =\n\n12")
	c := claim(t, p, nil)
	text := func(s string) io.Reader { return strings.NewReader(s) }
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := check.Check(t.Context(), p, text(c.model), text(c.steps)); err != nil {
		t.Fatal(err)
	}
	for i, err := range []error{
		check.Check(ended, p, text(c.model), text(c.steps)),
		check.Check(t.Context(), p, nil, text(c.steps)),
		check.Check(t.Context(), p, text(c.model), nil),
		check.Count(t.Context(), p, 1, nil, text(c.model), text(c.steps)),
		check.Check(t.Context(), p, text(c.model), io.MultiReader(text(c.steps), iotest.ErrReader(io.ErrClosedPipe))),
	} {
		if _, rejected := errors.AsType[*check.Rejection](err); err == nil || rejected {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

// alterNumber changes one number, literal or hint of a proof a little, which often leaves it valid.
func alterNumber(rng *rand.Rand, steps string) string {
	lines := strings.Split(steps, "\n")
	i := 1 + rng.IntN(len(lines)-5)
	words := strings.Fields(lines[i])
	k := 1 + rng.IntN(len(words)-1)
	switch n, err := strconv.Atoi(words[k]); {
	case rng.IntN(4) == 0:
		words = slices.Delete(words, k, k+1)
	case err == nil:
		words[k] = strconv.Itoa(n + 2*rng.IntN(2) - 1)
	default:
		words[k] = strings.TrimPrefix("~"+words[k], "~~")
	}
	lines[i] = strings.Join(words, " ")
	return strings.Join(lines, "\n")
}

func TestWhatVeriPBRejectsIsRejected(t *testing.T) {
	puzzletest.NeedTool(t, "veripb")
	rng := rand.New(rand.NewPCG(32, 1))
	model, steps := filepath.Join(t.TempDir(), "model.opb"), filepath.Join(t.TempDir(), "proof.pbp")
	accepted, rejected := 0, 0
	for i := 0; accepted < 400; i++ {
		p := []puzzle.Puzzle{puzzletest.Pips(rng, 8), puzzletest.Magnets(rng, 7)}[i%2]
		honest := claim(t, p, nil)
		if !strings.Contains(honest.steps, "\nred ") {
			continue
		}
		for try := range 30 {
			forged := honest
			forged.steps = []func(*rand.Rand, string) string{alterNumber, alterNumber, alter}[try%3](rng, honest.steps)
			if forged.steps == honest.steps {
				continue
			} else if forged.check(t, p, 0) != nil {
				rejected++
				continue
			}
			accepted++
			err := errors.Join(
				os.WriteFile(model, []byte(forged.model), 0o666), os.WriteFile(steps, []byte(forged.steps), 0o666))
			out, _ := exec.Command("veripb", model, steps).CombinedOutput()
			if _, verdict, _ := strings.Cut(string(out), "\n"); err != nil || verdict != "s VERIFIED UNSATISFIABLE\n" {
				t.Fatalf("we accept, but VeriPB says %.600s (%v), for\n%s\n%s", out, err, puzzletest.Text(p), forged.steps)
			}
		}
	}
	t.Logf("%d altered proofs were accepted by both, and %d rejected by us", accepted, rejected)
}
