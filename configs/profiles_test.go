package configs_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"pipscp/configs"
	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func solveWithin(tb testing.TB, profile string, entry format.Entry, limit time.Duration) solver.Result {
	tb.Helper()
	settings, err := config.Load(config.Sources{Profile: profile})
	if err != nil {
		tb.Fatal(err)
	}
	options := settings.Options(io.Discard)[entry.Puzzle.Kind()]
	options.TimeLimit = limit
	result, err := solver.Solve(tb.Context(), entry.Puzzle, options)
	if err != nil {
		tb.Fatal(profile, entry.Name, err)
	}
	return result
}

func solve(tb testing.TB, profile string, entry format.Entry) solver.Result {
	tb.Helper()
	result := solveWithin(tb, profile, entry, time.Minute)
	if result.Status == solver.Unknown {
		tb.Fatal(profile, entry.Name, result.Reason)
	}
	return result
}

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
	for _, profile := range append(configs.Profiles(), "") {
		if profile == "stock" {
			continue
		}
		t.Run(profile, func(t *testing.T) {
			t.Parallel()
			sets := []string{"made/traps/*", "made/game-size/*", "made/tight-*/*", "made/wide-*/*"}
			for _, entry := range puzzletest.Corpus(t, sets...) {
				impossible := strings.Contains(entry.Name, "traps") || strings.Contains(entry.Name, "unsat")
				if got := solve(t, profile, entry).Status; (got == solver.Infeasible) != impossible {
					t.Errorf("%s is %s", entry.Name, got)
				}
			}
		})
	}
}

func BenchmarkProfilesAgainstStock(b *testing.B) {
	for _, c := range []struct{ profile, name, pattern string }{
		{"fast", "hard", "nyt/*"}, {"fast", "16x16", "magnets-tatham/16x16*.txt"}, {"large", "50", "made/large/*50*"},
		{"infeasible", "near-miss", "made/near-miss-unsat/*"},
		{"", "hard", "nyt/*"}, {"", "16x16", "magnets-tatham/16x16*.txt"},
	} {
		b.Run(c.profile+"/"+c.name, func(b *testing.B) {
			var stock, tuned time.Duration
			for b.Loop() {
				for _, entry := range puzzletest.Corpus(b, c.pattern) {
					if c.name != "hard" || strings.HasSuffix(entry.Name, "#hard") {
						stock += solve(b, "stock", entry).Elapsed
						tuned += solve(b, c.profile, entry).Elapsed
					}
				}
			}
			b.ReportMetric(float64(stock)/float64(tuned), "speed-up")
		})
	}
}
