package steps

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle"
)

// Whole runs seldom reach the harder deductions, so this tries each on marks of every kind.
func TestMagnetsDeductionsKeepEverySolutionOfTheirRules(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	narrowed := map[string]bool{}
	refuted := map[string]bool{}
	for range 400 {
		p := puzzletest.Magnets(rng, 7)
		if p.Size() > 6 {
			continue
		}
		g := newMagnets(p)
		grids := puzzletest.BruteForce(p.Keep(nil))
		for _, d := range g.deductions() {
			solutions := valuesOfSolutions(g, p.Keep(d.rules), grids)
			for range 10 {
				before := g.blank()
				for _, slot := range d.reads {
					before[slot] = min(set(1+rng.IntN(10)), before[slot])
				}
				after := slices.Clone(before)
				switch {
				case !d.apply(after):
					after = nil
					refuted[d.name] = true
				case slices.Equal(before, after):
					continue
				default:
					narrowed[d.name] = true
				}
				text := d.say(before, after)
				lost := func(values []int) bool { return withinMarks(before, values) && !withinMarks(after, values) }
				if slices.ContainsFunc(solutions, lost) || !strings.HasSuffix(text, ".") || strings.Contains(text, " .") {
					t.Fatalf("%s goes from %v to %v and says %q of\n%s", d.name, before, after, text, puzzletest.Text(p))
				}
			}
		}
	}
	if len(narrowed) != 7 || len(refuted) != 7 {
		t.Errorf("of the 7 deductions, these narrowed the marks: %v; and these refuted them: %v", narrowed, refuted)
	}
}

func valuesOfSolutions(g game, p puzzle.Puzzle, candidates []puzzle.Solution) (all [][]int) {
	for _, candidate := range candidates {
		if p.Verify(candidate) == nil {
			all = append(all, valuesOf(g, puzzle.Moves(p, candidate)))
		}
	}
	return all
}

// withinMarks is false of nil, which stands for a contradiction.
func withinMarks(m marks, values []int) bool {
	for variable, may := range m {
		if !may.has(values[variable]) {
			return false
		}
	}
	return m != nil
}

func TestEachStepOfMagnetsFollowsFromWhatItRestsOn(t *testing.T) {
	puzzletest.Long(t)
	rng := rand.New(rand.NewPCG(3, 4))
	met := map[string]int{}
	for range 1500 {
		p := puzzletest.Magnets(rng, 6)
		if p.Size() < 4 || p.Size() > 8 {
			continue
		}
		confirmPuzzle(t, p, met)
		if strings.Contains(p.Layout, "*") {
			met["single cell"]++
		}
	}
	for _, name := range []string{
		"single cell", "like poles", "clue met", "just enough room", "blanks met", "blanks needed",
		"ways to fill a line", "split", "choice",
	} {
		if met[name] == 0 {
			t.Errorf("no puzzle has a %q", name)
		}
	}
	t.Log(met)
}
