package report

import (
	"fmt"
	"maps"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"
)

// A group is the puzzles that some rows of a table are about.
type group struct {
	values  []string // one for each thing that the view goes by
	puzzles []*subject
}

func (g group) name() string { return strings.Join(g.values, ",") }

// A view is one way to part the puzzles into groups. It has one table.
type view struct {
	by      []string
	groups  []group
	rows    []row // for each group, one for each solver
	isSweep bool
	offPage bool // it has its files, but would add nothing to the page
}

// newViews returns the view of all puzzles, those that part them into several groups, and the sweep.
// A sweep of two parameters comes with that of the second alone, which pools the first.
func (r *Report) newViews() []*view {
	var sweeps []*view
	shown := map[string]bool{} // the ways in which the page parts the puzzles
	for first := len(r.by) - 1; first >= 0; first-- {
		sweep := &view{by: r.by[first:], groups: r.sweep(r.by[first:]...), isSweep: true, offPage: first > 0}
		sweeps = append(sweeps, sweep)
		shown[partition(sweep.groups)] = true
		shown[partition(r.sweep(r.by[first]))] = true
	}
	views := []*view{{by: []string{"all"}, groups: []group{{[]string{"all"}, r.puzzles}}}}
	add := func(by string, groups []group) {
		if len(groups) > 1 && (sweeps == nil || sweeps[0].by[0] != by) {
			views = append(views, &view{by: []string{by}, groups: groups, offPage: shown[partition(groups)]})
			shown[partition(groups)] = true
		}
	}
	add("set", bySet(r.puzzles))
	add("size", bySize(r.puzzles))
	add("answer", partOf(r.puzzles, answerOf))
	add("kind", byKind(r.puzzles))
	return append(views, sweeps...)
}

// partition is the same for two lists of groups if, and only if, they part the same puzzles in the same way.
// It relies on every group having its puzzles in the order of the report.
func partition(groups []group) string {
	var parts []string
	for _, g := range groups {
		var ids []string
		for _, s := range g.puzzles {
			ids = append(ids, s.id)
		}
		parts = append(parts, fmt.Sprintf("%q", ids))
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

func partOf(puzzles []*subject, nameOf func(*subject) string) (groups []group) {
	members := map[string][]*subject{}
	for _, s := range puzzles {
		members[nameOf(s)] = append(members[nameOf(s)], s)
	}
	for _, name := range slices.SortedFunc(maps.Keys(members), compareNames) {
		groups = append(groups, group{[]string{name}, members[name]})
	}
	return groups
}

func byKind(puzzles []*subject) []group {
	return partOf(puzzles, func(s *subject) string { return s.kind })
}

// bySet takes whole folders if the sets are too many for a table, and then pools the smallest of those.
func bySet(puzzles []*subject) []group {
	const most = 40
	sets := partOf(puzzles, func(s *subject) string { return setOf(s.name) })
	if len(sets) > most {
		sets = partOf(puzzles, func(s *subject) string { return filepath.Dir(s.name) })
	}
	if len(sets) > most {
		slices.SortStableFunc(sets, func(a, b group) int { return len(b.puzzles) - len(a.puzzles) })
		others := group{values: []string{"(others)"}}
		for _, set := range sets[most-1:] {
			others.puzzles = append(others.puzzles, set.puzzles...)
		}
		sets = append(sets[:most-1], others)
	}
	trimFolder(sets)
	return sets
}

// levels are those of a day of the New York Times.
var levels = []string{"easy", "medium", "hard"}

// setOf is the puzzle's file if that holds many puzzles, and else its folder, with the level of an NYT day.
func setOf(name string) string {
	i := strings.LastIndexByte(name, '#')
	switch pick := name[i+1:]; {
	case i < 0 || strings.Contains(pick, "/"):
		return filepath.Dir(name)
	case slices.Contains(levels, pick):
		return filepath.Dir(name) + "#" + pick
	}
	return filepath.Clean(name[:i])
}

// trimFolder drops the folder that all names start with.
func trimFolder(groups []group) {
	folder := groups[0].name()
	for folder != "" {
		folder = folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
		if !slices.ContainsFunc(groups, func(g group) bool { return !strings.HasPrefix(g.name(), folder) }) {
			break
		}
	}
	for _, g := range groups {
		g.values[0] = strings.TrimPrefix(g.values[0], folder)
	}
}

// bySize takes ranges of sizes, each twice as wide as the last, if the sizes are too many for a table.
func bySize(puzzles []*subject) []group {
	groups := partOf(puzzles, func(s *subject) string { return fmt.Sprint(s.kind, " ", s.size) })
	if len(groups) <= 12 {
		return groups
	}
	return partOf(puzzles, func(s *subject) string {
		low := 1 << bits.Len(uint(s.size)) >> 1
		return fmt.Sprintf("%s %d to %d", s.kind, low, max(0, 2*low-1))
	})
}

func answerOf(s *subject) string {
	switch {
	case s.solvable:
		return "solvable"
	case s.refuted:
		return "infeasible"
	}
	return "undecided"
}
