package report

import (
	"cmp"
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
}

const maxSets = 40

// groups returns all puzzles, and then each way to part them that gives more than one part.
func (r *Report) groups() []group {
	groups := []group{{"all", "all", r.puzzles}}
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
	for _, parts := range [][]group{sets, r.bySize(), partOf(r.puzzles, "answer", answerOf)} {
		if len(parts) > 1 && parts[0].by != r.by {
			groups = append(groups, parts...)
		}
	}
	return append(groups, r.sweep()...)
}

func partOf(puzzles []*subject, by string, nameOf func(*subject) string) (groups []group) {
	members := map[string][]*subject{}
	for _, s := range puzzles {
		members[nameOf(s)] = append(members[nameOf(s)], s)
	}
	for _, name := range slices.SortedFunc(maps.Keys(members), compareNames) {
		groups = append(groups, group{by, name, members[name]})
	}
	return groups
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
	slices.SortFunc(groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.puzzles[0].kind, b.puzzles[0].kind), a.puzzles[0].size-b.puzzles[0].size)
	})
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
