package format

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
)

// Answer returns the lines that answer e in the manner of its format. With a nil solution
// they hold the word instead, such as "infeasible". If headed, a line "# name" comes
// first, unless the format has its own way of telling answers apart.
func (e Entry) Answer(solution puzzle.Solution, word string, headed bool) string {
	f, err := lookup(e.Format)
	if err != nil {
		f = &scan.Format{}
	}
	switch {
	case solution != nil && f.Answer != nil:
		word = f.Answer(e.Puzzle, solution)
	case solution != nil:
		word = solution.String()
	}
	switch {
	case f.Frame != nil:
		word = f.Frame(word, e.Number)
	case headed:
		word = e.Heading() + word
	}
	return word + "\n"
}

// Heading returns the line "# name", which says whose answer follows.
func (e Entry) Heading() string {
	quoted := strconv.QuoteToGraphic(e.Name)
	return "# " + quoted[1:len(quoted)-1] + "\n"
}

// Answers is a file of answers, in any of the forms that solving prints, or of result records.
type Answers struct {
	name   string
	blocks [][]scan.Line
}

var answerHeading = regexp.MustCompile(`^(?i)(#|set \d+:$)`)

// ReadAnswers reads a file of answers. Its errors start with the name.
func ReadAnswers(r io.Reader, name string) (*Answers, error) {
	lines := scan.NewVerbatimLines(decode(r))
	answers := &Answers{name: name}
	fresh := true
	depth := 0
	for line := range lines.Rest() {
		line.Text = strings.TrimSpace(line.Text)
		depth += nesting(line.Text)
		switch {
		case depth > maxAnswerDepth:
			err := scan.Errorf(line.Number, "the JSON is nested deeper than the limit of %d levels", maxAnswerDepth)
			return answers, inFile(name, err)
		case line.Text == "" || line.IsFence() || line.IsOutput():
		case answerHeading.MatchString(line.Text):
			fresh = true
		case fresh || line.Text[0] == '{':
			answers.blocks = append(answers.blocks, []scan.Line{line})
			fresh = false
		default:
			last := &answers.blocks[len(answers.blocks)-1]
			*last = append(*last, line)
		}
	}
	return answers, inFile(name, lines.Err())
}

// maxAnswerDepth is the limit of encoding/json, which sees an answer only after all its lines were kept.
const maxAnswerDepth = 10_000

// nesting returns 1 for a line of indented JSON that opens a level, and -1 for one that closes a level.
func nesting(line string) (change int) {
	if strings.HasSuffix(line, "{") || strings.HasSuffix(line, "[") {
		change++
	}
	if strings.HasPrefix(line, "}") || strings.HasPrefix(line, "]") {
		change--
	}
	return change
}

// For returns the answer to e, not yet verified. Among several answers, it is the one at
// e's place, counted from 1.
func (a *Answers) For(e Entry, place int) (puzzle.Solution, error) {
	blocks := a.blocks
	if len(blocks) == 1 && e.Several {
		// Without headings, several answers stand one on each line.
		blocks = nil
		if place <= len(a.blocks[0]) {
			blocks = [][]scan.Line{a.blocks[0][place-1 : place]}
			place = 1
		}
	}
	var lines []scan.Line
	switch {
	case len(blocks) == 1 && !e.Several:
		lines = blocks[0]
	case place <= len(blocks):
		lines = blocks[place-1]
	case len(a.blocks) > 0:
		return nil, fmt.Errorf("%s: it has no answer number %d, for %s", a.name, place, e.Name)
	}
	solution, err := parseAnswer(e.Puzzle, lines)
	if _, broken := err.(puzzle.Violations); broken { //nolint:errorlint // parsers return it bare
		return nil, err
	}
	return solution, inFile(a.name, err)
}

func parseAnswer(p puzzle.Puzzle, lines []scan.Line) (puzzle.Solution, error) {
	kind := kinds[p.Kind()]
	if !isJSON(lines) {
		return kind.parseAnswer(p, lines)
	}
	text, err := solutionJSON(lines)
	if err != nil {
		return nil, err
	}
	solution, err := kind.unmarshalSolution(text)
	if err != nil {
		return nil, scan.Errorf(lines[0].Number, "this is no solution of %s: %v", p.Kind(), err)
	}
	return solution, nil
}

func isJSON(lines []scan.Line) bool {
	return len(lines) > 0 && strings.ContainsAny(lines[0].Text[:1], "{[")
}

// solutionJSON returns the list that the lines hold, bare or in a result record.
func solutionJSON(lines []scan.Line) ([]byte, error) {
	var text []byte
	for _, line := range lines {
		text = append(text, line.Text...)
		if len(text) > scan.MaxLine {
			return nil, scan.Errorf(lines[0].Number, "the answer takes more than the limit of %d MB", scan.MaxLine>>20)
		}
	}
	record := struct{ Solution json.RawMessage }{text}
	if text[0] == '{' {
		record.Solution = nil
		if err := json.Unmarshal(text, &record); err != nil {
			return nil, scan.Errorf(lines[0].Number, "this is not valid JSON: %v", err)
		}
		if record.Solution == nil {
			return nil, scan.Errorf(lines[0].Number, `this is no result record with a "solution"`)
		}
	}
	return scan.WithWholeNumbers(record.Solution), nil
}

func unmarshal[S puzzle.Solution](data []byte) (puzzle.Solution, error) {
	var solution S
	err := json.Unmarshal(data, &solution)
	return solution, err
}
