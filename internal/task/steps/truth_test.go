package steps

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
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

// A judge confirms steps by brute force. A step is true if it holds in every placement that agrees with the board,
// and obeys the rules and the steps that it names.
type judge struct {
	*testing.T
	placements []placement
	story      string
	tally      map[string]int
}

// conclusions has, by the number of a step, what it says.
type conclusions map[int][]mark

func (pl placement) agrees(said []mark) bool {
	return !slices.ContainsFunc(said, func(o mark) bool { return o.values.has(pl.values[o.variable]) })
}

func newJudge(t *testing.T, p puzzle.Puzzle, position []puzzle.Move, steps []Step, tally map[string]int) *judge {
	j := &judge{T: t, story: fmt.Sprint(puzzletest.Text(p), position, "\n", outline(steps, "")), tally: tally}
	r := newReasoner(t.Context(), p, position, 0)
	var alone []puzzle.Puzzle
	for rule := range p.Rules() {
		alone = append(alone, p.Keep([]int{rule}))
	}
	for _, solution := range puzzletest.BruteForce(p.Keep(nil)) {
		pl := placement{values: valuesOf(r, puzzle.Moves(p, solution)), faces: map[puzzle.Cell]string{}}
		for _, face := range p.Diagram(solution).Faces {
			pl.faces[face.Cell] = face.Text
		}
		for _, one := range alone {
			pl.breaks = append(pl.breaks, one.Verify(solution) != nil)
		}
		switch {
		case withinMarks(r.start, pl.values):
			j.placements = append(j.placements, pl)
		case p.Verify(solution) == nil && withinMarks(withMoves(r, position), pl.values):
			t.Fatalf("the board at the start rules out a solution:\n%s", j.story)
		}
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
			slices.ContainsFunc(step.After, func(n int) bool { return !pl.agrees(known[n]) })
	})
}

// confirm reports whether the steps end in a contradiction.
func (j *judge) confirm(steps []Step, known conclusions) (ends bool) {
	for _, step := range steps {
		ends = step.said == nil
		allowed := j.allowed(step, known)
		isLost := func(pl placement) bool {
			excludes := func(e Exclusion) bool { return pl.faces[e.Cell] == fmt.Sprint(e.Value) }
			return ends || !pl.agrees(step.said) || slices.ContainsFunc(step.Excludes, excludes)
		}
		switch {
		case step.other != 0:
			j.confirmChoice(step, allowed)
		case slices.ContainsFunc(allowed, isLost):
			j.Fatalf("step %d does not follow:\n%s", step.Number, j.story)
		case step.Cases != nil:
			j.confirmCases(step, known)
		default:
			j.tally[step.by]++
		}
		known[step.Number] = step.said
	}
	return ends
}

func (j *judge) confirmCases(step Step, known conclusions) {
	j.tally["split"]++
	for _, c := range step.Cases[:len(step.Cases)-1] {
		within := maps.Clone(known)
		within[step.Number] = []mark{{c.supposed.variable, ^c.supposed.values}}
		if !j.confirm(c.Steps, within) {
			j.Fatalf("a case of step %d has no end:\n%s", step.Number, j.story)
		}
	}
}

func (j *judge) confirmChoice(step Step, allowed []placement) {
	j.tally["choice"]++
	for _, said := range [][]mark{step.said, {{step.said[0].variable, ^step.other}}} {
		solves := func(pl placement) bool { return !slices.Contains(pl.breaks, true) && pl.agrees(said) }
		if !slices.ContainsFunc(allowed, solves) {
			j.Fatalf("step %d is no free choice:\n%s", step.Number, j.story)
		}
	}
}

// left returns the placements that agree with all the steps.
func (j *judge) left(known conclusions) []placement {
	return j.allowed(Step{After: slices.Collect(maps.Keys(known))}, known)
}

// confirmPuzzle follows the way to a solution and a hint, or the refutation that deductions give without counting
// reasons.
func confirmPuzzle(t *testing.T, p puzzle.Puzzle, tally map[string]int) {
	solutions := puzzletest.BruteForce(p)
	steps, refuted := Refute(t.Context(), p)
	if refuted != (solutions == nil) {
		t.Fatalf("refuted is %v with %d solutions:\n%s%s", refuted, len(solutions), puzzletest.Text(p), outline(steps, ""))
	}
	if len(steps) == 1 && steps[0].by == "" && puzzletest.BruteForce(p.Keep(steps[0].Rules)) != nil {
		t.Fatalf("the rules of the one step can hold:\n%s%s", puzzletest.Text(p), outline(steps, ""))
	}
	if p.Keep(nil).Obstacle() != "" {
		return
	}
	r := newReasoner(t.Context(), p, nil, solveWork)
	if refuted {
		moves, _ := r.refute(r.start)
		steps = r.tell(r.trim(r.start, moves, r.nothing()))
		if j := newJudge(t, p, nil, steps, tally); !j.confirm(steps, conclusions{}) {
			t.Fatalf("the refutation has no end:\n%s", j.story)
		}
		return
	}
	solution := solutions[len(solutions)/2]
	moves := puzzle.Moves(p, solution)
	steps, _ = Solve(t.Context(), p, solution)
	j, known := newJudge(t, p, nil, steps, tally), conclusions{}
	j.confirm(steps, known)
	if left := j.left(known); len(left) != 1 || !slices.Equal(left[0].values, valuesOf(r, moves)) {
		t.Fatalf("the steps leave %d placements, and not just the solution:\n%s", len(left), j.story)
	}
	if played := len(moves) / 3; played < len(moves) {
		confirmHint(t, p, moves[:played], moves[played:], tally)
	}
}

// confirmHint holds that the steps of a hint leave only placements with its move.
func confirmHint(t *testing.T, p puzzle.Puzzle, position, open []puzzle.Move, tally map[string]int) {
	next, steps, found := Next(t.Context(), p, position, open)
	if !found {
		return
	}
	tally["hint"]++
	j, known := newJudge(t, p, position, steps, tally), conclusions{}
	j.confirm(steps, known)
	made := withMoves(newGame(p, nil), []puzzle.Move{next})
	if !slices.Contains(open, next) || slices.ContainsFunc(j.left(known), func(pl placement) bool {
		return !withinMarks(made, pl.values)
	}) {
		t.Fatalf("the steps do not lead to %v:\n%s", next, j.story)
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
		"split", "choice", "box", "rule", "rule and halves", "pip", "total", "lone cell", "cell", "domino", "hint",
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
