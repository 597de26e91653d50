package solver_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

// A quantity is a variable of the model, with the value that it should have in a solution.
type quantity struct {
	name     string
	variable func(*model.Model) (cpsat.LinearArgument, error)
	value    func(puzzle.Solution) int
}

func argument[V cpsat.LinearArgument](v V, err error) (cpsat.LinearArgument, error) { return v, err }

func howMany[T any](all []T, holds func(T) bool) int {
	return len(slices.DeleteFunc(slices.Clone(all), func(x T) bool { return !holds(x) }))
}

// pipsQuantities returns one of each sort, about a domino of the solution and a region.
func pipsQuantities(p *pips.Puzzle, solution pips.Solution, rng *rand.Rand) []quantity {
	laid := solution[rng.IntN(len(solution))]
	ends, pip := laid.Cells(), laid.Domino[0]
	shown := func(s puzzle.Solution, cells ...int) (values []int) {
		for _, pl := range s.(pips.Solution) {
			for half, cell := range pl.Cells() {
				if i, _ := p.Index(cell); slices.Contains(cells, i) {
					values = append(values, pl.Domino[half])
				}
			}
		}
		return values
	}
	isPip := func(value int) bool { return value == pip }
	cell, _ := p.Index(ends[0])
	all := []quantity{{
		"Shows", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Shows(ends[0], pip)) },
		func(s puzzle.Solution) int { return howMany(shown(s, cell), isPip) },
	}, {
		"Pips", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Pips(ends[0])) },
		func(s puzzle.Solution) int { return shown(s, cell)[0] },
	}, {
		"Joins", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Joins(ends[0], ends[1])) },
		func(s puzzle.Solution) int {
			return howMany(s.(pips.Solution), func(pl pips.Placement) bool { return pl.Cells() == ends })
		},
	}, {
		"Lays", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Lays(laid)) },
		func(s puzzle.Solution) int {
			return howMany(s.(pips.Solution), func(pl pips.Placement) bool { return pl == laid })
		},
	}}
	if len(p.Regions) == 0 {
		return all
	}
	region := rng.IntN(len(p.Regions))
	cells := p.Regions[region].Cells
	held := shown(solution, cells...)[0]
	return append(all, quantity{
		"Holds", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Holds(region, held)) },
		func(s puzzle.Solution) int { return howMany(shown(s, cells...), func(v int) bool { return v == held }) },
	}, quantity{
		"Sum", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Sum(region)) },
		func(s puzzle.Solution) (sum int) {
			for _, value := range shown(s, cells...) {
				sum += value
			}
			return sum
		},
	})
}

func magnetsQuantities(p *magnets.Puzzle, solution magnets.Solution, rng *rand.Rand) []quantity {
	cell := p.Cell(rng.IntN(len(p.Layout)))
	pole := solution[cell.Y][cell.X]
	inColumn := func(rows []string) int { return howMany(rows, func(row string) bool { return row[cell.X] == pole }) }
	return []quantity{{
		"Shows", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.Shows(cell, int(pole))) },
		func(s puzzle.Solution) int { return inColumn(s.(magnets.Solution)[cell.Y : cell.Y+1]) },
	}, {
		"InRow", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.InRow(cell.Y, int(pole))) },
		func(s puzzle.Solution) int { return strings.Count(s.(magnets.Solution)[cell.Y], string(pole)) },
	}, {
		"InColumn", func(m *model.Model) (cpsat.LinearArgument, error) { return argument(m.InColumn(cell.X, int(pole))) },
		func(s puzzle.Solution) int { return inColumn(s.(magnets.Solution)) },
	}}
}

func quantities(p puzzle.Puzzle, solution puzzle.Solution, rng *rand.Rand) []quantity {
	if p, isPips := p.(*pips.Puzzle); isPips {
		return pipsQuantities(p, solution.(pips.Solution), rng)
	}
	return magnetsQuantities(p.(*magnets.Puzzle), solution.(magnets.Solution), rng)
}

// require returns the side constraint that a quantity has a value, or else that it has another.
func (q quantity) require(value int, equal bool) func(*model.Model) error {
	return func(m *model.Model) error {
		v, err := q.variable(m)
		if again, _ := q.variable(m); err == nil && (again != v || m.HasOwnVariables()) {
			return errors.New("asking twice gives two variables, or one that is taken for the user's own")
		}
		if equal {
			m.Builder().AddEquality(v, cpsat.Constant(value))
		} else {
			m.Builder().AddNotEqual(v, cpsat.Constant(value))
		}
		return err
	}
}

func keys(p puzzle.Puzzle, solutions []puzzle.Solution, byGrids bool) (keys []string) {
	for _, s := range solutions {
		keys = append(keys, puzzle.SolutionKey(p, s, byGrids))
	}
	return slices.Sorted(slices.Values(keys))
}

func TestSideConstraintsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	cutting, enumerated := map[string]bool{}, 0
	puzzles := []puzzle.Puzzle{puzzletest.Parse(t, "AA.\nAA.\n\nA <13\n\n12 33 44")} // it has enough to be enumerated
	for range puzzletest.Rounds(15, 300) {
		puzzles = append(puzzles, puzzletest.Pips(rng, 4), puzzletest.CoarsePips(rng, 4), puzzletest.Magnets(rng, 4))
	}
	for _, p := range puzzles {
		all := puzzletest.BruteForce(p)
		if len(all) < 2 || len(all) > 36 {
			continue
		}
		some := all[rng.IntN(len(all))]
		for _, q := range quantities(p, some, rng) {
			value, equal := q.value(some), rng.IntN(2) == 0
			left := slices.DeleteFunc(slices.Clone(all), func(s puzzle.Solution) bool { return q.value(s) == value != equal })
			if len(left) > 0 && len(left) < len(all) {
				cutting[p.Kind()+" "+q.name] = true
			}
			for _, encoding := range model.Encodings() {
				options := solver.CountOptions{ByGrids: rng.IntN(3) == 0}
				options.Encoding, options.Extend = encoding, q.require(value, equal)
				options.Omit = []implied.Families{0, implied.All, implied.Families(rng.Uint32()) & implied.All}[rng.IntN(3)]
				want := slices.Compact(keys(p, left, options.ByGrids))
				var listed []puzzle.Solution
				list, err := solver.All(t.Context(), p, options, func(s puzzle.Solution) bool {
					listed = append(listed, s)
					return true
				})
				counted := count(t, p, options)
				if got := keys(p, listed, options.ByGrids); err != nil || !list.Complete || !slices.Equal(got, want) ||
					!counted.Complete || counted.Count.Int64() != int64(len(want)) {
					t.Fatalf("%s = %d is %v, %+v: %d listed (%v) and %v counted, want %d, for\n%s",
						q.name, value, equal, options, len(got), err, counted.Count, len(want), puzzletest.Text(p))
				}
				if len(want) > 16 {
					enumerated++
				}
			}
		}
	}
	if len(cutting) < 9 || enumerated < 3 {
		t.Errorf("only %v cut some solutions off, and only %d counts were large", cutting, enumerated)
	}
}

func TestOwnVariablesAreNotCounted(t *testing.T) {
	t.Parallel()
	p := puzzletest.Parse(t, "...\n...\n\n12 33 44") // 3 tilings, 6 orders, 2 turns
	for _, encoding := range model.Encodings() {
		options := solver.CountOptions{Options: solver.Options{Encoding: encoding, TimeLimit: 20 * time.Second}}
		options.Extend = func(m *model.Model) error {
			m.Builder().NewIntVar(0, 1e9)
			return nil
		}
		if got := count(t, p, options); !got.Complete || got.Count.Int64() != 36 {
			t.Errorf("%s: %+v", encoding, got)
		}
	}
}

func TestAnIdleExtensionChangesNothing(t *testing.T) {
	t.Parallel()
	seen := map[model.Encoding]bool{}
	idle := func(m *model.Model) error {
		seen[m.Encoding()] = true
		return nil
	}
	for _, file := range []string{"pips.txt", "magnets.txt", "hard.txt"} {
		p := puzzletest.Sample(t, file)
		plain := solve(t, p, solver.Options{WorkLimit: 0.01})
		extended := solve(t, p, solver.Options{WorkLimit: 0.01, Extend: idle})
		delete(plain.Stats, "cpsat_seconds")
		delete(extended.Stats, "cpsat_seconds")
		if plain.Stats["propagations"] == 0 || !maps.Equal(plain.Stats, extended.Stats) {
			t.Errorf("%s: %v, but with the extension %v", file, plain.Stats, extended.Stats)
		}
	}
	if !seen[model.Element] || !seen[model.Regional] {
		t.Errorf("only these models were extended: %v", seen)
	}
}

func TestADecisionStrategyIsFollowed(t *testing.T) {
	t.Parallel()
	p := puzzletest.Parse(t, "...\n...\n\n12 34 56").(*pips.Puzzle)
	highestFirst := func(m *model.Model) error {
		for _, cell := range p.Cells {
			value, _ := m.Pips(cell)
			m.Builder().AddDecisionStrategy([]cpsat.IntVar{value},
				satpb.DecisionStrategyProto_CHOOSE_FIRST, satpb.DecisionStrategyProto_SELECT_MAX_VALUE)
		}
		return nil
	}
	for _, encoding := range append(model.Encodings(), "") {
		options := solver.Options{Encoding: encoding, Extend: highestFirst}
		if grid := puzzle.SolutionKey(p, solve(t, p, options).Solution, true); grid != "6 5 4 2 1 3 " {
			t.Errorf("%q: the first solution is %s", encoding, grid)
		}
		if got := count(t, p, solver.CountOptions{Options: options}); !got.Complete || got.Count.Int64() != 144 {
			t.Errorf("%q: %+v", encoding, got)
		}
	}
}

func TestWhatCannotHonourAnExtensionRefuses(t *testing.T) {
	t.Parallel()
	p := puzzletest.Sample(t, "pips.txt")
	idle := func(*model.Model) error { return nil }
	panics := func(m *model.Model) error { return m.Puzzle().(*magnets.Puzzle).Validate() }
	maximise := func(m *model.Model) error {
		sum, err := m.Sum(0)
		m.Builder().Maximize(sum)
		return err
	}
	for want, options := range map[string]solver.Options{
		"the engine search cannot":    {Engine: solver.Search, Extend: idle},
		"the engine portfolio cannot": {Engine: solver.Portfolio, Extend: idle},
		"sets an objective":           {Extend: maximise},
		"the extension failed: no":    {Extend: func(*model.Model) error { return errors.New("no") }},
		"solver/extend_test.go:":      {Extend: panics},
	} {
		_, solving := solver.Solve(t.Context(), p, options)
		_, counting := solver.Count(t.Context(), p, solver.CountOptions{Options: options})
		_, listing := solver.All(t.Context(), p, solver.CountOptions{Options: options}, nil)
		if all := fmt.Sprint(solving, counting, listing); strings.Count(all, want) != 3 {
			t.Errorf("want %q three times in: %s", want, all)
		}
	}
}

func TestTheGuardDoesNotBlameParametersForAnExtension(t *testing.T) {
	t.Parallel()
	options := solver.Options{Parameters: &satpb.SatParameters{NumWorkers: new(int32(1)), RestartPeriod: new(int32(33))}}
	options.Extend = func(m *model.Model) error {
		m.Builder().AddBoolOr()
		return nil
	}
	if got := solve(t, puzzletest.Sample(t, "pips.txt"), options); !strings.Contains(got.Reason, "the extension allows") {
		t.Errorf("%+v", got)
	}
}
