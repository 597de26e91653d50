package configs_test

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"pipscp/configs"
	"pipscp/internal/puzzletest"
)

// BenchmarkTight times the defaults and each profile on the tight puzzles. An undecided one counts at its limit.
func BenchmarkTight(b *testing.B) {
	for _, profile := range append([]string{""}, configs.Profiles()...) {
		for _, set := range []string{"tight-*/*", "wide-*/*", "traps/*", "game-size/*", "magnets-tight-*"} {
			b.Run(cmp.Or(profile, "defaults")+"/"+strings.TrimRight(set, "-*/"), func(b *testing.B) {
				var total, worst time.Duration
				for b.Loop() {
					for _, entry := range puzzletest.Corpus(b, "made/"+set) {
						elapsed := solveWithin(b, profile, entry, 5*time.Second).Elapsed
						total += elapsed
						worst = max(worst, elapsed)
					}
				}
				b.ReportMetric(total.Seconds()/float64(b.N), "total-s")
				b.ReportMetric(worst.Seconds(), "worst-s")
			})
		}
	}
}
