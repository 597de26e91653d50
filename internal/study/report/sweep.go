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
	if len(parameters) == 0 {
		return nil
	}
	groups := []group{{puzzles: r.asMade()}}
	for _, parameter := range parameters {
		var finer []group
		for _, g := range groups {
			for _, part := range byValue(g.puzzles, parameter) {
				part.values = append(slices.Clone(g.values), part.name)
				finer = append(finer, part)
			}
		}
		groups = finer
	}
	for i := range groups {
		g := &groups[i]
		g.by, g.name = strings.Join(parameters, ","), strings.Join(g.values, ",")
		g.puzzles = slices.CompactFunc(g.puzzles, func(a, b *subject) bool { return a.id == b.id }) // copies count once
	}
	return groups
}

func byValue(puzzles []*subject, parameter string) []group {
	groups := partOf(puzzles, parameter, func(s *subject) string { return valueText(s.parameters[parameter]) })
	groups = slices.DeleteFunc(groups, func(g group) bool { return g.name == "" })
	if _, numeric := positions(groups); numeric {
		slices.SortFunc(groups, func(a, b group) int {
			x, _ := number(a.puzzles[0].parameters[parameter])
			y, _ := number(b.puzzles[0].parameters[parameter])
			return cmp.Compare(x, y)
		})
	}
	return groups
}

// positions places the groups of a sweep on an axis: at their values if all are numbers, and else at 0, 1, 2 and so on.
func positions(groups []group) (at []float64, numeric bool) {
	var values []float64
	for i, g := range groups {
		at = append(at, float64(i))
		if x, ok := number(g.puzzles[0].parameters[g.by]); ok {
			values = append(values, x)
		}
	}
	if len(values) == len(groups) {
		return values, true
	}
	return at, false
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

// sweepColumns are about the puzzles, so only the first row of each value fills them.
func (r *Report) sweepColumns() []series {
	once := func(heading string, cell func(group) string) series {
		return series{heading, func(x row) string {
			if x.solver != r.solvers[0].name {
				return ""
			}
			return cell(x.group)
		}}
	}
	return []series{
		once("puzzles", func(g group) string { return strconv.Itoa(len(g.puzzles)) }),
		once("undecided", func(g group) string { return strconv.Itoa(g.solvability().undecided) }),
		once("solvable", func(g group) string { return g.solvability().String() }),
		once("its interval", func(g group) string { return g.solvability().interval() }),
	}
}

// sweepNumbers are the same for CSV.
var sweepNumbers = []series{
	{"solvable", func(x row) string { return strconv.Itoa(x.solvability().solvable) }},
	{"undecided", func(x row) string { return strconv.Itoa(x.solvability().undecided) }},
	{"solvable_low", func(x row) string { return fmt.Sprintf("%.6g", x.solvability().low) }},
	{"solvable_high", func(x row) string { return fmt.Sprintf("%.6g", x.solvability().high) }},
}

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
