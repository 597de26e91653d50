// Package scan is what the readers of all puzzle formats share: it turns files as people
// really save them into clean lines or clean JSON, and gives errors their line numbers.
package scan

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"pipscp/puzzle"
)

// A Format reads and writes one way of keeping puzzles in a file.
type Format struct {
	Name, Kind string
	// Looks reports whether a file that starts with these lines is meant to be in the
	// format, though perhaps with faults.
	Looks func(head []Line) bool
	// Read yields the puzzles as it comes to them, until yield returns false.
	Read func(r io.Reader, yield func(Item) bool)
	// ReadEither is set if another format has the same shape. It takes the place of Read if the user named neither.
	ReadEither func(r io.Reader, yield func(Item) bool)
	// Starts is set if a referee may send the format and leave the input open. It reports whether r
	// starts with a whole puzzle, and reads no line after its last.
	Starts func(r io.Reader) bool
	// Write returns the text of one puzzle, or why the format cannot hold it.
	Write func(p puzzle.Puzzle) (string, error)
	// Single means that a file holds one puzzle. Otherwise Between stands between two puzzles. End closes the file.
	Single       bool
	Between, End string
	// Answer returns the lines of the format's own answer. If it is nil, they are s.String().
	Answer func(p puzzle.Puzzle, s puzzle.Solution) string
	// Frame sets off the answer to puzzle number n, or the word that stands for it, from the
	// others. If it is nil, answers to several puzzles are headed by their names.
	Frame func(answer string, n int) string
}

// An Item is one puzzle of a file, or the fault that stands in its place, or only a Notice.
type Item struct {
	Key    string // its name within the file, if the format has names
	Puzzle puzzle.Puzzle
	Err    error
	Notice string
	Format string // set by ReadEither
	// Moves are those that a saved game holds. A fault in them is MovesErr, and does not harm the puzzle.
	Moves    []puzzle.Move
	MovesErr error
}

// Checked returns the item for what a parser made of the text at line.
func Checked[P puzzle.Puzzle](p P, err error, line int) Item {
	if err == nil {
		err = p.Validate()
	}
	if err == nil {
		return Item{Puzzle: p}
	}
	if _, placed := errors.AsType[*Error](err); !placed {
		err = &Error{line, err.Error()}
	}
	return Item{Err: err}
}

// An Error is a fault at a line of a file.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Cause) }

// Errorf returns an [Error]. If it would quote a garbled text, it names that as the cause.
func Errorf(line int, format string, args ...any) error {
	for _, arg := range args {
		if quoted, ok := arg.(string); ok && IsGarbled(quoted) {
			return Garbled(line)
		}
	}
	return &Error{line, fmt.Sprintf(format, args...)}
}

// Int reads a word as a whole number from lo to hi. An error calls it by the name in what.
func Int(line int, word, what string, lo, hi int) (int, error) {
	n, err := strconv.Atoi(word)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, Errorf(line, "%s is %.30q, which is not a whole number", what, word)
	case n > hi:
		return 0, Errorf(line, "%s is %.30s, which is too large; the limit is %d", what, word, hi)
	case n < lo:
		return 0, Errorf(line, "%s is %.30s, but must be at least %d", what, word, lo)
	}
	return n, nil
}

// IsInt reports whether word is a whole number of any size.
func IsInt(word string) bool {
	_, err := strconv.Atoi(word)
	return !errors.Is(err, strconv.ErrSyntax)
}
