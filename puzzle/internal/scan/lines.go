package scan

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// A Line is a cleaned line of a file and its number, from 1.
type Line struct {
	Number int
	Text   string
	// Comments holds the # comments between this line and the last line of data before it. Titles do not count as data.
	Comments string
}

// Words splits the line at white space.
func (l Line) Words() []string { return strings.Fields(l.Text) }

// Ints reports whether the line is n whole numbers.
func (l Line) Ints(n int) bool {
	words := l.Words()
	return len(words) == n && !slices.ContainsFunc(words, func(word string) bool { return !IsInt(word) })
}

var (
	prose      = regexp.MustCompile(`[\pL\x{FFFD}]{3}|^\W*\d{4}-\d\d-\d\d|^[=*_-]{3,}$`)
	notProse   = regexp.MustCompile(`^(\{|\[\s*[{"]|\d+(?i:x\d+)?\w{0,3}[:#]\S)|(,\S*){4}`)
	inputMark  = regexp.MustCompile(`^(?i)(sample |example )?input\s*(:\s*|$)`)
	outputMark = regexp.MustCompile(`^(?i)\s*(sample |example |expected )?output\s*(:|$)`)
	answerLine = regexp.MustCompile(`^(?i)([-+x. ]+|(\d+\s+){4}\d+|\d+\s+\d+\s+[-+x]|set \d+:)$`)
)

// IsTitle reports whether the line reads as words or a date, and not as a puzzle.
func (l Line) IsTitle() bool { return prose.MatchString(l.Start()) && !notProse.MatchString(l.Text) }

// Start returns enough of the line to tell its kind. Patterns are slow, and a line can take megabytes.
func (l Line) Start() string { return l.Text[:min(len(l.Text), 1000)] }

// IsFence reports whether the line opens or closes a Markdown code block.
func (l Line) IsFence() bool {
	text := strings.TrimSpace(l.Text)
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

// IsOutput reports whether the line heads an answer that was pasted with the puzzle.
func (l Line) IsOutput() bool {
	return strings.ContainsAny(l.Text, "uU") && outputMark.MatchString(l.Text)
}

// AfterTitle returns the lines from the first that is no title.
func AfterTitle(lines []Line) []Line {
	for len(lines) > 0 && lines[0].IsTitle() {
		lines = lines[1:]
	}
	return lines
}

// Lines streams the lines of a file, and can go back over those that it has not released.
type Lines struct {
	scanner  *bufio.Scanner
	verbatim bool // keep blank lines, comments and indentation
	number   int
	ahead    []Line
	pos      int

	fenced, aside bool // within a code fence; in an output section or after a fence
	outputAt      int
	comments      string // those since the last line of data
}

// NewLines returns the lines that carry data: trimmed, and without blank lines, # comments,
// code fences, "Input:" marks and "Output:" sections.
func NewLines(r io.Reader) *Lines { return &Lines{scanner: newLineScanner(r)} }

// NewVerbatimLines returns every line, for a format in which blanks and # have meaning.
func NewVerbatimLines(r io.Reader) *Lines { return &Lines{scanner: newLineScanner(r), verbatim: true} }

// Peek returns the next line and leaves it unread. At the end it returns false and an empty
// line with the last number.
func (ls *Lines) Peek() (Line, bool) {
	for ls.pos == len(ls.ahead) {
		if ls.scanner.Err() != nil || !ls.scanner.Scan() {
			return Line{Number: max(ls.number, 1)}, false
		}
		ls.number++
		line := Line{Number: ls.number, Text: clean(ls.scanner.Bytes())}
		if ls.verbatim || ls.carriesData(&line) {
			ls.ahead = append(ls.ahead, line)
		}
	}
	return ls.ahead[ls.pos], true
}

func (ls *Lines) carriesData(line *Line) bool {
	line.Text = strings.TrimSpace(line.Text)
	if strings.ContainsAny(line.Text, "uU") && inputMark.MatchString(line.Text) {
		line.Text = inputMark.ReplaceAllString(line.Text, "")
		ls.aside = false
	}
	switch {
	case line.Text == "":
	case line.Text[0] == '#':
		ls.comments = ls.comments[max(0, len(ls.comments)-1000):] + line.Start() + "\n"
	case line.IsFence():
		ls.fenced = !ls.fenced
		ls.aside = !ls.fenced || ls.outputAt > 0 && ls.aside
	case line.IsOutput():
		ls.aside = true
		ls.outputAt = line.Number
	case ls.aside && (line.IsTitle() && !strings.Contains(line.Text, "=") || answerLine.MatchString(line.Text)):
	case ls.aside && line.Number == ls.outputAt+1 && line.Ints(2): // the size, above a janko answer
	default:
		ls.aside = false
		line.Comments = ls.comments
		if ls.comments != "" && !line.IsTitle() {
			ls.comments = ""
		}
		return true
	}
	return false
}

// Next returns the next line, as Peek does, and moves past it.
func (ls *Lines) Next() (Line, bool) {
	line, ok := ls.Peek()
	if ok {
		ls.pos++
	}
	return line, ok
}

// Need returns the next line, or an error that says what is missing.
func (ls *Lines) Need(what string) (Line, error) {
	line, ok := ls.Next()
	if err := ls.Err(); !ok && err != nil {
		return line, err
	}
	if !ok {
		return line, Errorf(line.Number, "the file ends where %s should be", what)
	}
	if IsGarbled(line.Text) {
		return line, Garbled(line.Number)
	}
	return line, nil
}

// SkipTitle moves past titles and forgets all lines before. It reports whether any is left.
func (ls *Lines) SkipTitle() bool {
	ls.Release()
	ls.Skip(Line.IsTitle)
	_, ok := ls.Peek()
	return ok
}

// Rest reads the lines that are left, one for each turn of a loop, and releases them.
func (ls *Lines) Rest() iter.Seq[Line] { return ls.While(func(Line) bool { return true }) }

// Release forgets the lines that were read.
func (ls *Lines) Release() {
	ls.ahead = ls.ahead[ls.pos:]
	ls.pos = 0
}

// Try calls look and then goes back to where it was.
func (ls *Lines) Try(look func() bool) bool {
	defer func(pos int) { ls.pos = pos }(ls.pos)
	return look()
}

// Take returns up to n of the next lines.
func (ls *Lines) Take(n int) []Line {
	var lines []Line
	for len(lines) < n {
		line, ok := ls.Next()
		if !ok {
			break
		}
		lines = append(lines, line)
	}
	return lines
}

// Err returns why the lines ended early, if they did.
func (ls *Lines) Err() error {
	switch err := ls.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Errorf(ls.number+1, "the line is longer than the limit of %d MB", MaxLine>>20)
	case err != nil:
		return Errorf(ls.number+1, "%v", err)
	}
	return nil
}

// Finish yields the error that ended the lines early, if there is one.
func (ls *Lines) Finish(yield func(Item) bool) {
	if err := ls.Err(); err != nil {
		yield(Item{Err: err})
	}
}

// Sequence yields the puzzles of a format in which each puzzle starts with a line of that many numbers. After a fault
// it goes on from the next such line that opens a puzzle.
func (ls *Lines) Sequence(numbers int, parse func(*Lines) Item, opens func(*Lines) bool, yield func(Item) bool) {
	for ls.SkipTitle() {
		item := parse(ls)
		if !yield(item) {
			return
		}
		if item.Err == nil {
			continue
		}
		if ls.Err() != nil {
			return
		}
		if err := ls.resume(numbers, opens); err != nil {
			yield(Item{Err: err})
			return
		}
	}
	ls.Finish(yield)
}

// resume moves to the next puzzle. It gives up after more lines than any puzzle has.
func (ls *Lines) resume(numbers int, opens func(*Lines) bool) error {
	const patience = 7000
	ls.pos = 1 // the faulty puzzle may have run into the next
	for range patience {
		ls.Release()
		if line, ok := ls.Peek(); !ok || line.Ints(numbers) && ls.Try(func() bool { return opens(ls) }) {
			return nil
		}
		ls.pos++
	}
	return Errorf(ls.number, "no puzzle starts in the %d lines after the fault, so the rest is not read", patience)
}

// Row reads a line of n words. An error calls it by the name in what.
func (ls *Lines) Row(what string, n int) (number int, words []string, err error) {
	line, err := ls.Need(what)
	words = line.Words()
	if err == nil && len(words) != n {
		err = Errorf(line.Number, "%s should have %d entries, but has %d: %.40q", what, n, len(words), line.Text)
	}
	return line.Number, words, err
}

// Size reads a line with the two sides of a grid.
func (ls *Lines) Size(first, second string, limit int) (a, b int, err error) {
	line, words, err := ls.Row("the line with the "+first+" and the "+second, 2)
	if err != nil {
		return 0, 0, err
	}
	a, err = Int(line, words[0], "the "+first, 1, limit)
	if err != nil {
		return 0, 0, err
	}
	b, err = Int(line, words[1], "the "+second, 1, limit)
	return a, b, err
}

// While is [Lines.Rest] up to the first line that fails the test, which stays unread.
func (ls *Lines) While(test func(Line) bool) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for line, ok := ls.Peek(); ok && test(line); line, ok = ls.Peek() {
			ls.pos++
			ls.Release()
			if !yield(line) {
				return
			}
		}
	}
}

// Skip moves past the lines that pass the test.
func (ls *Lines) Skip(test func(Line) bool) {
	for range ls.While(test) {
	}
}
