package cli

import (
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A setup is the settings in the forms that solving and recording need, by kind of puzzle.
type setup struct {
	config.Settings
	options map[string]solver.Options
	// fingerprint is empty unless records are printed, since it takes longer than most puzzles do.
	fingerprint string
}

func (a *app) setUp(f *settingFlags) (setup, error) {
	settings, err := f.load()
	if err != nil {
		return setup{}, err
	}
	s := setup{Settings: settings, options: settings.Options(a.status)}
	for kind, options := range s.options {
		if f.log || len(options.Stages) > 0 && options.Stages[0].Parameters.GetLogSearchProgress() {
			options.Log = a.status
			s.options[kind] = options
		}
	}
	return s, nil
}

// record starts the record of a puzzle, which is nil if it could not be read.
func (s setup) record(name string, p puzzle.Puzzle) record.Record {
	kind := format.Kinds()[0]
	if p != nil {
		kind = p.Kind()
	}
	options := s.options[kind]
	run := record.NewRun(options, s.Settings, kind)
	run.Fingerprint = s.fingerprint
	return record.New(name, p, string(options.Engine), run)
}
