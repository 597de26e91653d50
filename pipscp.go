// Package pipscp does in one call what the verbs of the command do: it explains, certifies, generates
// and draws puzzles, and turns a profile or a settings file into options. Solving and counting are
// in package solver, and reading puzzles in puzzle/format.
package pipscp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pipscp/cpsat/satpb"
	"pipscp/internal/store/config"
	"pipscp/internal/sys/defaults"
	"pipscp/internal/task/certify"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Profile returns the options of a built-in profile, such as "fast", for one kind of puzzle. With no
// name they are the command's defaults, its time limit included.
func Profile(name, kind string) (solver.Options, error) { return Settings{Profile: name}.Options(kind) }

// Settings are sources of the settings that docs/settings.md lists. The zero value is the command's defaults.
type Settings struct {
	// Profile names a built-in profile, if any.
	Profile string
	// File names a settings file, such as tune writes, if any. It overrides the profile.
	File string
	// Set has values by their keys, such as "model" or "cpsat.num_workers", as they are typed on the
	// command line. They override both, and hold in every stage.
	Set map[string]string
}

// Options returns the options for one kind of puzzle. What you then set in their Encoding and Parameters
// holds in every stage.
func (s Settings) Options(kind string) (solver.Options, error) {
	values := config.Values{}
	for typed, value := range s.Set {
		key := config.CompleteKey(typed)
		switch {
		case config.Global(key):
			return solver.Options{}, fmt.Errorf("%s is a setting of the command only; leave it out", key)
		case values[key] != nil:
			return solver.Options{}, fmt.Errorf("%s is set twice; remove one", key)
		}
		values[key] = value
	}
	settings, err := config.Load(config.Sources{Profile: s.Profile, File: s.File})
	if err == nil {
		settings, err = settings.With(values, "Settings.Set")
	}
	if err != nil {
		return solver.Options{}, err
	}
	options, known := settings.Options(io.Discard)[kind]
	if !known {
		return options, fmt.Errorf("no kind of puzzle %q; the kinds are %s", kind, strings.Join(format.Kinds(), ", "))
	}
	if len(options.Stages) > 0 {
		options.Parameters = &satpb.SatParameters{}
	}
	if own, _ := settings.Get("", "ortools.library"); own == "" {
		options.Library = nil // a library downloads nothing
	}
	return options, nil
}

// An Explanation is a result whose reason is in the puzzle's own terms. It has a conflict and repairs
// only if its status is infeasible.
type Explanation struct {
	solver.Result
	// Conflict is rules that cannot hold together. If Minimal, then without any one of them the rest can.
	Conflict []puzzle.Rule
	Minimal  bool
	// Repairs all have the same number of steps. If Smallest, no repair has fewer.
	Repairs  []Repair
	Smallest bool
}

// A Repair is changes, in words, with the puzzle that they make and its verified solution.
type Repair struct {
	Steps    []string
	Puzzle   puzzle.Puzzle
	Solution puzzle.Solution
}

// Explain solves p and, if it has no solution, finds a conflict and up to 20 repairs, all within the
// time limit of the options. Unlike in [solver.Solve], the engine of the zero value is the portfolio.
func Explain(ctx context.Context, p puzzle.Puzzle, options solver.Options) (Explanation, error) {
	if options.Engine == "" {
		options.Engine = solver.Portfolio
	}
	x, err := explain.Explain(ctx, p, options, explain.UsualRepairs)
	if err != nil {
		return Explanation{}, err
	}
	explanation := Explanation{Result: x.Result, Minimal: x.Minimal, Smallest: x.Smallest}
	rules := p.Rules()
	for _, i := range x.Conflict {
		explanation.Conflict = append(explanation.Conflict, rules[i])
	}
	for _, r := range x.Repairs {
		explanation.Repairs = append(explanation.Repairs, Repair{r.Steps, r.Puzzle, r.Solution})
	}
	return explanation, nil
}

var errNoFolder = errors.New("there is no folder for the certificate")

// Certify proves that p has no solution, checks the proof, and only then writes the certificate into the
// folder dir. If p has a solution, it returns that and writes nothing. If ctx ends, it returns its error.
func Certify(ctx context.Context, p puzzle.Puzzle, dir string) (puzzle.Solution, error) {
	if dir == "" {
		return nil, errNoFolder
	}
	return certify.WriteOrSolve(ctx, p, dir, solver.Options{MemoryLimit: defaults.MemoryLimit(0)})
}

// ErrOtherCount is the error of [CertifyCount] for a puzzle with more or fewer solutions.
var ErrOtherCount = certify.ErrOtherCount

// CertifyCount is [Certify] for the claim that p has exactly n placements, up to 10,000, and returns them. If the
// count is another, it writes nothing, and returns [ErrOtherCount] with all the solutions or with n+1 of them.
func CertifyCount(ctx context.Context, p puzzle.Puzzle, dir string, n int) ([]puzzle.Solution, error) {
	if dir == "" {
		return nil, errNoFolder
	}
	return certify.WriteCount(ctx, p, dir, n, solver.Options{MemoryLimit: defaults.MemoryLimit(0)})
}

// Draw returns a picture of p in SVG, with a solution on it unless that is nil.
func Draw(p puzzle.Puzzle, solution puzzle.Solution) (string, error) {
	if err := puzzle.Validate(p); err != nil {
		return "", err
	}
	if solution != nil {
		if err := p.Verify(solution); err != nil {
			return "", fmt.Errorf("that is no solution of the puzzle: %w", err)
		}
	}
	return draw.SVG(draw.Picture{Puzzle: p, Solution: solution}), nil
}
