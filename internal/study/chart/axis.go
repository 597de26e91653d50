package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
)

// Open stands for a value that is too large to have been measured. An axis shows it on an edge of its own.
var Open = math.Inf(1)

// An Axis fits itself to the values of all the panels that share it.
type Axis struct {
	Label string
	Log   bool
	Text  func(float64) string // writes the value of a tick, if that is more than a number
	Names []string             // of the values 0, 1, 2 and so on, if the axis is not one of numbers

	values []float64
	isOpen bool
}

// Include widens the axis to hold some values.
func (a *Axis) Include(values ...float64) {
	for _, v := range values {
		if v == Open {
			a.isOpen = true
		} else if v > 0 || !a.Log {
			a.values = append(a.values, v)
		}
	}
}

// scaled is where a value lies. A logarithmic axis is drawn as a linear one of the logarithms, because on its own
// logarithmic scale gonum misplaces the label, and shrinks the plot to make room for it.
func (a *Axis) scaled(v float64) float64 {
	if a.Log {
		return math.Log10(v)
	}
	return v
}

// apply sets one of gonum's axes up, and returns the function that places values on it.
func (a *Axis) apply(axis *plot.Axis) (place func(float64) float64) {
	var low, high float64
	if len(a.values) > 0 {
		low, high = a.scaled(slices.Min(a.values)), a.scaled(slices.Max(a.values))
	}
	margin := 0.03 * (high - low)
	if margin == 0 || a.Names != nil {
		margin = 0.3
	}
	low, high = low-margin, high+margin
	ticks, edge := a.ticks(low, high), high
	if a.isOpen {
		edge += 0.15 * (high - low)
		high = edge + margin
		ticks = append(ticks, plot.Tick{Value: edge, Label: "open"})
	}
	axis.Min, axis.Max, axis.Tick.Marker = low, high, ticks
	return func(v float64) float64 { return min(max(a.scaled(v), low), edge) }
}

// ticks returns those between two places.
func (a *Axis) ticks(low, high float64) (ticks plot.ConstantTicks) {
	for k, name := range a.Names {
		ticks = append(ticks, plot.Tick{Value: float64(k), Label: wrap(name, 12)})
	}
	if a.Names != nil {
		return ticks
	}
	text := func(v float64) string { return fmt.Sprintf("%.7g", v+0) } // which turns -0 into 0
	if a.Text != nil {
		text = a.Text
	}
	isWhole := !slices.ContainsFunc(a.values, isFraction)
	for _, tick := range a.roundValues(low, high) {
		place := a.scaled(tick.Value)
		if place < low || place > high || isWhole && isFraction(tick.Value) {
			continue
		}
		if !tick.IsMinor() {
			tick.Label = text(tick.Value)
		}
		ticks = append(ticks, plot.Tick{Value: place, Label: tick.Label})
	}
	return ticks
}

func isFraction(v float64) bool { return math.Abs(v-math.Round(v)) > 1e-9*math.Abs(v) }

// roundValues returns gonum's ticks. Those with any label are to be labelled, which on a logarithmic axis is the
// decades, with more of the ticks on a short axis and fewer on a long one.
func (a *Axis) roundValues(low, high float64) []plot.Tick {
	decades := high - low
	switch {
	case !a.Log:
		return plot.DefaultTicks{}.Ticks(low, high)
	case decades < 0.5:
		return plot.DefaultTicks{}.Ticks(math.Pow(10, low), math.Pow(10, high))
	}
	ticks := plot.LogTicks{}.Ticks(math.Pow(10, low-1), math.Pow(10, high))
	for i, tick := range ticks {
		exponent := int(math.Floor(math.Log10(tick.Value) + 1e-9))
		digit := math.Round(tick.Value / math.Pow10(exponent))
		if decades < 2 && (digit == 2 || digit == 5) || decades < 1 && digit == 3 {
			ticks[i].Label = "yes"
		} else if exponent%(1+int(decades)/6) != 0 {
			ticks[i].Label = ""
		}
	}
	return ticks
}
