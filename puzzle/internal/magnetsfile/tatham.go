package magnetsfile

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// Tatham is the game IDs of Simon Tatham's Magnets, one on each line.
var Tatham = scan.Format{
	Name: "tatham", Kind: "magnets",
	Looks: func(head []scan.Line) bool {
		for len(head) > 0 && isTitleAboveIDs(head[0]) {
			head = head[1:]
		}
		return slices.ContainsFunc(head[:min(len(head), 10)], func(l scan.Line) bool { return IsGameID(l.Text) })
	},
	Read:  readTatham,
	Frame: func(line string, _ int) string { return line },
	Write: func(p puzzle.Puzzle) (string, error) {
		size, description, err := describe(p.(*magnets.Puzzle))
		return size + ":" + description + "\n", err
	},
	Answer: func(_ puzzle.Puzzle, s puzzle.Solution) string {
		return strings.NewReplacer("\n", "", "x", ".").Replace(s.String())
	},
}

// clueDigits are the clues from 0 to 61.
const clueDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var (
	gameID  = regexp.MustCompile(`^(?i)(\d+)(?:x(\d+))?(?:d[et])?s?\s*(?:#\d*$|:(.*,.*))`)
	idLabel = regexp.MustCompile(`^(?i)(game id\s*:\s*|\S*magnets\.html#)`)
)

// bareID removes quotes, a label or the address of the game's web page, and a browser's percent escapes.
func bareID(text string) string {
	text = strings.Trim(text, "\"'`")
	text = text[len(idLabel.FindString(text)):]
	if id, err := url.PathUnescape(text); err == nil {
		return id
	}
	return text
}

// IsGameID reports whether text is meant as a game ID, a random seed or a permalink, though perhaps with faults.
func IsGameID(text string) bool { return gameID.MatchString(bareID(text)) }

func isTitleAboveIDs(line scan.Line) bool {
	return line.IsTitle() && !idLabel.MatchString(line.Text) && !IsGameID(line.Text)
}

func readTatham(r io.Reader, yield func(scan.Item) bool) {
	lines := scan.NewLines(r)
	lines.Skip(isTitleAboveIDs)
	for line := range lines.Rest() {
		if !yield(readGameID(line.Number, bareID(line.Text))) {
			return
		}
	}
	lines.Finish(yield)
}

func readGameID(line int, id string) scan.Item {
	p, err := parseGameID(line, id)
	return scan.Checked(p, err, line)
}

// tathamOrder is + by column, + by row, - by column, - by row.
var tathamOrder = order{"top", "left", "bottom", "right"}

func parseGameID(line int, id string) (p *magnets.Puzzle, err error) {
	if scan.IsGarbled(id) {
		return nil, scan.Garbled(line)
	}
	match := gameID.FindStringSubmatch(id)
	if match == nil {
		return nil, fmt.Errorf("%.40q is no game ID, such as 3x3:201,102,120,111,LRTT*BBLR", id)
	}
	if match[3] == "" {
		return nil, fmt.Errorf(`%.40q is a random seed for the game's generator and describes no puzzle; `+
			`copy the ID under "Specific" in the game's menu`, id)
	}
	p, err = sized(line, match[1], cmp.Or(match[2], match[1]))
	if err != nil {
		return nil, err
	}
	parts := strings.SplitN(match[3], ",", 5)
	if len(parts) != 5 {
		return nil, fmt.Errorf("a game ID has four lists of clues and a layout, with a comma after each list")
	}
	for i, list := range tathamOrder.of(p) {
		digits := strings.TrimSpace(parts[i])
		if len(digits) != list.length {
			return nil, fmt.Errorf("clue list %d is %.40q, but the grid has %d %s; write . for no clue",
				i+1, digits, list.length, list.lines)
		}
		for _, digit := range digits {
			clue := strings.IndexRune(clueDigits, digit)
			if clue < 0 && digit != '.' {
				return nil, fmt.Errorf("clue list %d holds %q, which is not a dot or one of 0-9 a-z A-Z", i+1, digit)
			}
			*list.clues = append(*list.clues, clue)
		}
	}
	p.Layout = strings.ToUpper(strings.TrimSpace(strings.ReplaceAll(parts[4], ",", ""))) // the game skips commas
	return p, nil
}

// describe returns the two halves of a game ID.
func describe(p *magnets.Puzzle) (size, description string, err error) {
	var out strings.Builder
	for _, list := range tathamOrder.of(p) {
		for _, clue := range *list.clues {
			if clue >= len(clueDigits) {
				return "", "", fmt.Errorf("its clues end at %d, and the puzzle has a %d", len(clueDigits)-1, clue)
			}
			out.WriteByte(("." + clueDigits)[clue+1])
		}
		out.WriteByte(',')
	}
	return fmt.Sprintf("%dx%d", p.Width, p.Height), out.String() + p.Layout, refuseGivens(p)
}
