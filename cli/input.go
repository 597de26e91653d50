package cli

import (
	"cmp"
	"iter"

	"pipscp/puzzle/format"
)

const stdinName = "-"

// read streams the puzzles and faults of some files, and reports what it skips.
func (a *app) read(paths []string, from string) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		for _, path := range paths {
			for entry := range a.open(path, from) {
				if entry.Notice != "" {
					a.say("%s: %s", entry.Name, entry.Notice)
				} else if !yield(entry) {
					return
				}
			}
		}
	}
}

func (a *app) open(path, from string) iter.Seq[format.Entry] {
	if path != stdinName {
		return format.ReadFile(path, from)
	}
	if isTerminal(a.stdin) {
		a.say("reading a puzzle from standard input; end it with Ctrl-D")
	}
	// A file on standard input has an end, so there is no waiting to avoid.
	if info, err := a.stdin.Stat(); a.live && (err != nil || !info.Mode().IsRegular()) {
		return a.play(from)
	}
	return format.Read(a.stdin, stdinName, from)
}

// readSingle streams the one puzzle that a file must hold or pick, or else the error.
func (a *app) readSingle(path, from string) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		entry, _ := a.readOne(path, from) // the entry holds the error
		entry.Name = cmp.Or(entry.Name, path)
		yield(entry)
	}
}

// readOne reads a file that must hold, or pick, one puzzle.
func (a *app) readOne(path, from string) (format.Entry, error) {
	entry := format.One(a.read([]string{path}, from))
	return entry, entry.Err
}
