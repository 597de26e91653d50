package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"pipscp/internal/store/record"
)

// logarithmic fits an axis to a range of positive values, with a small margin.
func logarithmic(axis *plot.Axis, low, high float64, text func(float64) string) {
	margin := max(math.Pow(high/low, 0.03), 1.05)
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, low/margin, high*margin
	axis.Tick.Marker = logTicks(axis.Min, axis.Max, text)
}

// logTicks labels round values, more of them in each decade the narrower the range is.
func logTicks(low, high float64, text func(float64) string) (ticks plot.ConstantTicks) {
	decades := math.Log10(high / low)
	if decades < 0.7 {
		return evenTicks(low, high, 0, text)
	}
	labelled, every := []float64{1}, 1+int(decades)/7
	if decades < 2.4 {
		labelled = []float64{1, 2, 5}
	}
	for exponent := int(math.Floor(math.Log10(low))); math.Pow10(exponent) <= high; exponent++ {
		for k := 1.0; k < 10 && (k == 1 || every == 1); k++ {
			tick := plot.Tick{Value: k * math.Pow10(exponent)}
			if exponent%every == 0 && slices.Contains(labelled, k) {
				tick.Label = text(tick.Value)
			}
			if low <= tick.Value && tick.Value <= high {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// evenTicks labels up to seven multiples of a round step, which is no less than least.
func evenTicks(low, high, least float64, text func(float64) string) (ticks plot.ConstantTicks) {
	rough := max((high-low)/6, least)
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	step := 10 * power
	for _, k := range []float64{5, 2, 1} {
		if k*power >= rough {
			step = k * power
		}
	}
	for k := int(math.Ceil(low / step)); float64(k)*step <= high; k++ { // an integer has no -0
		value := float64(k) * step
		ticks = append(ticks, plot.Tick{Value: value, Label: text(value)})
	}
	return ticks
}

// countAxis is a linear axis with ticks at whole numbers.
func countAxis(axis *plot.Axis, low, high float64) {
	margin := 0.02 * max(high-low, 1)
	axis.Min, axis.Max = max(low-margin, 0), high+margin
	axis.Tick.Marker = evenTicks(axis.Min, axis.Max, 1, plainNumber)
}

// costAxis fits a logarithmic axis, in the unit of a measure, to some costs. If one of them is unmeasured,
// the axis ends in a place for those. It returns the last place, and whether that is such an edge.
func costAxis(axis *plot.Axis, m record.Measure, costs []float64) (last float64, isEdge bool) {
	measured := slices.DeleteFunc(slices.Clone(costs), func(cost float64) bool { return cost == unmeasured })
	low, high := 1.0, 1.0
	if len(measured) > 0 {
		low, high = slices.Min(measured), slices.Max(measured)
	}
	logarithmic(axis, low, high, func(amount float64) string {
		if m.IsTime() && amount < 999 {
			return amountText(m, amount)
		}
		if m.IsTime() {
			return plainNumber(amount) + " s"
		}
		return plainNumber(amount)
	})
	if len(measured) == len(costs) {
		return axis.Max, false
	}
	span := axis.Max / axis.Min
	edge := axis.Max * math.Pow(span, 0.14)
	axis.Max = edge * math.Pow(span, 0.02)
	axis.Tick.Marker = append(axis.Tick.Marker.(plot.ConstantTicks), plot.Tick{Value: edge, Label: "open"})
	return edge, true
}

func plainNumber(x float64) string { return fmt.Sprintf("%.7g", x) }
