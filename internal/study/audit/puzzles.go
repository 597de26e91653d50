package audit

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

// A place is a puzzle's ID, and a name or what follows the file in one, such as "#hard".
type place struct{ id, name string }

// withPuzzles calls use for each claim with its puzzle, or with nil if that cannot be found. It reads each file once.
//
// Boards with one ID can differ in their margins, and so in the coordinates of their solutions. So a claim gets the
// board that its name leads to. Only a claim from a stream may have to borrow the board of another claim.
func withPuzzles(claims []*claim, paths *locator, from string, use func(*claim, puzzle.Puzzle)) {
	texts, files, borrowing := embedded(claims), map[string][]*claim{}, map[string]bool{}
	var unfiled []*claim
	for _, c := range claims {
		if c.certificate != "" {
			c.certificate = paths.follow(c, c.certificate)
		}
		if file := c.findFile(paths); file != "" && !c.isUnread() {
			files[file] = append(files[file], c)
		} else {
			unfiled = append(unfiled, c)
			borrowing[c.ID] = texts[place{id: c.ID}] == ""
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		readFile(file, from, files[file], func(c *claim, p puzzle.Puzzle) {
			if p != nil && borrowing[c.ID] {
				texts[place{id: c.ID}] = format.AnyText(p, format.Usual(p.Kind()))
			}
			use(c, p)
		})
	}
	for _, c := range unfiled {
		if record.IsStream(c.Name) {
			use(c, parse(cmp.Or(c.Puzzle, texts[place{c.ID, c.Name}], texts[place{id: c.ID}]), c.ID))
			continue
		}
		p := parse(c.Name, c.ID) // a game ID is the puzzle itself
		if p == nil && !c.isUnread() {
			c.blame(Missing, "the puzzle's file was not found")
		}
		use(c, p)
	}
}

// isUnread reports whether the record is of a puzzle that could not be read.
func (c *claim) isUnread() bool { return c.ID == "" && !c.Decided() }

// findFile returns the file of the claim's puzzle, if there is one, and notes the pick.
func (c *claim) findFile(paths *locator) string {
	for _, name := range c.files() {
		file := paths.follow(c, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			c.pick = c.Name[len(name):]
			return file
		}
	}
	return ""
}

// readFile calls use for each claim on one file, with its puzzle if the file still has that in the same place.
func readFile(file, from string, claims []*claim, use func(*claim, puzzle.Puzzle)) {
	wanted := map[place][]*claim{}
	for _, c := range claims {
		wanted[place{c.ID, c.pick}] = append(wanted[place{c.ID, c.pick}], c)
	}
	for entry := range format.ReadFile(file, from) {
		if entry.Puzzle == nil || entry.Err != nil {
			continue
		}
		id := entry.Puzzle.ID()
		places := []place{{id, ""}, {id, strings.TrimPrefix(entry.Name, file)}, {id, "#" + strconv.Itoa(entry.Number)}}
		if entry.Name == file { // the only puzzle of a file answers to any pick
			places = slices.DeleteFunc(slices.Collect(maps.Keys(wanted)), func(at place) bool { return at.id != id })
		}
		for _, at := range places {
			for _, c := range wanted[at] {
				use(c, entry.Puzzle)
			}
			delete(wanted, at)
		}
	}
	for _, c := range slices.Concat(slices.Collect(maps.Values(wanted))...) {
		c.blame(Changed, "%s is not the puzzle that was recorded", file+c.pick)
		use(c, nil)
	}
}

// embedded returns the puzzles that records hold as text, by ID and name and by ID alone. It fails a record whose text
// is another puzzle.
func embedded(claims []*claim) map[place]string {
	texts := map[place]string{}
	for _, c := range claims {
		switch {
		case c.Puzzle == "" || c.Puzzle == texts[place{c.ID, c.Name}]:
		case parse(c.Puzzle, c.ID) == nil:
			c.blame(Failed, "the puzzle that it holds is not the one with its id")
		default:
			texts[place{c.ID, c.Name}], texts[place{id: c.ID}] = c.Puzzle, c.Puzzle
		}
	}
	return texts
}

// parse returns the puzzle in a text if it has that ID, and else nil.
func parse(text, id string) puzzle.Puzzle {
	if p, err := format.Parse(text); err == nil && p.ID() == id {
		return p
	}
	return nil
}
