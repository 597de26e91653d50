package tune

import (
	"bytes"
	"fmt"
	"maps"
	"strings"

	"go.yaml.in/yaml/v3"

	"pipscp/internal/config"
	"pipscp/internal/draw"
	"pipscp/internal/record"
	"pipscp/internal/stats"
	"pipscp/solver"
)

func (v Verdict) kept() bool { return len(v.Changes) > 0 && (v.Gain() || v.Stopped) }

// String says what was found, in a few lines.
func (v Verdict) String() string {
	text := fmt.Sprintf("%s: %d candidates raced on %d puzzles, with %d more held out.\n", v.Kind, v.Candidates, v.Training, v.HeldOut)
	measured := fmt.Sprintf("On %d held-out puzzles, the speed-up in PAR-2 time is %s (95%% interval: %s).", v.SpeedUp.Pairs, stats.Digits(v.SpeedUp.Value), v.SpeedUp.Interval())
	switch {
	case len(v.Changes) == 0:
		return text + "No gain: no candidate was found faster, so the settings are kept as they were."
	case v.Stopped:
		text += "It was stopped. This is the best so far, and no gain was measured."
	case v.SpeedUp.Pairs == 0:
		return text + "No gain was shown: the best candidate did not get through the held-out puzzles. The settings are kept as they were."
	case !v.Gain():
		return text + measured + "\nThat shows no gain, so the settings are kept as they were."
	default:
		text += measured
	}
	text += "\nThe changes, and how many times as long the raced puzzles take without each:"
	for _, c := range v.Changes {
		worth := stats.Digits(c.Worth)
		if c.Worth == 0 {
			worth = "not measured"
		} else if c.AtLeast {
			worth = "over " + worth
		}
		text += fmt.Sprintf("\n  %s: %v, was %v (%s)", c.Key, c.To, c.From, worth)
	}
	return text
}

// File returns a settings file with the outcome, headed by how it was made.
func (t *Tuning) File(command string, verdicts []Verdict) []byte {
	run := record.NewRun(solver.Options{}, nil)
	head := fmt.Sprintf("Made by: %s\non %s, with pipscp %s and OR-Tools %s on %s.\n", draw.Printable(command), t.Start.Format("2006-01-02"), run.Pipscp, run.ORTools, run.CPU)
	values := t.Settings.Flatten()
	maps.DeleteFunc(values, func(key string, value any) bool {
		_, bare := config.SplitKind(key)
		_, err := config.Tunable(bare, value)
		return err != nil
	})
	for _, v := range verdicts {
		if head += "\n" + v.String() + "\n"; v.kept() {
			for key, value := range v.Values {
				values[v.Kind+"."+key] = value
			}
		}
	}
	var text bytes.Buffer
	for line := range strings.Lines(head) {
		text.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	fmt.Fprintln(&text, "version:", config.Version)
	if encoder := yaml.NewEncoder(&text); len(values) > 0 {
		encoder.SetIndent(2)
		_ = encoder.Encode(nested(values)) // checked values always encode
	}
	return text.Bytes()
}

func nested(values config.Values) config.Values {
	root := config.Values{}
	for key, value := range values {
		section, path := root, strings.Split(key, ".")
		for _, name := range path[:len(path)-1] {
			if section[name] == nil {
				section[name] = config.Values{}
			}
			section = section[name].(config.Values)
		}
		section[path[len(path)-1]] = value
	}
	return root
}
