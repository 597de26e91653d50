package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pipscp/internal/study/stats"
)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func exp(values ...float64) []float64 {
	for i, v := range values {
		values[i] = math.Exp(v)
	}
	return values
}

// The values are those of NumPy and SciPy, on the sleep data of Student (1908).
func TestAgainstSciPy(t *testing.T) {
	a, b := exp(1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4), exp(0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2)
	near(t, "the p-value", stats.Slower(a, b), 0.001416445, 1e-8)
	near(t, "the p-value of the other side", stats.Slower(b, a), 1-0.001416445, 1e-8)
	geometric, total := stats.GeometricRatio(a, b), stats.TotalRatio(a, b)
	near(t, "the geometric mean", geometric.Value, 4.854956, 1e-5)
	near(t, "its low end", geometric.Low, 2.34, 0.15)
	near(t, "its high end", geometric.High, 13.2, 1)
	near(t, "the ratio of totals", total.Value, 5.564558, 1e-5)
	near(t, "its low end", total.Low, 2.72, 0.15)
	near(t, "its high end", total.High, 23.5, 2)
	for q, want := range map[float64]float64{0: 1, 0.5: 3, 0.95: 7.4, 1: 8} {
		near(t, "a quantile", stats.Quantile([]float64{1, 2, 4, 8}, q), want, 1e-12)
	}
}

func TestTheIntervalMissesOnceInTwenty(t *testing.T) {
	rng, misses := rand.New(rand.NewPCG(1, 0)), 0.0
	for range 600 {
		a, b := make([]float64, 10), make([]float64, 10)
		for i := range a {
			a[i], b[i] = math.Exp(rng.NormFloat64()), math.Exp(rng.NormFloat64())
		}
		if stats.GeometricRatio(a, b).Significant() {
			misses++
		}
	}
	near(t, "the share of misses", misses/600, 0.05, 0.025)
}

func TestFewPairsShowNothing(t *testing.T) {
	for n := range stats.MinPairs {
		if r := stats.GeometricRatio(exp(9, 9, 9, 9, 9)[:n], exp(0, 0, 0, 0, 0)[:n]); r.Significant() {
			t.Errorf("%+v", r)
		}
	}
}
