package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	patience = time.Second // work that ends sooner shows nothing
	refresh  = 200 * time.Millisecond

	eraseLine = "\r\x1b[K"
	// With wrapping off, a line that is too wide stays one line, and so can be erased.
	unwrapped = "\x1b[?7l%s\x1b[?7h"
)

// A Status is one line on a terminal that says what is going on. As a writer, it passes messages on.
// The line is erased before any other output, so none of it stays on the screen.
type Status struct {
	out io.Writer
	// visible is asked each time, since a job can be moved to the background and back.
	visible func() bool

	mutex sync.Mutex
	drawn bool
}

// NewStatus returns a status on out, which shows nothing unless that is a terminal.
func NewStatus(out io.Writer) *Status {
	return &Status{out: out, visible: func() bool { return isTerminal(out) && inForeground(out) }}
}

// Show waits for a second, and then draws the words until stop is called.
func (s *Status) Show(words func() string) (stop func()) {
	stopDrawing := repeat(patience, func() time.Duration {
		if s.visible() {
			s.draw(words())
		}
		return refresh
	})
	return func() {
		stopDrawing()
		s.Aside(func() {})
	}
}

func (s *Status) draw(words string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	fmt.Fprintf(s.out, eraseLine+unwrapped, words)
	s.drawn = true
}

// Aside keeps the status line off the screen while write writes to the terminal.
func (s *Status) Aside(write func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.drawn {
		fmt.Fprint(s.out, eraseLine)
		s.drawn = false
	}
	write()
}

func (s *Status) Write(message []byte) (n int, err error) {
	s.Aside(func() { n, err = s.out.Write(message) })
	return n, err
}

// isTerminal reports whether out can redraw a line.
func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// inForeground is false for a job behind the shell's prompt, which must not draw over what the user types.
func inForeground(terminal io.Writer) bool {
	group, err := unix.IoctlGetInt(int(terminal.(*os.File).Fd()), unix.TIOCGPGRP)
	return err != nil || group == unix.Getpgrp()
}
