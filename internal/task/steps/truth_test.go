package steps

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
)

// A placement is a solution of a puzzle without its rules.
type placement struct {
	values []int
	faces  map[puzzle.Cell]string
	breaks []bool // by rule
}

// A judge confirms steps by brute force. A step is true if it holds in every placement that obeys the rules that it
// names and the conclusions of the steps that it names.
type judge struct {
	*testing.T
	game
	placements []placement
	story      string
	tally      map[string]int
}

// conclusions has, by the number of a step, whether a placement agrees with it.
type conclusions map[int]func(placement) bool

func newJudge(t *testing.T, p puzzle.Puzzle, steps []Step, tally map[string]int) *judge {
	j := &judge{T: t, game: newGame(p), story: puzzletest.Text(p) + outline(steps, ""), tally: tally}
	var alone []puzzle.Puzzle
	for rule := range p.Rules() {
		alone = append(alone, p.Keep([]int{rule}))
	}
	for _, solution := range puzzletest.BruteForce(p.Keep(nil)) {
		pl := placement{values: j.values(solution), faces: map[puzzle.Cell]string{}}
		for _, face := range p.Diagram(solution).Faces {
			pl.faces[face.Cell] = strings.ReplaceAll(face.Text, "−", "-")
		}
		for _, one := range alone {
			pl.breaks = append(pl.breaks, one.Verify(solution) != nil)
		}
		j.placements = append(j.placements, pl)
	}
	return j
}

// allowed returns the placements that agree with all that a step rests on.
func (j *judge) allowed(step Step, known conclusions) []placement {
	for _, n := range step.After {
		if known[n] == nil {
			j.Fatalf("step %d rests on %d, which is not before it in its case:\n%s", step.Number, n, j.story)
		}
	}
	return slices.DeleteFunc(slices.Clone(j.placements), func(pl placement) bool {
		return slices.ContainsFunc(step.Rules, func(rule int) bool { return pl.breaks[rule] }) ||
			slices.ContainsFunc(step.After, func(n int) bool { return !known[n](pl) })
	})
}

// conclusion takes pips and poles from the step. Where dominoes lie is only in its text, so that comes from the moves.
func (j *judge) conclusion(step Step, moves []*move) func(placement) bool {
	return func(pl placement) bool {
		for _, mv := range moves {
			if slices.ContainsFunc(mv.out, func(o mark) bool { return o.values.has(pl.values[o.variable]) }) {
				return false
			}
		}
		return !slices.ContainsFunc(step.Excludes, func(e Exclusion) bool { return pl.faces[e.Cell] == fmt.Sprint(e.Value) })
	}
}

func (j *judge) confirm(steps []Step, moves []*move, known conclusions) {
	moves = slices.DeleteFunc(slices.Clone(moves), (*move).silent)
	for _, step := range steps {
		own := moves[:max(1, len(step.Cases)-1)]
		moves = moves[len(own):]
		holds := j.conclusion(step, own)
		allowed := j.allowed(step, known)
		switch mv := own[0]; {
		case mv.isChoice():
			j.confirmChoice(step, mv, allowed)
		case mv.ends && len(allowed) > 0, slices.ContainsFunc(allowed, func(pl placement) bool { return !holds(pl) }):
			j.Fatalf("step %d does not follow:\n%s", step.Number, j.story)
		case mv.by != nil:
			j.tally[mv.by.name]++
		default:
			j.confirmCases(step, own, known)
		}
		known[step.Number] = holds
		if own[0].by != nil {
			j.repeat(step, own[0], known)
		}
	}
}

// repeat adds to a conclusion the earlier marks of the variables that it changes, as its sentence does.
func (j *judge) repeat(step Step, mv *move, known conclusions) {
	holds := known[step.Number]
	possible := make(marks, len(j.start()))
	for _, pl := range j.allowed(Step{After: step.After}, known) {
		for v, value := range pl.values {
			possible[v] |= only(value)
		}
	}
	known[step.Number] = func(pl placement) bool {
		return holds(pl) && !slices.ContainsFunc(mv.out, func(o mark) bool {
			return !possible[o.variable].has(pl.values[o.variable])
		})
	}
}

func (j *judge) confirmCases(step Step, failures []*move, known conclusions) {
	j.tally["split"]++
	for k, mv := range failures {
		within := maps.Clone(known)
		within[step.Number] = func(pl placement) bool { return mv.about.values.has(pl.values[mv.about.variable]) }
		j.confirm(step.Cases[k].Steps, mv.inner, within)
		if !ended(mv.inner) {
			j.Fatalf("a case of step %d has no end:\n%s", step.Number, j.story)
		}
	}
}

func (j *judge) confirmChoice(step Step, mv *move, allowed []placement) {
	j.tally["choice"]++
	for _, values := range []set{mv.about.values, mv.other} {
		if !slices.ContainsFunc(allowed, func(pl placement) bool {
			return !slices.Contains(pl.breaks, true) && values.has(pl.values[mv.about.variable])
		}) {
			j.Fatalf("step %d is no free choice:\n%s", step.Number, j.story)
		}
	}
}

// confirmPuzzle follows the way to a solution, or the refutation that deductions give without counting reasons.
func confirmPuzzle(t *testing.T, p puzzle.Puzzle, tally map[string]int) {
	solutions := puzzletest.BruteForce(p)
	steps, refuted := Refute(t.Context(), p)
	if refuted != (solutions == nil) {
		t.Fatalf("refuted is %v with %d solutions:\n%s%s", refuted, len(solutions), puzzletest.Text(p), outline(steps, ""))
	}
	if len(steps) == 1 && puzzletest.BruteForce(p.Keep(steps[0].Rules)) != nil {
		t.Fatalf("the rules of the one step can hold:\n%s%s", puzzletest.Text(p), outline(steps, ""))
	}
	if p.Keep(nil).Obstacle() != "" {
		return
	}
	r := newReasoner(t.Context(), newGame(p), solveWork)
	var moves []*move
	var found bool
	if refuted {
		moves, found = r.refute(r.start)
		moves = r.trim(r.start, moves, r.nothing())
	} else {
		moves, found = r.solve(r.values(solutions[len(solutions)/2]))
	}
	if !found || ended(moves) != refuted {
		t.Fatalf("no steps to the end of\n%s", puzzletest.Text(p))
	}
	steps = r.tell(moves)
	j := newJudge(t, p, steps, tally)
	known := conclusions{}
	j.confirm(steps, moves, known)
	if left := j.allowed(Step{After: slices.Collect(maps.Keys(known))}, known); !refuted &&
		(len(left) != 1 || !slices.Equal(left[0].values, r.values(solutions[len(solutions)/2]))) {
		t.Fatalf("the steps leave %d placements, and not just the solution:\n%s", len(left), j.story)
	}
}

func TestEachStepFollowsFromWhatItRestsOn(t *testing.T) {
	tally := map[string]int{}
	rng := rand.New(rand.NewPCG(25, 1))
	for range 150 {
		confirmPuzzle(t, puzzletest.Pips(rng, 4), tally)
		confirmPuzzle(t, puzzletest.CoarsePips(rng, 4), tally)
		confirmPuzzle(t, puzzletest.Magnets(rng, 3), tally)
	}
	for _, name := range []string{
		"split", "choice", "rule", "rule and halves", "pip", "total", "lone cell", "cell", "cell and rule", "domino",
	} {
		if tally[name] == 0 {
			t.Errorf("no step is of the sort %q, among %v", name, tally)
		}
	}
	t.Log(tally)
}

func TestEachStepFollowsOnLargerPuzzles(t *testing.T) {
	puzzletest.Long(t)
	tally := map[string]int{}
	for p := range puzzletest.Puzzles(25, 200) {
		confirmPuzzle(t, p, tally)
	}
	t.Log(tally)
}
