package generate

import (
	"errors"
	"fmt"

	"pipscp/puzzle"
	"pipscp/solver"
)

// UsualPips is the shape that is made when nothing else is asked for. Its MaxPip is left to [UsualMaxPip].
var UsualPips = Pips{Dominoes: 12, RegionSize: 4, Mix: UsualMix, Density: 0.9}

// UsualClues is the share of its clues that Magnets keeps, unless it is to be unique.
const UsualClues = 0.75

// isOpen reports whether the puzzles have nothing planted.
func (r Request) isOpen() bool { return r.Want == Any || r.Want == Hard }

// Parameters returns what decides the puzzles of a request, by the names of the flags.
func (r Request) Parameters() map[string]any {
	parameters := r.Shape.parameters(r.isOpen())
	parameters["want"], parameters["seed"] = r.Want, r.Seed
	if r.Tightness != nil {
		parameters["tightness"] = *r.Tightness
		delete(parameters, "density")
		delete(parameters, "clues")
	}
	return parameters
}

func (s Pips) parameters(open bool) map[string]any {
	parameters := map[string]any{"dominoes": s.Dominoes}
	if !s.AnyRegionSize {
		parameters["region-size"] = s.RegionSize
	}
	if !s.AnyMix {
		parameters["rules"] = s.Mix.String()
	}
	if open {
		parameters["max-pip"] = s.MaxPip
	}
	if open && !s.AnyDensity {
		parameters["density"] = s.Density
	}
	return parameters
}

func (s Magnets) parameters(bool) map[string]any {
	parameters := map[string]any{"size": fmt.Sprintf("%dx%d", s.Width, s.Height)}
	if !s.AnyClues {
		parameters["clues"] = s.Clues
	}
	return parameters
}

// Known returns the status that the puzzles of a request have by the way they are made.
func (r Request) Known() solver.Status {
	switch r.Want {
	case Solvable, Unique:
		return solver.Solved
	case Infeasible, Trap:
		return solver.Infeasible
	}
	return solver.Unknown
}

// Validate says what is wrong with the request. Its message starts with the name of the flag.
func (r Request) Validate() error {
	switch {
	case r.Tightness == nil:
	case r.Want != Any:
		return fmt.Errorf("tightness is for puzzles that are wanted %q, not %q", Any, r.Want)
	case !(*r.Tightness >= 0 && *r.Tightness <= 1):
		return errors.New("tightness must be a number from 0 to 1")
	}
	if err := r.Shape.validate(); err != nil {
		return err
	}
	if s, ok := r.Shape.(Magnets); ok && r.isOpen() && r.Tightness == nil && !s.AnyClues && s.shownClues() == 0 {
		return errors.New("clues leaves no clue on a board of this size, so it is always solvable; give a larger share")
	}
	return nil
}

// HasExtraClues reports whether a puzzle had to keep more clues than the request asks for, in order to be as wanted.
func (r Request) HasExtraClues(p puzzle.Puzzle) bool {
	s, hasClues := r.Shape.(Magnets)
	return hasClues && !s.AnyClues && len(p.Rules()) > s.shownClues()
}
