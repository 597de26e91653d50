package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// SweepOf returns the parameters that count of those given to --by: the last two that differ.
// An empty one cancels those before it.
func SweepOf(given []string) (by []string) {
	for _, name := range slices.Backward(given) {
		if name == "" || len(by) == 2 {
			break
		}
		if !slices.Contains(by, name) {
			by = slices.Insert(by, 0, name)
		}
	}
	return by
}

// CheckSweep holds the parameters of a sweep against those that the puzzles have. Only the last can be an error:
// scripts rely on that, from when it alone counted. A first that no puzzle has gives a notice.
func CheckSweep(by []string, have map[string]bool) (notice string, err error) {
	for i, name := range by {
		switch {
		case have[name]:
		case i < len(by)-1:
			notice = fmt.Sprintf("--by %s is ignored: %s", name, noParameter(name, have))
		default:
			return "", fmt.Errorf("--by %s: %s", name, noParameter(name, have))
		}
	}
	return notice, nil
}

func noParameter(name string, have map[string]bool) string {
	if len(have) == 0 {
		return `no record has parameters; puzzles from "pipscp generate --vary" have them`
	}
	return "no puzzle has that parameter; " + Advice(name, have)
}

// Advice lists the names that would do in place of a word, and picks the nearest. There must be some.
func Advice(word string, names map[string]bool) string {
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

// chooseSweep keeps those of the parameters that the puzzles can be grouped by.
func (r *Report) chooseSweep() (err error) {
	have := map[string]bool{}
	for _, s := range r.asMade() {
		for name := range s.parameters {
			have[name] = true
		}
	}
	r.ignoredBy, err = CheckSweep(r.by, have)
	if len(r.by) == 2 && len(r.sweep(r.by...)) == 0 {
		if r.ignoredBy == "" {
			r.ignoredBy = fmt.Sprintf("--by %s is ignored: no puzzle has both %s.", r.by[0], strings.Join(r.by, " and "))
		}
		r.by = r.by[1:]
	}
	return err
}
