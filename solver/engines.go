package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pipscp/internal/engine/race"
	"pipscp/model"
	"pipscp/puzzle"
)

// An Engine is a way to solve.
type Engine string

// The engines.
const (
	CPSAT  Engine = "cpsat"
	Search Engine = "search"
	// Portfolio gives the search a short head start, and then races it against CP-SAT.
	Portfolio Engine = "portfolio"
)

// A method is one algorithm that can list and count solutions. An engine has one method or several.
type method struct {
	usesCPSAT bool
	// list gives distinct solutions to yield until that returns false, and reports whether there are no more.
	list func(r run, byGrids bool, yield func(puzzle.Solution) bool) (_ Result, complete bool, _ error)
	// count fills in the counter.
	count func(run, *counter) (Result, error)
}

var (
	byCPSAT  = method{usesCPSAT: true, list: run.listWithCPSAT, count: run.countWithCPSAT}
	bySearch = method{list: run.listWithSearch, count: run.countWithSearch}
)

// An engine with several methods races them, and the first has a head start.
type engine struct {
	name    Engine
	methods []method
}

var engines = []engine{
	{CPSAT, []method{byCPSAT}},
	{Search, []method{bySearch}},
	{Portfolio, []method{bySearch, byCPSAT}},
}

// Engines lists the engines, the default first.
func Engines() []Engine {
	names := make([]Engine, len(engines))
	for i, e := range engines {
		names[i] = e.name
	}
	return names
}

func (name Engine) methods() ([]method, error) {
	for _, e := range engines {
		if e.name == name || name == "" {
			return e.methods, nil
		}
	}
	return nil, fmt.Errorf("no engine %q", name)
}

// methods returns the engine's methods, or an error if they cannot honour the options.
func (o Options) methods() ([]method, error) {
	methods, err := o.Engine.methods()
	if o.Extend != nil && slices.ContainsFunc(methods, func(m method) bool { return !m.usesCPSAT }) {
		return nil, fmt.Errorf("the engine %s cannot honour an extension of CP-SAT's model; use the engine %s",
			o.Engine, CPSAT)
	}
	return methods, err
}

// UsesCPSAT reports whether the engine may need OR-Tools.
func (name Engine) UsesCPSAT() bool {
	methods, _ := name.methods() // an unknown engine has none
	return slices.ContainsFunc(methods, func(m method) bool { return m.usesCPSAT })
}

// headStart is about what it costs to load OR-Tools. The search decides most puzzles well within it.
const headStart = 25 * time.Millisecond

// A job is solving or counting, by any method.
type job func(run, method) (Tally, error)

// An attempt is how one method of a race did.
type attempt struct {
	Tally
	err error
}

// try lets a method that is too large for memory drop out, and the others go on.
func (r run) try(do job, m method) attempt {
	tally, err := do(r, m)
	if errors.Is(err, model.ErrTooLarge) {
		return attempt{}
	}
	return attempt{tally, err}
}

// dispatch has the engine do a job. Its first method has been loaded.
func (r run) dispatch(do job) (Tally, error) {
	var attempts []attempt
	switch {
	case len(r.methods) == 1:
		return do(r, r.methods[0])
	case r.WorkLimit > 0:
		attempts = r.raceByWork(do)
	default:
		attempts = r.raceByClock(do)
	}
	winner := attempts[0].Tally
	var err error
	var version string
	for _, a := range attempts {
		if a.settled && (!winner.settled || r.WorkLimit > 0) {
			winner = a.Tally
		}
		err = errors.Join(err, a.err)
		version = max(version, a.ORTools)
	}
	winner.ORTools = version
	return winner, err
}

func (r run) raceByClock(do job) []attempt {
	attempts := make([]attempt, len(r.methods))
	entrants := make([]race.Entrant, len(r.methods))
	for i, m := range r.methods {
		own := r
		var loadErr error
		entrants[i].Delay = headStart
		entrants[i].Load = func() { loadErr = own.load(m) }
		entrants[i].Run = func(ctx context.Context) bool {
			own.ctx = ctx
			attempts[i].err = loadErr
			if loadErr == nil {
				attempts[i] = own.try(do, m)
			}
			return attempts[i].settled || attempts[i].err != nil
		}
	}
	race.Run(r.ctx, entrants[0], entrants[1:]...)
	return attempts
}

// raceByWork is a race that ends the same way in every run. The methods run one after the other. Each gets only as much
// work as would let it win, so the last one that settles the job is the winner.
func (r run) raceByWork(do job) []attempt {
	attempts := []attempt{r.try(do, r.methods[0])}
	if first := attempts[0]; first.settled {
		r.WorkLimit = first.Work - headStart.Seconds()
	}
	for _, m := range r.methods[1:] {
		if r.WorkLimit <= 0 {
			break
		}
		if err := r.load(m); err != nil {
			return append(attempts, attempt{err: err})
		}
		a := r.try(do, m)
		if a.settled {
			r.WorkLimit = a.Work
		}
		attempts = append(attempts, a)
	}
	return attempts
}
