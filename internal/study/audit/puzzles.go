package audit

import (
	"cmp"
	"iter"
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

// withPuzzles yields each claim with its puzzle, or with nil if that is not to be had. It reads each file once.
//
// Boards with one ID can differ in their margins, and so in the coordinates of their solutions. So a claim gets the
// board that its name leads to, and only that of a stream may have to borrow one.
func withPuzzles(claims []*claim, paths *locator, from string) iter.Seq2[*claim, puzzle.Puzzle] {
	return func(yield func(*claim, puzzle.Puzzle) bool) {
		files, unfiled := locate(claims, paths)
		texts := embedded(claims)
		borrowing := map[string]bool{}
		for _, c := range unfiled {
			borrowing[c.ID] = texts[place{id: c.ID}] == ""
		}
		for _, file := range slices.Sorted(maps.Keys(files)) {
			for c, p := range readFile(file, from, files[file]) {
				if p != nil && borrowing[c.ID] {
					texts[place{id: c.ID}] = format.AnyText(p, format.Usual(p.Kind()))
				}
				if !yield(c, p) {
					return
				}
			}
		}
		for _, c := range unfiled {
			text := c.Name // a game ID is the puzzle itself
			if record.IsStream(c.Name) {
				text = cmp.Or(c.Puzzle, texts[place{c.ID, c.Name}], texts[place{id: c.ID}])
			}
			p := parse(text, c.ID)
			if p == nil && !record.IsStream(c.Name) && !c.isUnread() {
				c.blame(Missing, "the puzzle's file was not found")
			}
			if !yield(c, p) {
				return
			}
		}
	}
}

// locate finds the folder of each claim's certificate, and sorts the claims by their puzzle's file and place in it.
func locate(claims []*claim, paths *locator) (files map[string]map[place][]*claim, unfiled []*claim) {
	files = map[string]map[place][]*claim{}
	for _, c := range claims {
		if path := c.certificate(); path != "" {
			c.folder = paths.follow(c, path)
		}
		file, pick := c.findFile(paths)
		if file == "" || c.isUnread() {
			unfiled = append(unfiled, c)
			continue
		}
		if files[file] == nil {
			files[file] = map[place][]*claim{}
		}
		files[file][place{c.ID, pick}] = append(files[file][place{c.ID, pick}], c)
	}
	return files, unfiled
}

// isUnread reports whether the record is of a puzzle that could not be read.
func (c *claim) isUnread() bool { return c.ID == "" && !c.Decided() }

func (c *claim) findFile(paths *locator) (file, pick string) {
	for _, name := range c.files() {
		file := paths.follow(c, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return file, c.Name[len(name):]
		}
	}
	return "", ""
}

// readFile yields the claims on one file, each with its puzzle if that still stands in its place.
func readFile(file, from string, wanted map[place][]*claim) iter.Seq2[*claim, puzzle.Puzzle] {
	return func(yield func(*claim, puzzle.Puzzle) bool) {
		for entry := range format.ReadFile(file, from) {
			if entry.Puzzle == nil || entry.Err != nil {
				continue
			}
			id := entry.Puzzle.ID()
			for _, pick := range picks(entry, file, wanted) {
				for _, c := range wanted[place{id, pick}] {
					if !yield(c, entry.Puzzle) {
						return
					}
				}
				delete(wanted, place{id, pick})
			}
		}
		for at, claims := range wanted {
			for _, c := range claims {
				c.blame(Changed, "%s is not the puzzle that was recorded", file+at.name)
				if !yield(c, nil) {
					return
				}
			}
		}
	}
}

// picks returns what may follow the file in a name of the entry. The only puzzle of a file answers to any pick.
func picks(entry format.Entry, file string, wanted map[place][]*claim) (all []string) {
	if entry.Name != file {
		return []string{"", strings.TrimPrefix(entry.Name, file), "#" + strconv.Itoa(entry.Number)}
	}
	for at := range wanted {
		all = append(all, at.name)
	}
	return all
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

// parse returns nil unless the text is the puzzle with that ID.
func parse(text, id string) puzzle.Puzzle {
	if p, err := format.Parse(text); err == nil && p.ID() == id {
		return p
	}
	return nil
}
