package cli

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"pipscp/puzzle/format"
)

const stdinName = "-"

// read streams the puzzles and faults of the files, and reports what was skipped.
// With live, it does not wait for the end of a standard input that starts with a CodinGame puzzle.
func (a *app) read(paths []string, from string, live bool) iter.Seq[format.Entry] {
	if len(paths) == 0 {
		paths = []string{stdinName}
	}
	return func(yield func(format.Entry) bool) {
		for _, path := range paths {
			for entry := range a.open(path, from, live) {
				if entry.Notice != "" {
					a.say("%s: %s", entry.Name, entry.Notice)
				} else if !yield(entry) {
					return
				}
			}
		}
	}
}

// readAll is read for files and folders. It has the results named, unless the user gave just one file.
func (o *output) readAll(ctx context.Context, paths []string, from string, live bool) (iter.Seq[format.Entry], error) {
	input, err := o.list(ctx, paths, from)
	if err != nil {
		return nil, err
	}
	files := input.Paths()
	o.several = len(paths) > 1 || len(paths) == 1 && !slices.Equal(files, paths)
	return o.read(files, from, live), nil
}

func (a *app) open(path, from string, live bool) iter.Seq[format.Entry] {
	if path != stdinName {
		return format.ReadFile(path, from)
	}
	if isTerminal(a.stdin) {
		a.say("reading a puzzle from standard input; end it with Ctrl-D")
	}
	// A file on standard input has an end, so there is no waiting to avoid.
	if info, err := a.stdin.Stat(); live && (err != nil || !info.Mode().IsRegular()) {
		return a.play(from)
	}
	return format.Read(a.stdin, stdinName, from)
}

// readSingle is read for a file that must hold, or pick, one puzzle.
func (a *app) readSingle(path, from string) iter.Seq[format.Entry] {
	return func(yield func(format.Entry) bool) {
		entry, _ := a.readOne(path, from) // the entry holds the error
		entry.Name = cmp.Or(entry.Name, path)
		yield(entry)
	}
}

// readOne reads a file that must hold, or pick, one puzzle.
func (a *app) readOne(path, from string) (format.Entry, error) {
	entry := format.One(a.read([]string{path}, from, false))
	return entry, entry.Err
}
