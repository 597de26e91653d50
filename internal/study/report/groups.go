package report

import (
	"fmt"
	"maps"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"
)

// A group is the puzzles that some rows of the table are about.
type group struct {
	by, name string
	puzzles  []*subject
	values   []string // in a sweep, one for each parameter
}

const maxSets = 40

// groups returns all puzzles, each way to part them that gives more than one part, and the sweep.
// A sweep of two parameters comes after that of the second alone, whose files and rows scripts rely on.
func (r *Report) groups() []group {
	groups := []group{{by: "all", name: "all", puzzles: r.puzzles}}
	sets := partOf(r.puzzles, "set", setOf)
	if len(sets) > maxSets {
		sets = partOf(r.puzzles, "set", func(s *subject) string { return filepath.Dir(s.name) })
	}
	if len(sets) > maxSets {
		slices.SortStableFunc(sets, func(a, b group) int { return len(b.puzzles) - len(a.puzzles) })
		others := group{by: "set", name: "(others)"}
		for _, set := range sets[maxSets-1:] {
			others.puzzles = append(others.puzzles, set.puzzles...)
		}
		sets = append(sets[:maxSets-1], others)
	}
	trimFolder(sets)
	last := r.by[max(len(r.by)-1, 0):]
	for _, parts := range [][]group{sets, r.bySize(), partOf(r.puzzles, "answer", answerOf)} {
		if len(parts) > 1 && !slices.Contains(last, parts[0].by) {
			groups = append(groups, parts...)
		}
	}
	groups = append(groups, r.sweep(last...)...)
	if len(r.by) == 2 {
		groups = append(groups, r.sweep(r.by...)...)
	}
	return groups
}

// partition is the same for two lists of groups if, and only if, they part the same puzzles in the same way.
func partition(groups []group) string {
	var parts []string
	for _, g := range groups {
		var ids []string
		for _, s := range g.puzzles {
			ids = append(ids, s.id)
		}
		slices.Sort(ids)
		parts = append(parts, fmt.Sprintf("%q", ids))
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

func partOf(puzzles []*subject, by string, nameOf func(*subject) string) (groups []group) {
	members := map[string][]*subject{}
	for _, s := range puzzles {
		members[nameOf(s)] = append(members[nameOf(s)], s)
	}
	for _, name := range slices.SortedFunc(maps.Keys(members), compareNames) {
		groups = append(groups, group{by: by, name: name, puzzles: members[name]})
	}
	return groups
}

func byKind(puzzles []*subject) []group {
	return partOf(puzzles, "kind", func(s *subject) string { return s.kind })
}

// setOf is the file if that holds many puzzles, and else its folder, with the level of an NYT day.
func setOf(s *subject) string {
	i := strings.LastIndexByte(s.name, '#')
	switch pick := s.name[i+1:]; {
	case i < 0 || strings.Contains(pick, "/"):
		return filepath.Dir(s.name)
	case pick == "easy" || pick == "medium" || pick == "hard":
		return filepath.Dir(s.name) + "#" + pick
	}
	return filepath.Clean(s.name[:i])
}

// trimFolder drops the folder that all names start with.
func trimFolder(groups []group) {
	folder := groups[0].name
	for folder != "" {
		folder = folder[:strings.LastIndexByte(strings.TrimSuffix(folder, "/"), '/')+1]
		if !slices.ContainsFunc(groups, func(g group) bool { return !strings.HasPrefix(g.name, folder) }) {
			break
		}
	}
	for i := range groups {
		groups[i].name = strings.TrimPrefix(groups[i].name, folder)
	}
}

func (r *Report) bySize() []group {
	groups := partOf(r.puzzles, "size", func(s *subject) string { return fmt.Sprint(s.kind, " ", s.size) })
	if len(groups) > 12 {
		groups = partOf(r.puzzles, "size", func(s *subject) string {
			low := 1 << bits.Len(uint(s.size)) >> 1
			return fmt.Sprintf("%s %d to %d", s.kind, low, max(0, 2*low-1))
		})
	}
	return groups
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
