package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/agnivade/levenshtein"
)

// CheckSweep holds the parameters of a sweep against those that the puzzles have.
func CheckSweep(by []string, have map[string]bool) error {
	for _, name := range by {
		if !have[name] {
			return fmt.Errorf("--by %s: %s", name, noParameter(name, have))
		}
	}
	return nil
}

func noParameter[V any](name string, have map[string]V) string {
	if len(have) == 0 {
		return `no record has parameters; puzzles from "pipscp generate --vary" have them`
	}
	return "no puzzle has that parameter; " + Advice(name, have)
}

// Advice lists the names that would do in place of a word, and picks the nearest. There must be some.
func Advice[V any](word string, names map[string]V) string {
	nearest := slices.MinFunc(slices.Sorted(maps.Keys(names)), func(a, b string) int {
		return levenshtein.ComputeDistance(word, a) - levenshtein.ComputeDistance(word, b)
	})
	return fmt.Sprintf("use one of %s; did you mean %q?", listed(names), nearest)
}

// valueText writes the value of a parameter so that equal numbers look alike. It is empty if there is none.
func valueText(value any) string {
	if x, ok := number(value); ok {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

// checkSweep refuses parameters that the puzzles cannot be grouped by.
func (r *Report) checkSweep() error {
	have := map[string]bool{}
	for _, s := range r.asMade() {
		for name := range s.parameters {
			have[name] = true
		}
	}
	if err := CheckSweep(r.by, have); err != nil {
		return err
	}
	if len(r.by) == 2 && len(r.sweep(r.by...)) == 0 {
		return fmt.Errorf("--by: no puzzle has both %s and %s; leave one out", r.by[0], r.by[1])
	}
	return nil
}
