package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/agnivade/levenshtein"

	"pipscp/internal/store/record"
	"pipscp/puzzle/format"
)

// Options say what a report is about. The zero value compares all records by the wall clock.
type Options struct {
	// Order has the solvers that come first. The others follow as the result files have them.
	Order []string
	// Labels are the names to show for the first solvers that Where leaves. An empty one changes nothing.
	Labels []string
	// Wanted picks the records that count.
	Wanted func(*record.Record) bool
	// Limits are those to judge the runs under, by kind of puzzle. Without them, the least in the records count.
	Limits map[string]record.Limits
	// Measure is wall (or net, which is the same), cpu or a key of the records' stats.
	Measure string
	// By has the one or two parameters of the puzzles that a sweep varied.
	By []string
	// Where has conditions, as KEY=VALUE. A key is kind, set, solver or a parameter of the puzzles.
	Where []string
	// Known has result files that only lend their answers.
	Known []string
}

// Foresee finds the faults that show before a long run, from the solvers in Order and the puzzles' parameters.
func (o Options) Foresee(parameters map[string]bool) error {
	r, err := o.newReport()
	if err != nil {
		return err
	}
	for _, kind := range format.Kinds() {
		r.filter.meet("kind", kind)
	}
	for _, name := range o.Order {
		r.filter.meet("solver", name)
		if r.filter.allows("solver", name) {
			r.solvers = append(r.solvers, &contender{name: name})
		}
	}
	for _, trait := range append(slices.Collect(maps.Keys(parameters)), "set") {
		r.filter.met[trait] = nil
		delete(r.filter.wanted, trait) // only the records will show its values
	}
	if err := r.filter.checkTraits(); err != nil {
		return err
	}
	if err := r.relabel(o.Labels); err != nil {
		return err
	}
	return checkParameters(o.By, parameters)
}

func (o Options) newReport() (r *Report, err error) {
	switch {
	case len(o.By) > 2:
		return nil, fmt.Errorf("--by is given %d times, but a sweep has one or two parameters; leave one out", len(o.By))
	case len(o.By) == 2 && o.By[0] == o.By[1]:
		return nil, fmt.Errorf("--by %s is given twice; leave one out", o.By[0])
	case o.Measure == "" || o.Measure == "net":
		o.Measure = string(wallClock)
	}
	r = &Report{measure: record.Measure(o.Measure), by: o.By, limits: map[string]amounts{}, measures: map[string]bool{}}
	if r.filter, err = newFilter(o.Where); err == nil {
		r.answers, err = readAnswers(o.Known)
	}
	return r, err
}

// checkParameters holds the parameters of a sweep against those that the puzzles have.
func checkParameters(by []string, have map[string]bool) error {
	for _, name := range by {
		if len(have) == 0 {
			return fmt.Errorf(`--by %s: no record has parameters; puzzles from "pipscp generate --vary" have them`, name)
		}
		if !have[name] {
			return fmt.Errorf("--by %s: no puzzle has that parameter; %s", name, Advice(name, have))
		}
	}
	return nil
}

// Advice lists the names that would do in place of a word, and picks the nearest. There must be some.
func Advice[V any](word string, names map[string]V) string {
	nearest := slices.MinFunc(slices.Sorted(maps.Keys(names)), func(a, b string) int {
		return levenshtein.ComputeDistance(word, a) - levenshtein.ComputeDistance(word, b)
	})
	return fmt.Sprintf("use one of %s; did you mean %q?", listed(names), nearest)
}
