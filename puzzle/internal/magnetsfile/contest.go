package magnetsfile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// Contest is the text of the Berkeley programming contest: words parted by any white space.
var Contest = scan.Format{
	Name: "contest", Kind: "magnets", End: "0 0\n",
	Looks: looksLikeContest,
	Read:  readContest,
	Write: plainWriter(writeContest),
	Frame: func(answer string, n int) string {
		return fmt.Sprintf("Set %d:\n   %s\n", n, strings.ReplaceAll(answer, "\n", "\n   "))
	},
}

func looksLikeContest(head []scan.Line) bool {
	numbers := 0
	for _, line := range scan.AfterTitle(head) {
		for word := range strings.FieldsSeq(line.Text) {
			if numbers >= 2 && isLayoutWord(word) {
				return true
			}
			if scan.IsInt(word) {
				numbers++
			} else if numbers < 2 || strings.ContainsAny(word, "=<>") || word == "-" {
				return false
			}
		}
	}
	return false
}

// maxRun is far more words than a puzzle within the limits has.
const maxRun = 50_000

// words streams the words of a file, each with its line.
type words struct {
	lines *scan.Lines
	rest  scan.Line
}

func (w *words) peek() (scan.Line, bool) {
	if w.rest.Text == "" {
		w.lines.Release()
		w.rest, _ = w.lines.Next()
	}
	end := strings.IndexAny(w.rest.Text, " \t\v\f")
	if end < 0 {
		end = len(w.rest.Text)
	}
	return scan.Line{Number: w.rest.Number, Text: w.rest.Text[:end]}, end > 0
}

// run takes words while they are numbers, or while they are not, but at most maxRun.
func (w *words) run(numbers bool) (run []scan.Line) {
	for {
		word, ok := w.peek()
		if !ok || scan.IsInt(word.Text) != numbers || len(run) == maxRun {
			return run
		}
		w.rest.Text = strings.TrimSpace(w.rest.Text[len(word.Text):])
		run = append(run, word)
	}
}

// readContest takes each puzzle as a run of numbers and a run of other words, so a fault in one puzzle spares the next.
func readContest(r io.Reader, yield func(scan.Item) bool) {
	w := &words{lines: scan.NewLines(r)}
	w.lines.SkipTitle()
	for {
		first, ok := w.peek()
		if !ok {
			break
		}
		numbers := w.run(true)
		// Joined files have an end mark in the middle.
		for len(numbers) >= 2 && numbers[0].Text == "0" && numbers[1].Text == "0" {
			numbers = numbers[2:]
		}
		rows := w.run(false)
		if len(numbers)+len(rows) == 0 {
			break
		}
		p, err := parseContest(first.Number, numbers, rows)
		if !yield(scan.Checked(p, err, first.Number)) {
			return
		}
		if max(len(numbers), len(rows)) == maxRun {
			err := scan.Errorf(w.rest.Number,
				"no puzzle starts in the %d words after the fault, so the rest is not read", maxRun)
			yield(scan.Item{Err: err})
			return
		}
	}
	w.lines.Finish(yield)
}

func parseContest(line int, numbers, rows []scan.Line) (p *magnets.Puzzle, err error) {
	if i := slices.IndexFunc(rows, func(word scan.Line) bool { return scan.IsGarbled(word.Text) }); i >= 0 {
		return nil, scan.Garbled(rows[i].Number)
	}
	if len(numbers) < 2 {
		return nil, scan.Errorf(line, "a puzzle should start here with its width and height")
	}
	line = numbers[0].Number
	p, err = sized(line, numbers[0].Text, numbers[1].Text)
	if err != nil {
		return nil, err
	}
	clues := numbers[2:]
	if want := 2 * (p.Width + p.Height); len(clues) != want {
		if len(clues) < want && len(rows) > 0 && !isLayoutWord(rows[0].Text) {
			return nil, scan.Errorf(rows[0].Number, "a clue is %.30q, which is not a whole number", rows[0].Text)
		}
		return nil, scan.Errorf(line, "a %dx%d puzzle needs %d clues, but has %d; write -1 for no clue",
			p.Width, p.Height, want, len(clues))
	}
	for _, list := range usualOrder.of(p) {
		if err := list.add(clues[:list.length]...); err != nil {
			return nil, err
		}
		clues = clues[list.length:]
	}
	rows = joinSpacedRows(rows, p.Width)
	if len(rows) != p.Height {
		return nil, scan.Errorf(numbers[len(numbers)-1].Number,
			"the layout after this line needs %d words of L R T B, but has %d", p.Height, len(rows))
	}
	return p, setLayout(p, rows)
}

// joinSpacedRows makes a word of each row, if the layout has spaces between all its letters.
func joinSpacedRows(words []scan.Line, width int) []scan.Line {
	if slices.ContainsFunc(words, func(word scan.Line) bool { return len(word.Text) > 1 }) {
		return words
	}
	var rows []scan.Line
	for letters := range slices.Chunk(words, width) {
		rows = append(rows, joinLetters(letters))
	}
	return rows
}

func writeContest(p *magnets.Puzzle) string {
	return fmt.Sprintln(p.Width, p.Height) + usualOrder.write(p, "-1") + p.Rows(p.Layout).String() + "\n"
}
