package cli

import "pipscp/internal/store/config"

// checkExtension refuses an extension where the answer would be about the bare puzzle. The verbs that name
// solvers check those one by one.
func (u usage) checkExtension() error {
	switch verb := u.verb(); {
	case matches("explain hint prove", verb):
		return u.settings.RefuseExtension(verb)
	case u.is("steps", "true"):
		return u.settings.RefuseExtension("--steps")
	case u.is("to", encodedFormats+" minizinc"):
		return u.settings.RefuseExtension("--to " + u.flag("to")[0])
	case matches("solve count", verb):
		return u.settings.CheckExtension()
	}
	return nil
}

// checkExtension refuses a solver of a study that cannot honour its extension. A certificate is about the bare puzzle.
func (f *runFlags) checkExtension(settings config.Settings) error {
	if f.certify != "" {
		return settings.RefuseExtension("--certify")
	}
	return settings.CheckExtension()
}
