package configs_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"pipscp/configs"
	"pipscp/internal/config"
	"pipscp/internal/puzzletest"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func solve(tb testing.TB, profile string, entry format.Entry) solver.Result {
	tb.Helper()
	settings, err := config.Load(config.Sources{Profile: profile})
	options := settings.Options(io.Discard)[entry.Puzzle.Kind()]
	options.TimeLimit = time.Minute
	result, solveErr := solver.Solve(tb.Context(), entry.Puzzle, options)
	if err != nil || solveErr != nil || result.Status == solver.Unknown {
		tb.Fatal(profile, entry.Name, result.Status, err, solveErr)
	}
	return result
}

var withinTheGame = []string{"made/traps/*", "made/game-size/*"}

func TestStockHasCPSATsOwnParameters(t *testing.T) {
	stock, _ := config.Default().WithProfile("stock")
	for kind, options := range stock.Options(io.Discard) {
		for field, value := range options.Parameters.ProtoReflect().Range {
			if field.Name() != "num_workers" && !value.Equal(field.Default()) {
				t.Errorf("%s: %s is %v", kind, field.Name(), value)
			}
		}
	}
}

func TestEveryProfileDecidesTheGamesPuzzles(t *testing.T) {
	puzzletest.Long(t)
	for _, profile := range configs.Profiles() {
		t.Run(profile, func(t *testing.T) {
			t.Parallel()
			for _, entry := range puzzletest.Corpus(t, withinTheGame...) {
				if got := solve(t, profile, entry).Status; (got == solver.Infeasible) != strings.Contains(entry.Name, "traps") {
					t.Errorf("%s is %s", entry.Name, got)
				}
			}
		})
	}
}

func BenchmarkProfilesAgainstStock(b *testing.B) {
	for _, c := range []struct{ profile, name, pattern string }{
		{"fast", "hard", "nyt/*"}, {"fast", "16x16", "magnets-tatham/16x16*.txt"}, {"large", "50", "made/large/*50*"},
		{"infeasible", "near-miss", "made/near-miss-unsat/*"}, {"", "hard", "nyt/*"}, {"", "16x16", "magnets-tatham/16x16*.txt"},
	} {
		b.Run(c.profile+"/"+c.name, func(b *testing.B) {
			var stock, tuned time.Duration
			for b.Loop() {
				for _, entry := range puzzletest.Corpus(b, c.pattern) {
					if c.name != "hard" || strings.HasSuffix(entry.Name, "#hard") {
						stock, tuned = stock+solve(b, "stock", entry).Elapsed, tuned+solve(b, c.profile, entry).Elapsed
					}
				}
			}
			b.ReportMetric(float64(stock)/float64(tuned), "speed-up")
		})
	}
}

func BenchmarkWorstWithinTheGame(b *testing.B) {
	for _, profile := range append(configs.Profiles(), "") {
		b.Run(profile, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for _, entry := range puzzletest.Corpus(b, withinTheGame...) {
					worst = max(worst, solve(b, profile, entry).Elapsed)
				}
			}
			b.ReportMetric(worst.Seconds(), "worst-s")
		})
	}
}
