package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing/iotest"

	"pipscp/internal/text"
	"pipscp/puzzle"
	"pipscp/puzzle/internal/magnetsfile"
	"pipscp/puzzle/internal/scan"
)

// An Entry is one place in a file. It has a valid Puzzle, or an Err that starts with the file
// and line, or only a Notice that something was skipped.
type Entry struct {
	// Name is the file's name, with #key or #number if the file holds several puzzles.
	Name    string
	Number  int // from 1; 0 if the entry stands for the whole file
	Several bool
	Format  string
	Puzzle  puzzle.Puzzle
	Err     error
	Notice  string

	key      string
	moves    []puzzle.Move
	movesErr error
}

// Read streams the puzzles of r, and yields at least one entry. A faulty puzzle does not
// cost those after it. With an empty from, the format is found from the content.
func Read(r io.Reader, name, from string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		r = decode(r)
		head, err := io.ReadAll(io.LimitReader(r, headSize))
		var found *scan.Format
		if err == nil {
			found, err = detect(head, from)
		}
		if err != nil {
			yield(Entry{Name: name, Err: inFile(name, err)})
			return
		}
		// The first entry waits, since its name depends on whether there is a second.
		var first Entry
		number := 0
		puzzles := 0
		more := true
		read := found.Read
		if from == "" && found.ReadEither != nil {
			read = found.ReadEither
		}
		read(io.MultiReader(bytes.NewReader(head), r), func(item scan.Item) bool {
			number++
			if item.Notice == "" {
				puzzles++
			}
			entry := Entry{
				Name: name, Number: number, Format: cmp.Or(item.Format, found.Name),
				Puzzle: item.Puzzle, Err: inFile(name, item.Err), Notice: item.Notice, key: item.Key,
				moves: item.Moves, movesErr: inFile(name, item.MovesErr),
			}
			if number == 1 {
				first = entry
				return true
			}
			more = more && (number > 2 || yield(first.amongSeveral())) && yield(entry.amongSeveral())
			return more
		})
		if number == 1 {
			more = yield(first)
		}
		if puzzles == 0 && more {
			yield(Entry{Name: name, Err: inFile(name, scan.Errorf(1, "the file holds no puzzle"))})
		}
	}
}

var errNoInput = errors.New("there is nothing to read")

func decode(r io.Reader) io.Reader {
	if r == nil {
		return iotest.ErrReader(errNoInput)
	}
	return text.Reader(r)
}

func (e Entry) amongSeveral() Entry {
	e.Name += "#" + cmp.Or(e.key, strconv.Itoa(e.Number))
	e.Several = true
	return e
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if _, hasLine := errors.AsType[*scan.Error](err); hasLine {
		return fmt.Errorf("%s:%w", name, err)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// ReadFile is [Read] for a file. Unless a file has that very name, "path#hard" and "path#3"
// pick one puzzle by its key or number, and a Tatham game ID or permalink is the puzzle itself.
func ReadFile(path, from string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		name, pick := splitPick(path)
		file, err := os.Open(name)
		if err != nil && magnetsfile.IsGameID(path) {
			Read(strings.NewReader(path), path, from)(yield)
			return
		}
		if err != nil {
			yield(Entry{Name: path, Err: inFile(name, err)})
			return
		}
		defer file.Close()
		if name == path {
			Read(file, name, from)(yield)
			return
		}
		entry := choose(Read(file, name, from), name, pick)
		entry.Name = path
		entry.Several = false
		yield(entry)
	}
}

// splitPick finds the longest start of path, up to a #, that names a file.
func splitPick(path string) (name, pick string) {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '#') {
		if _, err := os.Stat(path[:end]); err == nil {
			return path[:end], path[min(end+1, len(path)):]
		}
	}
	return path, ""
}

func choose(entries iter.Seq[Entry], name, pick string) Entry {
	var byNumber, last Entry
	for entry := range entries {
		last = entry
		if last.key == pick && pick != "" || last.Number == 0 {
			byNumber = last
			break
		}
		// A key that is a number comes first, so only a file without keys can stop here.
		if strconv.Itoa(last.Number) == pick {
			byNumber = last
			if last.key == "" {
				break
			}
		}
	}
	switch {
	case byNumber.Name == "" && last.Err != nil && !last.Several:
		return last
	case byNumber.Name == "":
		return Entry{Err: fmt.Errorf("%s: no puzzle #%.40s; pick one from #1 to #%d, "+
			"or by a key such as #hard where the file has keys", name, pick, last.Number)}
	case byNumber.Notice != "":
		return Entry{Err: fmt.Errorf("%s: #%s is empty", name, pick)}
	}
	return byNumber
}

// ReadLive is [Read] for a stream that may never end. If r starts with a whole CodinGame
// puzzle of either kind, it yields that as soon as its last line arrives, and reads no further.
// A referee sends no second puzzle, so if one has begun to arrive by then, r is read to its end.
func ReadLive(r io.Reader, name, from string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var seen bytes.Buffer
		r = decode(r)
		live := liveFormat(io.TeeReader(io.LimitReader(r, 16*headSize), &seen), &seen, from)
		if live != "" {
			if arrived := slices.Collect(Read(bytes.NewReader(seen.Bytes()), name, live)); len(arrived) == 1 {
				yield(arrived[0])
				return
			}
		}
		Read(io.MultiReader(&seen, r), name, from)(yield)
	}
}

// liveFormat names the referee's format in which r starts with a whole puzzle, if there is one.
// What is read from r must appear in seen.
func liveFormat(r io.Reader, seen *bytes.Buffer, from string) string {
	for _, f := range formats {
		if f.Starts == nil || from != "" && from != f.Name {
			continue
		}
		if !f.Starts(io.MultiReader(bytes.NewReader(seen.Bytes()), r)) {
			continue
		}
		// A contest file can start in the same way, and has to be read to its end.
		if from == "" && tryReading(&magnetsfile.Contest, seen.Bytes()).fit() > 0 {
			return ""
		}
		return f.Name
	}
	return ""
}

// Parse reads a text that holds one puzzle, in any format.
func Parse(text string) (puzzle.Puzzle, error) {
	entry := One(Read(strings.NewReader(text), "text", ""))
	return entry.Puzzle, entry.Err
}

// One returns the only puzzle of entries. Its Err says so if there are more.
func One(entries iter.Seq[Entry]) Entry {
	if entries == nil {
		return Entry{Err: errNoInput}
	}
	var only Entry
	for entry := range entries {
		switch {
		case entry.Notice != "":
		case entry.Err != nil:
			return entry
		case only.Puzzle != nil:
			return Entry{Name: entry.Name, Err: fmt.Errorf("there are several puzzles; pick one, as in %s", only.Name)}
		default:
			only = entry
		}
	}
	return only
}
