package pipsfile

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"pipscp/puzzle/internal/scan"
)

// Web services and archives wrap a day in objects and lists of their own, under any key.
// A level is known by its key "dominoes", wherever it lies.
var dominoesKey = regexp.MustCompile(`"(?i:dominoes)"\s*:`)

func hasLevelName(m scan.Member) bool { return slices.Contains(nytLevels, strings.ToLower(m.Key)) }

func mayHoldLevels(m scan.Member) bool { return hasLevelName(m) || dominoesKey.Match(m.Raw) }

// isLevel reports whether a member that may hold levels is itself a level, though perhaps a faulty one, and not a
// wrapper.
func isLevel(m scan.Member) bool {
	isDominoes := func(inner scan.Member) bool { return strings.EqualFold(inner.Key, "dominoes") }
	return !dominoesKey.Match(m.Raw) || slices.ContainsFunc(m.Members(), isDominoes)
}

// isSideList reports whether a member is a list, such as one of saved games, that is passed over where it stands beside
// a puzzle.
func isSideList(m scan.Member) bool { return !hasLevelName(m) && bytes.HasPrefix(m.Raw, []byte("[")) }

// levelsAmong reads the members that are levels, and the levels that the others wrap. A wrapped
// level keeps its key only if no other has the same.
func levelsAmong(members []scan.Member, depth int) []scan.Item {
	var levels []scan.Item
	var wrapped []int
	for _, m := range members {
		if isLevel(m) {
			levels = append(levels, readLevel(strings.ToLower(m.Key), m.Value))
			continue
		}
		if depth == scan.MaxDepth {
			return []scan.Item{{Err: scan.TooDeep(m.Line)}}
		}
		inner := slices.DeleteFunc(m.Members(), func(m scan.Member) bool { return !mayHoldLevels(m) })
		for _, level := range levelsAmong(inner, depth+1) {
			if hasLevelName(m) {
				level.Key = strings.ToLower(m.Key)
			}
			wrapped = append(wrapped, len(levels))
			levels = append(levels, level)
		}
	}
	uses := map[string]int{}
	for _, level := range levels {
		uses[level.Key]++
	}
	for _, i := range wrapped {
		if uses[levels[i].Key] > 1 {
			levels[i].Key = ""
		}
	}
	return levels
}
