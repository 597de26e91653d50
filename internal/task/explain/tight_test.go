package explain_test

import (
	"io"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/internal/store/config"
	"pipscp/internal/task/explain"
	"pipscp/solver"
)

// BenchmarkExplainTight counts the explanations that the default time limit leaves whole.
func BenchmarkExplainTight(b *testing.B) {
	options := config.Default().Options(io.Discard)["pips"]
	options.Engine = solver.Portfolio
	counts := map[string]float64{}
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, "made/tight-unsat/*") {
			x, err := explain.Explain(b.Context(), entry.Puzzle, options, 20)
			if err != nil || x.Status != solver.Infeasible {
				b.Fatal(entry.Name, x.Status, err)
			}
			readable := !strings.Contains(x.Reason, "cannot hold")
			for name, holds := range map[string]bool{
				"conflicts": len(x.Conflict) > 0, "minimal": x.Minimal, "repairs": len(x.Repairs) > 0, "smallest": x.Smallest,
				"readable": readable,
			} {
				if holds {
					counts[name]++
				}
			}
		}
	}
	for name, n := range counts {
		b.ReportMetric(n/float64(b.N), name)
	}
}
