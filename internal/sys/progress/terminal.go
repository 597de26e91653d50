package progress

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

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
