package cli

import (
	"bufio"
	"iter"
	"strconv"
	"strings"
	"time"

	"pipscp/puzzle/format"
)

// refereePauses says, for each game, how long an open input must be silent after the answer to be taken for a referee.
// The referee of Magnets takes one move in each turn of up to 50 ms, and sends the board again each time.
var refereePauses = map[string]time.Duration{"codingame": 250 * time.Millisecond, "codingame-magnets": time.Second}

// play reads a standard input that stays open. It passes on a CodinGame puzzle at once, and then reads what follows.
// That is either more puzzles, or the later turns, which are read to spare the referee a broken pipe.
func (a *app) play(from string) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		var last format.Entry
		for last = range format.ReadLive(a.stdin, stdinName, from) {
			if !yield(last) {
				return
			}
		}
		pause, live := refereePauses[last.Format]
		if !live || last.Several || last.Puzzle == nil || isTerminal(a.stdin) {
			return
		}
		rest := bufio.NewReader(a.stdin)
		if !awaitPuzzle(rest, pause) {
			return
		}
		for entry := range format.Read(rest, "the rest of "+stdinName, from) {
			entry.Number++
			entry.Name = stdinName + "#" + strconv.Itoa(entry.Number)
			entry.Several = true
			if !yield(entry) {
				return
			}
		}
	}
}

// awaitPuzzle discards lines until one starts with a digit, as a puzzle does and a later turn does not.
// It reports false if the input ends or falls silent first.
func awaitPuzzle(input *bufio.Reader, pause time.Duration) bool {
	for {
		arrived := make(chan []byte, 1)
		go func() {
			next, _ := input.Peek(1) // it is empty at the end
			if len(next) > 0 && !strings.ContainsAny(string(next), "0123456789") {
				_, _ = input.ReadString('\n')
				next = []byte("\n")
			}
			arrived <- next
		}()
		select {
		case next := <-arrived:
			if string(next) != "\n" {
				return len(next) > 0
			}
		case <-time.After(pause):
			return false
		}
	}
}
