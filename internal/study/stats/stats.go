// Package stats is the statistics that tuning and comparing share.
package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Quantile returns the q-quantile of sorted values, by linear interpolation as in R and NumPy.
func Quantile(sorted []float64, q float64) float64 {
	whole, part := math.Modf(q * float64(len(sorted)-1))
	if i := int(whole); part > 0 {
		return sorted[i] + part*(sorted[i+1]-sorted[i])
	}
	return sorted[int(whole)]
}

// A Ratio is an estimate with its 95% interval. With too few pairs, the interval excludes nothing.
type Ratio struct {
	Value, Low, High float64
	Pairs            int
}

// MinPairs is the fewest pairs for an interval. With fewer, even a clean sweep is likelier than 1 in 20 by chance.
const MinPairs = 6

// Significant reports whether the interval excludes 1.
func (r Ratio) Significant() bool { return r.Low > 1 || r.High < 1 }

// Inverse is the ratio the other way round.
func (r Ratio) Inverse() Ratio { return Ratio{1 / r.Value, 1 / r.High, 1 / r.Low, r.Pairs} }

// Wilson returns Wilson's 95% score interval for a share of k in n. It holds up near none and all.
func Wilson(k, n int) (low, high float64) {
	z := distuv.UnitNormal.Quantile(0.975)
	hits, trials := float64(k), float64(n)
	centre := (hits + z*z/2) / (trials + z*z)
	reach := z * math.Sqrt(hits*(trials-hits)/trials+z*z/4) / (trials + z*z)
	if k > 0 {
		low = centre - reach
	}
	return low, min(1, centre+reach)
}

// Interval writes the interval.
func (r Ratio) Interval() string {
	if r.Pairs < MinPairs {
		return "too few puzzles"
	}
	return Digits(r.Low) + " to " + Digits(r.High)
}

// Digits writes a number with three digits or more, and no exponent.
func Digits(x float64) string {
	if x <= 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprint(x)
	}
	return fmt.Sprintf("%.*f", max(0, 2-int(math.Floor(math.Log10(x*1.0005)))), x)
}

// TotalRatio is sum(a) / sum(b), for times that are paired by puzzle.
func TotalRatio(a, b []float64) Ratio {
	return bootstrap(a, b, func(above, below float64) float64 { return above / below })
}

// GeometricRatio is the geometric mean of a[i] / b[i].
func GeometricRatio(a, b []float64) Ratio {
	logs := logRatios(a, b)
	return bootstrap(logs, logs, func(sum, _ float64) float64 { return math.Exp(sum / float64(len(logs))) })
}

func logRatios(a, b []float64) []float64 {
	logs := make([]float64, len(a))
	for i := range logs {
		logs[i] = math.Log(a[i] / b[i])
	}
	return logs
}

// bootstrap gives Hesterberg's expanded percentile interval: the plain one is too narrow for
// few pairs. Its seed is fixed, so that the same records give the same report.
// The estimate is a function of the two sums.
func bootstrap(a, b []float64, estimate func(sumA, sumB float64) float64) Ratio {
	n, value := len(a), estimate(floats.Sum(a), floats.Sum(b))
	if n < MinPairs {
		return Ratio{value, 0, math.Inf(1), n}
	}
	rng, values := rand.New(rand.NewPCG(1, 1)), make([]float64, min(4000, max(500, 10_000_000/n)))
	for i := range values {
		var sumA, sumB float64
		for range n {
			k := rng.IntN(n)
			sumA, sumB = sumA+a[k], sumB+b[k]
		}
		values[i] = estimate(sumA, sumB)
	}
	slices.Sort(values)
	tail := distuv.UnitNormal.CDF(math.Sqrt(float64(n)/float64(n-1)) * student(n).Quantile(0.025))
	return Ratio{value, Quantile(values, tail), Quantile(values, 1-tail), n}
}

func student(n int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)} }

// Slower returns the p-value of a one-sided paired t-test, on the logarithms, that the times a are above b.
func Slower(a, b []float64) float64 {
	mean, deviation := stat.MeanStdDev(logRatios(a, b), nil)
	return student(len(a)).Survival(mean / (max(deviation, 1e-9) / math.Sqrt(float64(len(a)))))
}
