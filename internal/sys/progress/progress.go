// Package progress shows how far a long job has come: as a bar on a terminal, and elsewhere as
// plain lines that grow rarer. The work on one puzzle gets a status line, on a terminal only.
package progress

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// A Report is asked, from another goroutine, for the share that is done and for a few words.
type Report func() (share float64, words string)

// Show shows progress on out until stop is called. Until then, messages must go to the writer it returns.
func Show(out io.Writer, report Report) (messages io.Writer, stop func()) {
	if isTerminal(out) {
		return showBar(out, report)
	}
	wait := 5 * time.Second
	return out, repeat(wait, func() time.Duration {
		_, words := report()
		fmt.Fprintln(out, "pipscp: "+words)
		wait = min(2*wait, 10*time.Minute)
		return wait
	})
}

func showBar(out io.Writer, report Report) (io.Writer, func()) {
	const steps = 1000
	screen := mpb.New(mpb.WithOutput(out), mpb.WithWidth(24))
	bar := screen.AddBar(steps, mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
		_, words := report()
		return words
	})))
	stop := repeat(refresh, func() time.Duration {
		share, _ := report()
		bar.SetCurrent(min(int64(share*steps), steps-1)) // a full bar would end itself
		return refresh
	})
	return screen, func() {
		stop()
		bar.Abort(true)
		screen.Wait()
	}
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
