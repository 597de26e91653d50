package magnetsfile

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// SaveFile is what Tatham's game saves. The player's moves are not part of the puzzle.
var SaveFile = scan.Format{
	Name: "tatham-save", Kind: "magnets",
	Looks:  func(head []scan.Line) bool { return slices.ContainsFunc(head, opensSaveFile) },
	Read:   readSaveFiles,
	Write:  writeSaveFile,
	Single: true,
	Answer: Tatham.Answer,
}

var saveRecord = regexp.MustCompile(`^(\w{1,8})\s*:(\d+):(.*)$`)

func opensSaveFile(line scan.Line) bool {
	return len(line.Text) > 9 && strings.EqualFold(line.Text[:9], "SAVEFILE:")
}

func readSaveFiles(r io.Reader, yield func(scan.Item) bool) {
	lines := scan.NewLines(r)
	for line := range lines.Rest() {
		if opensSaveFile(line) && !yield(readSaveFile(line.Number, lines)) {
			return
		}
	}
	lines.Finish(yield)
}

func readSaveFile(start int, lines *scan.Lines) scan.Item {
	// PARAMS is the size of the next new game, so it is not among these.
	keys := []string{"GAME", "CPARAMS", "DESC"}
	records := map[string]scan.Line{}
	for line := range lines.While(func(line scan.Line) bool { return !opensSaveFile(line) }) {
		if scan.IsGarbled(line.Text) {
			return scan.Item{Err: scan.Garbled(line.Number)}
		}
		match := saveRecord.FindStringSubmatch(line.Text)
		if match == nil || !slices.Contains(keys, strings.ToUpper(match[1])) {
			continue
		}
		key := strings.ToUpper(match[1])
		value := match[3]
		if match[2] != strconv.Itoa(len(value)) {
			return scan.Item{Err: scan.Errorf(line.Number,
				"%s should be %.20s characters long, but is %d; the file is damaged", key, match[2], len(value))}
		}
		if records[key].Number != 0 {
			return scan.Item{Err: scan.Errorf(line.Number, "%s appears twice; the file is damaged", key)}
		}
		records[key] = scan.Line{Number: line.Number, Text: value}
	}
	for _, key := range keys {
		if records[key].Number == 0 {
			return scan.Item{Err: scan.Errorf(start, "the save file has no %s record; save the game again", key)}
		}
	}
	if game := records["GAME"]; !strings.EqualFold(game.Text, "Magnets") {
		return scan.Item{Err: scan.Errorf(game.Number, "this is a save file of %.30q, not of Magnets", game.Text)}
	}
	return readGameID(records["DESC"].Number, records["CPARAMS"].Text+":"+records["DESC"].Text)
}

func writeSaveFile(p puzzle.Puzzle) (string, error) {
	size, description, err := describe(p.(*magnets.Puzzle))
	var out strings.Builder
	for _, record := range [][2]string{
		{"SAVEFILE", "Simon Tatham's Portable Puzzle Collection"}, {"VERSION", "1"}, {"GAME", "Magnets"},
		{"PARAMS", size}, {"CPARAMS", size}, {"DESC", description}, {"NSTATES", "1"}, {"STATEPOS", "1"},
	} {
		fmt.Fprintf(&out, "%-8s:%d:%s\n", record[0], len(record[1]), record[1])
	}
	return out.String(), err
}
