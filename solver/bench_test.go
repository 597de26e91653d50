package solver_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// baseline returns the seconds that the C++ backtracker beside the corpus needs for those files.
func baseline(b *testing.B, args ...string) float64 {
	b.Helper()
	out, err := exec.Command(filepath.Join(puzzletest.Root(), "..", "shared", "baseline", "run"), args...).Output()
	words := strings.Fields(string(out))
	if len(words) == 0 {
		b.Fatal("the baseline printed nothing: ", err)
	}
	seconds, err := strconv.ParseFloat(words[len(words)-1], 64)
	if err != nil {
		b.Fatal(err)
	}
	return seconds
}

// times returns the seconds for each puzzle, and their sum. An undecided one counts at its limit.
func times(b *testing.B, entries []format.Entry, options solver.Options) (each []float64, total float64) {
	b.Helper()
	for _, entry := range entries {
		seconds := solve(b, entry.Puzzle, options).Elapsed.Seconds()
		each = append(each, seconds)
		total += seconds
	}
	return each, total
}

func BenchmarkSearchAgainstBaseline(b *testing.B) {
	for _, set := range []string{"nyt", "made/game-size"} {
		b.Run(filepath.Base(set), func(b *testing.B) {
			paths := puzzletest.CorpusPaths(b, set+"/*")
			entries := puzzletest.Corpus(b, set+"/*")
			var ours, theirs, worst float64
			for b.Loop() {
				each, total := times(b, entries, searching)
				ours += total
				theirs += baseline(b, paths...)
				worst = max(worst, slices.Max(each))
			}
			b.ReportMetric(theirs/ours, "speed-up")
			b.ReportMetric(worst, "worst-s")
		})
	}
}

func BenchmarkSearchOnTight(b *testing.B) {
	for _, set := range []string{"tight-*/*", "wide-*/*", "magnets-tight-*"} {
		b.Run(strings.TrimRight(set, "-*/"), func(b *testing.B) { searchAgainstCPSAT(b, puzzletest.Corpus(b, "made/"+set)) })
	}
}

func searchAgainstCPSAT(b *testing.B, entries []format.Entry) {
	var ours, theirs, worst, worstCount float64
	for b.Loop() {
		each, total := times(b, entries, solver.Options{Engine: solver.Search, TimeLimit: 5 * time.Second, Seed: 1})
		_, byCPSAT := times(b, entries, solver.Options{TimeLimit: 5 * time.Second, Seed: 1})
		ours += total
		theirs += byCPSAT
		worst = max(worst, slices.Max(each))
		for _, entry := range entries {
			options := solver.CountOptions{Options: solver.Options{TimeLimit: 5 * time.Second, Seed: 1}, UpTo: 2}
			worstCount = max(worstCount, count(b, entry.Puzzle, options).Elapsed.Seconds())
		}
	}
	b.ReportMetric(ours/theirs, "share-of-cpsat")
	b.ReportMetric(worst, "worst-s")
	b.ReportMetric(worstCount, "worst-up-to-2-s")
}

func BenchmarkCountAgainstBaseline(b *testing.B) {
	paths := puzzletest.CorpusPaths(b, "nyt/*")
	entries := puzzletest.Corpus(b, "nyt/*")
	var ours, theirs float64
	for b.Loop() {
		for _, entry := range entries {
			ours += count(b, entry.Puzzle, solver.CountOptions{}).Elapsed.Seconds()
		}
		theirs += baseline(b, append([]string{"--count"}, paths...)...)
	}
	b.ReportMetric(theirs/ours, "speed-up")
}

// The default parameters for Magnets are the lean ones.
func BenchmarkSearchAgainstBooleanOn16x16(b *testing.B) {
	entries := puzzletest.Corpus(b, "magnets-tatham/16x16*.txt")
	var ours, theirs float64
	for b.Loop() {
		_, bySearch := times(b, entries, searching)
		_, byCPSAT := times(b, entries, boolean)
		ours, theirs = ours+bySearch, theirs+byCPSAT
	}
	b.ReportMetric(theirs/ours, "speed-up")
}

func BenchmarkPortfolioAgainstTheBetterEngine(b *testing.B) {
	for _, set := range []string{
		"nyt/*", "magnets-tatham/*.txt", "magnets-janko.json", "made/near-miss-*/*", "made/magnets-near-miss-*",
		"made/tight-*/*", "made/game-size/*", "made/traps/*", "made/large/*",
		"made/magnets-large.txt", "made/magnets-open.txt",
	} {
		b.Run(strings.TrimRight(strings.TrimSuffix(strings.TrimPrefix(set, "made/"), ".txt"), "-/*"), func(b *testing.B) {
			entries := puzzletest.Corpus(b, set)
			timed := func(engine solver.Engine) []float64 {
				each, _ := times(b, entries, solver.Options{Engine: engine, TimeLimit: 5 * time.Second, Seed: 1})
				return each
			}
			var both, better, missed float64
			for b.Loop() {
				byCPSAT, bySearch := timed(solver.CPSAT), timed(solver.Search)
				for i, seconds := range timed(solver.Portfolio) {
					best := min(byCPSAT[i], bySearch[i])
					both, better = both+seconds, better+best
					if seconds >= 5 && best < 4 {
						missed++
					}
				}
			}
			b.ReportMetric(both/better, "times-the-better")
			b.ReportMetric(missed, "missed")
		})
	}
}
