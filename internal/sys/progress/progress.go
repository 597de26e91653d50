// Package progress shows how far a long job has come: as a bar on a terminal, and elsewhere as
// plain lines that grow rarer. The work on one puzzle gets a status line, on a terminal only.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"
)

// A Report is asked, from another goroutine, for the share that is done and for a few words.
type Report func() (share float64, words string)

// Show shows progress on out until stop is called. Until then, messages must go to the writer it returns.
func Show(out io.Writer, report Report) (messages io.Writer, stop func()) {
	if isTerminal(out) {
		status := NewStatus(out)
		return status, status.Show(func() string {
			share, words := report()
			return bar(share) + " " + words
		})
	}
	wait := 5 * time.Second
	return out, repeat(wait, func() time.Duration {
		_, words := report()
		fmt.Fprintln(out, "pipscp: "+words)
		wait = min(2*wait, 10*time.Minute)
		return wait
	})
}

// bar draws a share from 0 to 1.
func bar(share float64) string {
	const width = 22
	filled := min(max(int(share*width), 0), width)
	return "[" + strings.Repeat("=", filled) + strings.Repeat("-", width-filled) + "]"
}

// repeat calls do after wait, and then again after whatever time do returns, until it is stopped.
func repeat(wait time.Duration, do func() time.Duration) (stop func()) {
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(wait):
				wait = do()
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}
