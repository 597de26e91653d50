package proof_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/internal/task/certify"
	"pipscp/proof"
	"pipscp/proof/check"
	"pipscp/proof/prove"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

func certifyCount(tb testing.TB, p puzzle.Puzzle, dir string, n int) {
	tb.Helper()
	if found, err := certify.WriteCount(tb.Context(), p, dir, n, solver.Options{}); err != nil || len(found) != n {
		tb.Fatalf("%d solutions, want %d: %v, for\n%s", len(found), n, err, puzzletest.Text(p))
	}
}

func fileIn(tb testing.TB, dir, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// smallPuzzles starts with identical dominoes and doubles, and with grids of Magnets that lie within each other.
func smallPuzzles(tb testing.TB) (puzzles []puzzle.Puzzle) {
	for _, text := range []string{
		"..\n..\n\n11 11", "..\n..\n\n12 12", "...\n...\n\n12 21 33", "AA..\nAA..\n\nA =\n\n00 00 01 01",
		"2x2:..,..,..,..,LRLR",
	} {
		puzzles = append(puzzles, puzzletest.Parse(tb, text))
	}
	return slices.AppendSeq(puzzles, puzzletest.Puzzles(24, 60))
}

func TestCountsAreCertifiedAsBruteForceHasThem(t *testing.T) {
	t.Parallel()
	several := map[string]int{}
	for _, p := range smallPuzzles(t) {
		all, dir := puzzletest.BruteForce(p), t.TempDir()
		n := len(all)
		if n > 300 {
			continue
		}
		certifyCount(t, p, dir, n)
		for claim := max(n-1, 0); claim <= n+1; claim++ {
			if err := certify.CheckCount(t.Context(), p, dir, claim); (err == nil) != (claim == n) {
				t.Fatalf("checking %d of %d: %v, for\n%s", claim, n, err, puzzletest.Text(p))
			}
			if claim == n {
				continue
			}
			found, err := certify.WriteCount(t.Context(), p, dir, claim, solver.Options{})
			if !errors.Is(err, certify.ErrOtherCount) || len(found) != n {
				t.Fatalf("proving %d of %d: %d found, %v, for\n%s", claim, n, len(found), err, puzzletest.Text(p))
			}
		}
		if n < 2 {
			continue
		}
		several[p.Kind()]++
		// The others' constraints must leave each solution, or one of them excludes two.
		for i := 0; i < n; i += 1 + n/8 {
			left, err := prove.Without(t.Context(), p, slices.Delete(slices.Clone(all), i, i+1), nil)
			if err != nil || left == nil || left.String() != sorted(all[i]).String() {
				t.Fatalf("got %v, %v, want %v, for\n%s", left, err, all[i], puzzletest.Text(p))
			}
		}
	}
	if several["pips"] < 10 || several["magnets"] < 10 {
		t.Errorf("too few puzzles have several solutions: %v", several)
	}
}

func sorted(solution puzzle.Solution) puzzle.Solution {
	if placements, ok := solution.(pips.Solution); ok {
		return placements.Sorted()
	}
	return solution
}

func wantRejection(t *testing.T, p puzzle.Puzzle, n int, list, model, steps, want string) {
	t.Helper()
	err := check.Count(t.Context(), p, n, strings.NewReader(list), strings.NewReader(model), strings.NewReader(steps))
	if _, ok := errors.AsType[*check.Rejection](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a rejection with %q, for\n%s", err, want, list)
	}
}

func TestAChangedListIsRejected(t *testing.T) {
	for _, c := range []struct{ puzzle, wrong string }{
		{"A.\n..\n\nA 1\n\n12 34", "v lay_3_4_right_x0_y0 lay_1_2_right_x0_y1\n"},
		{"2x2:1.,..,..,..,LRLR", "v plus_x1_y0\n"},
	} {
		p, dir := puzzletest.Parse(t, c.puzzle), t.TempDir()
		n := len(puzzletest.BruteForce(p))
		certifyCount(t, p, dir, n)
		model, steps := fileIn(t, dir, proof.ModelFile), fileIn(t, dir, proof.ProofFile)
		lines := slices.Collect(strings.Lines(fileIn(t, dir, proof.SolutionsFile)))
		list, short := strings.Join(lines, ""), strings.Join(lines[:n], "")
		altered := strings.NewReplacer("x0", "x1", "x1", "x0").Replace(lines[n])

		wantRejection(t, p, n, short, model, steps, "the number of listed solutions")
		wantRejection(t, p, n-1, short, model, steps, "the certificate is for --solutions")
		wantRejection(t, p, n, short+lines[1], model, steps, "repeats solution 1")
		wantRejection(t, p, n+1, list+lines[1], model, steps, "repeats solution 1")
		wantRejection(t, p, n, short+altered, model, steps, proof.SolutionsFile)
		wantRejection(t, p, n, short+c.wrong, model, steps, "this is no solution")
		wantRejection(t, p, n, strings.Replace(list, "version 1", "version 2", 1), model, steps, "a later pipscp")

		// Left out of the model too, and with no comment to give it away.
		comment := "excluded: " + strconv.Itoa(n)
		silent := strings.Replace(model, comment, "", 1)
		wantRejection(t, p, n-1, short, silent, steps, "not the puzzle's model")
		wantRejection(t, p, 0, "", silent, steps, "not the puzzle's model")
		wantRejection(t, p, n-1, short, silent[:strings.LastIndex(silent, "* not solution")], steps, proof.ProofFile)
	}
}

func TestAConstraintThatExcludesTwoIsRejected(t *testing.T) {
	p := puzzletest.Parse(t, "..\n\n12")
	rules, _, _ := certificate(t, p)
	const list = "* pipscp solutions version 1\nv lay_1_2_right_x0_y0\n"
	// This does refute the model with the wider constraint.
	const steps = "pseudo-Boolean proof version 3.0\nrup >= 1 ;\n" +
		"output NONE ;\nconclusion UNSAT ;\nend pseudo-Boolean proof ;\n"
	wantRejection(t, p, 1, list, rules+"-1 domino_right_x0_y0 >= 0 ;\n", steps, "not the puzzle's model")
	wantRejection(t, p, 1, list, rules+"-1 lay_1_2_right_x0_y0 >= 0 ;\n", steps, "does not follow")
}

func TestACountHoldsWithAnyMargin(t *testing.T) {
	dir := t.TempDir()
	certifyCount(t, puzzletest.Parse(t, " A.\n ..\n\nA 1\n\n12 34"), dir, 4)
	if err := certify.CheckCount(t.Context(), puzzletest.Parse(t, "B.\n..\n\nB 1\n\n43 21"), dir, 4); err != nil {
		t.Error(err)
	}
}

func TestThousandsOfSolutionsAreCertified(t *testing.T) {
	puzzletest.Long(t)
	// Five dominoes lie in a row in any order, and all but the double either way round.
	certifyCount(t, puzzletest.Parse(t, "..........\n\n01 23 45 16 22"), t.TempDir(), 120*16)
}

func TestVeriPBAgreesOnCounts(t *testing.T) {
	puzzletest.NeedTool(t, "veripb")
	verify := func(t *testing.T, p puzzle.Puzzle, dir string) {
		veripb := exec.Command("veripb", filepath.Join(dir, proof.ModelFile), filepath.Join(dir, proof.ProofFile))
		out, err := veripb.CombinedOutput()
		if _, rest, _ := bytes.Cut(out, []byte("\n")); err != nil || string(rest) != "s VERIFIED UNSATISFIABLE\n" {
			t.Errorf("%v\n%s\nfor\n%s", err, out, puzzletest.Text(p))
		}
	}
	dir := t.TempDir()
	for _, p := range smallPuzzles(t) {
		if n := len(puzzletest.BruteForce(p)); n <= 300 {
			certifyCount(t, p, dir, n)
			verify(t, p, dir)
		}
	}
	for name, counted := range map[string]func(*testing.T) map[puzzle.Puzzle]int{"nyt": nytCounts, "magnets": published} {
		t.Run(name, func(t *testing.T) {
			puzzletest.Long(t)
			t.Parallel()
			var times []time.Duration
			dir := t.TempDir()
			for p, n := range counted(t) {
				start := time.Now()
				certifyCount(t, p, dir, n) // which runs our checker
				times = append(times, time.Since(start))
				verify(t, p, dir)
			}
			slices.Sort(times)
			t.Logf("%d proved and checked: median %v, worst %v", len(times), times[len(times)/2], slices.Max(times))
		})
	}
}

// nytCounts gives the NYT's puzzles that have at most 100 placements.
func nytCounts(t *testing.T) map[puzzle.Puzzle]int {
	counts := map[puzzle.Puzzle]int{}
	_, rows, _ := strings.Cut(fileIn(t, "", puzzletest.CorpusPaths(t, "nyt-counts.tsv")[0]), "\n")
	for row := range strings.Lines(rows) {
		fields := strings.Fields(row)
		n, err := strconv.Atoi(fields[2])
		if err != nil {
			t.Fatal(err)
		}
		if n <= 100 {
			path := puzzletest.CorpusPaths(t, "nyt/"+fields[0]+".json")[0]
			counts[puzzletest.Read(t, path+"#"+fields[1])[0].Puzzle] = n
		}
	}
	return counts
}

// published gives Tatham's and janko's puzzles, which have one solution each.
func published(t *testing.T) map[puzzle.Puzzle]int {
	counts := map[puzzle.Puzzle]int{}
	for _, entry := range puzzletest.Corpus(t, "magnets-tatham/*.txt", "magnets-janko.json") {
		counts[entry.Puzzle] = 1
	}
	return counts
}
