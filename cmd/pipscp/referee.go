package main

import (
	"bufio"
	"iter"
	"time"

	"pipscp/puzzle/format"
)

// refereePause is how long a silent input is taken for a referee between two turns. The game allows 50 ms a turn.
const refereePause = time.Second

// play passes on the entries of an open standard input. CodinGame's Magnets is answered with all its moves at once,
// but the referee takes one a turn and sends the board again. So play then stays until it has, to spare the
// referee a broken pipe.
func (a *app) play(entries iter.Seq[format.Entry]) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		for entry := range entries {
			if !yield(entry) {
				return
			}
			if p := entry.Puzzle; p != nil && entry.Format == "codingame-magnets" && !isTerminal(a.stdin) {
				a.discardLines((p.Size() - 1) * p.Diagram(nil).Height)
			}
		}
	}
}

// discardLines reads n lines of standard input, or fewer if it ends or falls silent.
func (a *app) discardLines(n int) {
	arrived := make(chan bool, n)
	go func() {
		defer close(arrived)
		lines := bufio.NewScanner(a.stdin)
		for i := 0; i < n && lines.Scan(); i++ {
			arrived <- true
		}
	}()
	for more := true; more; {
		select {
		case more = <-arrived:
		case <-time.After(refereePause):
			return
		}
	}
}
