package tune

import (
	"cmp"
	"fmt"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/store/config"
	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
	"pipscp/solver"
)

func (v Verdict) kept() bool { return len(v.Changes) > 0 && (v.Gain() || v.Stopped && v.Lost == 0) }

// String says what was found, in a few lines.
func (v Verdict) String() string {
	return strings.Join(append([]string{v.finding()}, v.warnings()...), "\nWarning: ")
}

func (v Verdict) finding() string {
	var facts display.Notes
	facts.If(v.InWork, "The measure is %v, and all times are of deterministic work.\n", v.Measure)
	facts.If(!v.Measure.IsTime() && !v.InWork, "The measure is %v, and all times are by the clock.\n", v.Measure)
	facts.If(v.Measure.IsTime() && !v.Measure.IsWall(), "All times are %v.\n", v.Measure)
	facts.If(v.Timeouts > 0.5, "%.0f%% of the runs were undecided at the limit, which hides any difference; "+
		"give a longer --time-limit or --work-limit.\n", 100*v.Timeouts)
	facts.If(v.Weaker > 0, "Candidates dropped for leaving undecided what the start decides: %d.\n", v.Weaker)
	facts.If(v.Start.Runs > 0, "Held out, the start:  %v.\n", v.Start)
	facts.If(v.Best.Runs > 0, "Held out, the winner: %v.\n", v.Best)
	facts.If(v.TightBest.Runs > 0, "Generated tight puzzles, the start:  %v.\n", v.TightStart)
	facts.If(v.TightBest.Runs > 0, "Generated tight puzzles, the winner: %v.\n", v.TightBest)
	text := fmt.Sprintf("%s: %s raced on %s, with %d more held out.\n%s",
		v.Kind, prose.Count(v.Candidates, "candidate"), prose.Count(v.Training, "puzzle"), v.HeldOut,
		strings.Join(facts, ""))
	measured := fmt.Sprintf("On %d held-out puzzles, the speed-up in PAR-2 %v is %s (95%% interval: %s).",
		v.SpeedUp.Pairs, v.Measure, stats.Digits(v.SpeedUp.Value), v.SpeedUp.Interval())
	switch {
	case len(v.Changes) == 0:
		return text + "No gain: no candidate was found faster, so the settings are kept as they were."
	case v.Lost > 0:
		return text + fmt.Sprintf("No gain: the winner leaves %d of the held-out puzzles undecided "+
			"where the start does not, so the settings are kept as they were.", v.Lost)
	case v.Stopped:
		text += "It was stopped. This is the best so far, and no gain was measured."
	case v.SpeedUp.Pairs == 0:
		return text + "No gain was shown: the best candidate did not get through the held-out puzzles. " +
			"The settings are kept as they were."
	case !v.Gain():
		return text + measured + "\nThat shows no gain, so the settings are kept as they were."
	default:
		text += measured
	}
	if v.Measure.IsCount() {
		text += fmt.Sprintf("\nThe changes, and how many times as many %v the raced puzzles need without each:", v.Measure)
	} else {
		text += "\nThe changes, and how many times as long the raced puzzles take without each:"
	}
	for _, c := range v.Changes {
		worth := stats.Digits(c.Worth)
		if c.Worth == 0 {
			worth = "not measured"
		} else if c.AtLeast {
			worth = "over " + worth
		}
		key := strings.TrimPrefix(c.Key, config.ParametersPrefix)
		text += fmt.Sprintf("\n  %s: %v, was %v (%s)", key, c.To, c.From, worth)
	}
	return text
}

// warnings says where the finding may not hold.
func (v Verdict) warnings() (warnings display.Notes) {
	warnings.If(v.Easy > 0, "nothing here is hard: the start took under %v s on each of the %d puzzles that it ran.\n"+
		"  Add some from \"pipscp generate %s --want hard --against %s\".",
		hardSeconds, v.Easy, v.Kind, cmp.Or(v.Engine, solver.CPSAT))
	warnings.If(v.Solvable > 0,
		"nothing here is known to be impossible: all %d puzzles that were decided have a solution.\n"+
			"  Add some from \"pipscp generate %s --want any\".", v.Solvable, v.Kind)
	warnings.If(v.InWork && v.ByClock, "the clock had a part in this, so another run may end otherwise.\n"+
		"  Give a --work-limit and no --time-limit.")
	if !v.Gain() {
		return warnings
	}
	warnings.If(blindSpot(v.Measure) != "", "the measure %v %s.\n  Check the gain in time with \"pipscp compare\".",
		v.Measure, blindSpot(v.Measure))
	checked, all := v.Vetted+v.SpeedUp.Pairs, v.Training+v.HeldOut
	warnings.If(checked < all,
		"the winner was checked on only %d of the %d puzzles; give a longer --budget.", checked, all)
	warnings.If(v.Kind == tightKind && v.TightBest.Runs == 0, "no time was left to try the winner on tight puzzles.")
	warnings.If(v.slowerOnTight(), "the winner is much slower than the start on generated tight puzzles.\n"+
		"  Add some from \"pipscp generate %s --want hard --against FILE\", with the tuned file, and tune again.",
		v.Kind)
	return warnings
}
