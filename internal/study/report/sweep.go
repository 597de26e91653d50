package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/study/stats"
	"pipscp/internal/sys/display"
)

// asMade returns each puzzle once for each time that it was generated, with the parameters of that time.
// Different values can make the same puzzle, which then belongs to each of them.
func (r *Report) asMade() (all []*subject) {
	for _, s := range r.puzzles {
		all = append(all, s)
		for _, parameters := range s.alsoMadeBy {
			again := *s
			again.parameters = parameters
			all = append(all, &again)
		}
	}
	return all
}

// sweep returns the puzzles of each combination of the parameters' values that has any, in ascending order.
func (r *Report) sweep(parameters ...string) []group {
	groups := partOf(r.asMade(), func(s *subject) string {
		var values []string
		for _, name := range parameters {
			if s.parameters[name] == nil {
				return ""
			}
			values = append(values, valueText(s.parameters[name]))
		}
		return strings.Join(values, "\x00") // a value may hold commas
	})
	for i, g := range groups {
		groups[i].values = strings.Split(g.name(), "\x00")
		groups[i].puzzles = slices.CompactFunc(g.puzzles, func(a, b *subject) bool { return a.id == b.id })
	}
	return slices.DeleteFunc(groups, func(g group) bool { return g.name() == "" })
}

// valueText writes the value of a parameter so that equal numbers look alike.
func valueText(value any) string {
	if x, ok := number(value); ok {
		return strconv.FormatFloat(x, 'f', -1, 64)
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
	if err := checkParameters(r.by, have); err != nil {
		return err
	}
	if r.by != nil && len(r.sweep(r.by...)) == 0 {
		return fmt.Errorf("--by: no puzzle has both %s; leave one out", strings.Join(r.by, " and "))
	}
	return nil
}

// A solvability is the share of a group that has a solution. Undecided puzzles are the hard ones, and so no fair
// sample: the least share takes them all to be impossible, and the most to be solvable. The interval covers both.
type solvability struct {
	solvable, undecided int
	least, most         float64
	low, high           float64
}

func (g group) solvability() (s solvability) {
	for _, p := range g.puzzles {
		switch {
		case p.solvable:
			s.solvable++
		case !p.refuted:
			s.undecided++
		}
	}
	n := len(g.puzzles)
	s.least = float64(s.solvable) / float64(n)
	s.most = float64(s.solvable+s.undecided) / float64(n)
	s.low, _ = stats.Wilson(s.solvable, n)
	_, s.high = stats.Wilson(s.solvable+s.undecided, n)
	return s
}

func (s solvability) String() string {
	if s.undecided == 0 {
		return percent(s.least)
	}
	return percent(s.least) + " to " + percent(s.most)
}

func (s solvability) interval() string { return percent(s.low) + " to " + percent(s.high) }

// otherVaried returns the parameters, but for the seed, in which the puzzles of one row differ.
func (r *Report) otherVaried() map[string]bool {
	varied := map[string]bool{}
	for _, g := range r.sweep(r.by...) {
		first := map[string]string{}
		for _, s := range g.puzzles {
			for name, value := range s.parameters {
				text := valueText(value)
				first[name] = cmp.Or(first[name], text)
				if first[name] != text && name != "seed" {
					varied[name] = true
				}
			}
		}
	}
	return varied
}

func (r *Report) sweepWarnings() (warnings display.Notes) {
	if r.by == nil {
		return nil
	}
	values := map[string]int{} // how many each puzzle has
	shared := 0
	for _, g := range r.sweep(r.by...) {
		for _, s := range g.puzzles {
			values[s.id]++
			if values[s.id] == 2 {
				shared++
			}
		}
	}
	without, others := len(r.puzzles)-len(values), r.otherVaried()
	all, either := strings.Join(r.by, " and "), strings.Join(r.by, " or no ")
	warnings.If(shared > 0,
		"Several values of %s made the same %s, counted in the row of each.", all, prose.Count(shared, "puzzle"))
	warnings.If(without > 0,
		"The sweep's table and plot leave out %s with no %s.", prose.Count(without, "puzzle"), either)
	warnings.If(len(others) > 0, "The puzzles also differ in %s, and each value of %s pools them.", listed(others), all)
	return warnings
}
