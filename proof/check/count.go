package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pipscp/internal/encode/zeroone"
	"pipscp/proof"
	"pipscp/puzzle"
)

// Count returns nil only if the certificate proves that p has exactly n placements: the list has n different
// solutions, and the steps refute the model without just those. For 0 it reads no list. Its errors are as in [Check].
func Count(ctx context.Context, p puzzle.Puzzle, n int, list, model, steps io.Reader) error {
	if n < 0 {
		return fmt.Errorf("%d is no number of solutions", n)
	}
	m, err := zeroone.Build(ctx, p, 0)
	if err != nil {
		return err
	}
	if model == nil || steps == nil || list == nil && n > 0 {
		return errors.New("there is no certificate")
	}
	if n > 0 {
		l := newListing(m, n)
		if err := eachLine(ctx, proof.SolutionsFile, list, l); err != nil {
			return err
		}
		if err := m.Exclude(l.solutions); err != nil {
			return err
		}
	}
	if err := eachLine(ctx, proof.ModelFile, model, &comparison{m.Names, m.Constraints, n}); err != nil {
		return err
	}
	return eachLine(ctx, proof.ProofFile, steps, &replay{database: newDatabase(m)})
}

// A listing reads a list of solutions. It checks that each obeys the rules, and differs from those before it.
type listing struct {
	model     *zeroone.Model
	variables map[string]int // by name
	want      int
	begun     bool
	solutions []puzzle.Solution
	numbers   map[string]int // of the solutions, by their lines
}

func newListing(m *zeroone.Model, want int) *listing {
	l := &listing{model: m, variables: map[string]int{}, want: want, numbers: map[string]int{}}
	for v, name := range m.Names {
		l.variables[name] = v
	}
	return l
}

func (l *listing) line(text string) error {
	words := strings.Fields(text)
	switch {
	case !l.begun:
		return l.header(text)
	case len(words) == 0:
		return nil
	case words[0] != "v":
		return errors.New(`expected "v" and the variables of a solution`)
	}
	values := make([]bool, len(l.model.Names))
	for _, name := range words[1:] {
		v, known := l.variables[name]
		if !known {
			return fmt.Errorf("%.40q is no variable of the model; the list is for another puzzle, or was changed", name)
		}
		values[v] = true
	}
	solution := l.model.Parts.Solution(values)
	if err := l.model.Puzzle.Verify(solution); err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("this is no solution: %s", first)
	}
	line := l.model.Line(solution)
	if len(words) != len(strings.Fields(line)) {
		return errors.New("this names more than the dominoes or + poles of a solution, each once")
	}
	if earlier := l.numbers[line]; earlier > 0 {
		return fmt.Errorf("this repeats solution %d", earlier)
	}
	l.solutions = append(l.solutions, solution)
	l.numbers[line] = len(l.solutions)
	return nil
}

func (l *listing) header(text string) error {
	l.begun = true
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	version, ok := strings.CutPrefix(text, zeroone.ListHeader)
	if !ok {
		return fmt.Errorf("expected %q", zeroone.ListHeader+zeroone.ListVersion)
	}
	if version != zeroone.ListVersion {
		return fmt.Errorf("the list's version is %.20q, so a later pipscp may have written it", version)
	}
	return nil
}

func (l *listing) end() error {
	if len(l.solutions) != l.want {
		return fmt.Errorf("the number of listed solutions is %d, not %d", len(l.solutions), l.want)
	}
	return nil
}
