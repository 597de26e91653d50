package config

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"pipscp/cpsat"
	"pipscp/internal/sys/defaults"
	"pipscp/internal/sys/install"
	"pipscp/model"
	"pipscp/puzzle/format"
	"pipscp/search"
	"pipscp/solver"
)

func get[T any](s Settings, kind, key string) T {
	value, _ := s.Get(kind, key)
	return value.(T)
}

// Engine returns the engine for a kind of puzzle.
func (s Settings) Engine(kind string) solver.Engine {
	return solver.Engine(get[string](s, kind, "engine"))
}

// Options returns the solver's options for each kind of puzzle. If OR-Tools has to be
// installed, that is said on log.
func (s Settings) Options(log io.Writer) map[string]solver.Options {
	library := s.Library(log)
	options := map[string]solver.Options{}
	for _, kind := range format.Kinds() {
		timeLimit, _ := Duration(get[string](s, kind, "time_limit")) // both were checked
		memory, _ := defaults.Megabytes(get[string](s, kind, "memory_limit"))
		o := solver.Options{
			Engine:      s.Engine(kind),
			TimeLimit:   timeLimit,
			WorkLimit:   get[float64](s, kind, "work_limit"),
			Seed:        int32(get[int64](s, kind, "seed")),
			MemoryLimit: memory << 20,
			Without:     s.techniquesOff(kind),
			Omit:        s.omitted(kind),
			NoRedundant: !get[bool](s, kind, "redundant"),
			Extend:      extensions[get[string](s, kind, "extension")],
			Library:     library,
		}
		if o.Engine.UsesCPSAT() { // making the parameters takes longer than the search needs for most puzzles
			o.Stages = s.plan(kind)
		} else {
			encoding, _ := s.InFirstStage(kind, "model")
			o.Encoding = model.Encoding(encoding.(string))
		}
		options[kind] = o
	}
	return options
}

// LimitsWorkOnly reports whether some kind of puzzle has a work limit and no time limit, so that
// what does not count its work would run without end.
func (s Settings) LimitsWorkOnly() bool {
	for _, options := range s.Options(io.Discard) {
		if options.WorkLimit > 0 && options.TimeLimit == 0 {
			return true
		}
	}
	return false
}

func (s Settings) techniquesOff(kind string) (off search.Technique) {
	for key, d := range declared {
		if d.technique != 0 && !get[bool](s, kind, key) {
			off |= d.technique
		}
	}
	return off
}

// Library returns a function that loads OR-Tools as the settings say, once.
func (s Settings) Library(log io.Writer) func() (*cpsat.Library, error) {
	return sync.OnceValues(func() (*cpsat.Library, error) {
		if path := get[string](s, "", "ortools.library"); path != "" {
			return install.LoadOwn(path)
		}
		if get[bool](s, "", "ortools.install") {
			return install.Ensure(log)
		}
		library, err := install.Find()
		if errors.Is(err, cpsat.ErrNotInstalled) {
			err = fmt.Errorf("%w, or use --engine search", err)
		}
		return library, err
	})
}
