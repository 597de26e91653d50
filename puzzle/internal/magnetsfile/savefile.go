package magnetsfile

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// SaveFile is what Tatham's game saves. The player's moves are not part of the puzzle, but are its position.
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
	var history []record
	for line := range lines.While(func(line scan.Line) bool { return !opensSaveFile(line) }) {
		if scan.IsGarbled(line.Text) {
			return scan.Item{Err: scan.Garbled(line.Number)}
		}
		match := saveRecord.FindStringSubmatch(line.Text)
		if match == nil {
			continue
		}
		key := strings.ToUpper(match[1])
		value := match[3]
		if !slices.Contains(keys, key) {
			history = append(history, record{line.Number, key, value})
			continue
		}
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
	item := readGameID(records["DESC"].Number, records["CPARAMS"].Text+":"+records["DESC"].Text)
	if p, ok := item.Puzzle.(*magnets.Puzzle); ok {
		item.Moves, item.MovesErr = replay(p, history)
	}
	return item
}

type record struct {
	line       int
	key, value string
}

// replay returns the position of a saved game. Each MOVE, SOLVE or RESTART leads to another state, and STATEPOS
// numbers the present one from 1. The states after it were undone.
func replay(p *magnets.Puzzle, history []record) (_ []puzzle.Move, err error) {
	pos := newPosition(p)
	state, present := 1, record{value: "1"}
	if i := slices.IndexFunc(history, func(r record) bool { return r.key == "STATEPOS" }); i >= 0 {
		present = history[i]
	}
	last, err := scan.Int(present.line, present.value, "STATEPOS", 1, math.MaxInt32)
	for _, r := range history {
		switch {
		case err != nil || state == last:
		case r.key == "RESTART":
			clear(pos.grid)
			state++
		case r.key == "MOVE" || r.key == "SOLVE":
			err = pos.play(r)
			state++
		}
	}
	if err == nil && state < last {
		err = scan.Errorf(present.line, "STATEPOS is %d, but the moves end at %d; the file is damaged", last, state)
	}
	return pos.moves(), err
}

// A saved move puts a pole or, with ".", a blank on a cell. A space or "?" empties its slot. "S" only notes that
// the game was solved, and "D" ticks off a clue.
var savedMove = regexp.MustCompile(`^(?:S|D-?\d+,-?\d+|([-+.? ])(\d{1,3}),(\d{1,3}))$`)

func (p position) play(r record) error {
	for move := range strings.SplitSeq(r.value, ";") {
		match := savedMove.FindStringSubmatch(move)
		if match == nil {
			return scan.Errorf(r.line, "%.30q is no move of Magnets; the file is damaged", move)
		}
		if match[1] == "" {
			continue
		}
		x, _ := strconv.Atoi(match[2])
		y, _ := strconv.Atoi(match[3])
		i, err := p.index(r.line, puzzle.Cell{X: x, Y: y})
		if err != nil {
			return err
		}
		p.grid[i], p.grid[p.Partner(i)] = 0, 0
		if poles := moveSymbols[strings.Replace(match[1], ".", "x", 1)]; poles != "" {
			if err := p.fill(r.line, i, poles); err != nil {
				return err
			}
		}
	}
	return nil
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
