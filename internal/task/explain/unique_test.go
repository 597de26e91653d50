package explain_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

func madeUnique(t *testing.T, entry format.Entry, limit time.Duration) explain.Draft {
	t.Helper()
	d, err := explain.Unique(t.Context(), entry, solver.Options{Engine: solver.Search, TimeLimit: limit}, 3)
	if err != nil {
		t.Fatalf("%v, for\n%s", err, puzzletest.Text(entry.Puzzle))
	}
	return d
}

// undone returns the repaired puzzle once for each change, with that change taken back. It compares the rules
// of the two puzzles, and so does not trust the repair's own account.
func undone(draft, repaired puzzle.Puzzle) (puzzles []puzzle.Puzzle) {
	if q, ok := repaired.(*magnets.Puzzle); ok {
		for i, rule := range q.Rules() {
			if !slices.ContainsFunc(draft.Rules(), func(r puzzle.Rule) bool { return r.Name == rule.Name }) {
				puzzles = append(puzzles, q.WithClues(slices.Delete(q.Clues(), i, i+1)))
			}
		}
		return puzzles
	}
	p, q := draft.(*pips.Puzzle), repaired.(*pips.Puzzle)
	restore := func(cells []int, old ...pips.Region) {
		inside := func(r pips.Region) bool { return slices.Contains(cells, r.Cells[0]) }
		regions := append(slices.DeleteFunc(slices.Clone(q.Regions), inside), old...)
		if back := (&pips.Puzzle{Cells: p.Cells, Regions: regions, Dominoes: p.Dominoes}); back.ID() != q.ID() {
			puzzles = append(puzzles, back)
		}
	}
	for _, r := range p.Regions {
		restore(r.Cells, r)
	}
	for i := range p.Cells {
		if !slices.ContainsFunc(p.Regions, func(r pips.Region) bool { return slices.Contains(r.Cells, i) }) {
			restore([]int{i})
		}
	}
	return puzzles
}

// hasLoner reports whether some solution differs from all others in what a rule can see: the pips on the
// cells, or the counts of the lines.
func hasLoner(p puzzle.Puzzle, solutions []puzzle.Solution) bool {
	alike := map[string]int{}
	for _, s := range solutions {
		key := puzzle.SolutionKey(p, s, true)
		if rows, ok := s.(magnets.Solution); ok {
			counts := map[string]int{}
			for y, row := range rows {
				for x, pole := range row {
					counts[fmt.Sprint("row ", y, pole)]++
					counts[fmt.Sprint("column ", x, pole)]++
				}
			}
			key = fmt.Sprint(counts)
		}
		alike[key]++
	}
	for _, n := range alike {
		if n == 1 {
			return true
		}
	}
	return false
}

func checkRepair(t *testing.T, p puzzle.Puzzle, repair explain.Repair, formatName string) {
	t.Helper()
	text, err := format.Text(repair.Puzzle, formatName)
	if err != nil {
		t.Fatal(err)
	}
	left := puzzletest.BruteForce(puzzletest.Parse(t, text))
	if len(left) != 1 || left[0].String() != repair.Solution.String() || p.Verify(left[0]) != nil {
		t.Fatalf("%v leaves %v, in\n%s", repair, left, puzzletest.Text(p))
	}
	lesser := undone(p, repair.Puzzle)
	if len(lesser) != len(repair.Steps) {
		t.Fatalf("%v makes %d changes to\n%s", repair, len(lesser), puzzletest.Text(p))
	}
	for _, q := range lesser {
		if len(puzzletest.BruteForce(q)) < 2 {
			t.Fatalf("%v has a change that is not needed, in\n%s", repair, puzzletest.Text(p))
		}
	}
}

func TestUniqueAgainstBruteForce(t *testing.T) {
	met := map[string]int{}
	for p := range puzzletest.Puzzles(11, puzzletest.Rounds(250, 1000)) {
		if p.Size() > map[string]int{"pips": 4, "magnets": 6}[p.Kind()] {
			continue
		}
		entry := format.Entry{Puzzle: p, Format: format.Usual(p.Kind())}
		if _, err := format.Text(p, entry.Format); err != nil {
			entry.Format = "janko"
		}
		solutions, d := puzzletest.BruteForce(p), madeUnique(t, entry, 0)
		hopeless := len(solutions) > 1 && entry.Format != "janko" && !hasLoner(p, solutions)
		mendable := len(solutions) > 1 && !hopeless
		if d.Count.Int64() != int64(len(solutions)) || d.Undecided() || d.IsUnique() != (len(solutions) == 1) ||
			d.Hopeless != hopeless || (d.Twins != nil) != hopeless || (d.Repairs != nil) != mendable || d.Minimal != mendable {
			t.Fatalf("%+v, for %d solutions of\n%s", d, len(solutions), puzzletest.Text(p))
		}
		if hopeless {
			met["twins"]++
		}
		for _, repair := range d.Repairs {
			checkRepair(t, p, repair, entry.Format)
			met[fmt.Sprint(p.Kind(), min(2, len(repair.Steps)))]++
		}
	}
	if len(met) != 5 {
		t.Errorf("want twins, and repairs of one and of more changes for each kind, but met only %v", met)
	}
}

func TestADraftWithTooManySolutionsToList(t *testing.T) {
	p := puzzletest.Parse(t, "....\n....\n....\n....\n\n01 12 23 34 45 56 60 24")
	d := madeUnique(t, format.Entry{Puzzle: p, Format: "letters"}, 0)
	if d.Complete || !d.Minimal {
		t.Fatalf("%+v", d)
	}
	for i, q := range append([]puzzle.Puzzle{d.Repairs[0].Puzzle}, undone(p, d.Repairs[0].Puzzle)...) {
		tally, err := solver.Count(t.Context(), q, solver.CountOptions{UpTo: 2})
		if err != nil || (tally.Count.Int64() == 1) != (i == 0) {
			t.Errorf("%v solutions (%v) of\n%s", tally.Count, err, puzzletest.Text(q))
		}
	}
}

func TestNYTPuzzlesAreMadeUnique(t *testing.T) {
	puzzletest.Long(t)
	var changes []int
	var slowest time.Duration
	drafts := 0
	for _, entry := range puzzletest.Corpus(t, "nyt/*") {
		var solutions []puzzle.Solution
		options := solver.CountOptions{Options: solver.Options{Engine: solver.Search}, UpTo: 2001}
		_, err := solver.All(t.Context(), entry.Puzzle, options, func(s puzzle.Solution) bool {
			solutions = append(solutions, s)
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
		if len(solutions) < 2 || len(solutions) > 2000 {
			continue
		}
		drafts++
		d := madeUnique(t, entry, 0)
		slowest = max(slowest, d.Elapsed)
		if !hasLoner(entry.Puzzle, solutions) {
			if !d.Hopeless {
				t.Errorf("%s: every solution has a twin, but %+v", entry.Name, d)
			}
			continue
		}
		if !d.Minimal {
			t.Fatalf("%s: %+v", entry.Name, d)
		}
		repair := d.Repairs[0]
		tally, err := solver.Count(t.Context(), repair.Puzzle, solver.CountOptions{})
		if err != nil || tally.Count.Int64() != 1 {
			t.Fatalf("%s: %v leaves %v solutions (%v)", entry.Name, repair, tally.Count, err)
		}
		changes = append(changes, len(repair.Steps))
	}
	slices.Sort(changes)
	t.Logf("of %d drafts, all %d with a grid of one placement were made unique", drafts, len(changes))
	t.Logf("changes: median %d, most %d; slowest draft: %v", changes[len(changes)/2], slices.Max(changes), slowest)
}
