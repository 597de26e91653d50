package report

import (
	"slices"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

// withoutStartUp returns a run's time in the measure "net". The engines' times never include their start-up.
// Start-up varies, so a difference below pipeSeconds is noise.
func withoutStartUp(seconds float64, rec *record.Record) float64 {
	if !isProgram(rec.Run.Settings) || rec.Run.Settings["protocol"] == config.Lines {
		return seconds
	}
	return max(seconds-rec.Run.StartUp, min(seconds, pipeSeconds))
}

// encodingIn names the model that a general solver was given, and is empty for any other solver.
func encodingIn(settings map[string]any) string {
	switch {
	case settings["encoding"] == config.Strong:
		return config.Strong
	case config.HasEncodings(settings["protocol"]) || settings["protocol"] == "minizinc":
		return config.Plain
	}
	return ""
}

// encodings says which each general solver had, and warns of those that met our engines with the plain one alone.
func (r *Report) encodings() (text string, warnings []string) {
	hasEngine := slices.ContainsFunc(r.solvers, func(c *contender) bool { return !c.isProgram() })
	for _, c := range r.solvers {
		had, handicapped := map[string]bool{}, false
		for kind, settings := range c.settings {
			alsoStrong := func(other *contender) bool {
				theirs := other.settings[kind]
				return encodingIn(theirs) == config.Strong && theirs["command"] == settings["command"]
			}
			had[encodingIn(settings)] = true
			handicapped = handicapped || encodingIn(settings) == config.Plain && !slices.ContainsFunc(r.solvers, alsoStrong)
		}
		if len(had) > 0 && !had[""] {
			text += " " + c.name + " had the " + listed(had) + " encoding."
		}
		if handicapped && hasEngine {
			warnings = append(warnings, c.name+" had the plain rules and our engines a stronger model, "+
				`so this compares models as well as solvers. The protocols opb and dimacs take "encoding: strong".`)
		}
	}
	return text, warnings
}
