package magnetsfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// Janko is the grids of janko.at, which can hold given cells and holes.
var Janko = labelledGrids(jankoName, usualOrder, writeJanko)

// RowsFirst is janko's shape as course projects keep it.
var RowsFirst = labelledGrids(rowsFirstName, rowsFirstOrder, writeRowsFirst)

const jankoName, rowsFirstName = "janko", "rows-first"

var rowsFirstOrder = order{"left", "right", "top", "bottom"}

func labelledGrids(name string, order order, write func(*magnets.Puzzle) string) scan.Format {
	read := func(lines *scan.Lines) scan.Item { return readJanko(lines, order) }
	opens := func(lines *scan.Lines) bool { return read(lines).Err == nil }
	return scan.Format{
		Name: name, Kind: "magnets", Between: "\n",
		Looks: func(head []scan.Line) bool {
			head = scan.AfterTitle(head)
			return len(head) > 1 && head[0].Ints(2)
		},
		Read:       func(r io.Reader, yield func(scan.Item) bool) { scan.NewLines(r).Sequence(2, read, opens, yield) },
		ReadEither: readEitherOrder,
		Write:      func(p puzzle.Puzzle) (string, error) { return write(p.(*magnets.Puzzle)), nil },
		Answer:     jankoAnswer,
	}
}

// JankoSet is the puzzlekit data set, which wraps janko grids in JSON.
var JankoSet = scan.Format{
	Name: "janko", Kind: "magnets",
	Looks: func(head []scan.Line) bool {
		return scan.LooksLikeJSON(head) && slices.ContainsFunc(head, func(l scan.Line) bool {
			return strings.Contains(strings.ToLower(l.Text), `"problem"`)
		})
	},
	Read:   readJankoSet,
	Answer: jankoAnswer,
}

func jankoAnswer(_ puzzle.Puzzle, s puzzle.Solution) string {
	rows := s.(magnets.Solution)
	return fmt.Sprintln(len(rows), len(rows[0])) + strings.Join(spaced(rows, " "), "\n")
}

func readJanko(lines *scan.Lines, order order) scan.Item {
	first, _ := lines.Peek()
	p, err := parseJanko(lines, order)
	return scan.Checked(p, err, first.Number)
}

// parseClues reads the size and the clues into p.
func parseClues(lines *scan.Lines, p *magnets.Puzzle, order order) (err error) {
	p.Height, p.Width, err = lines.Size("number of rows", "number of columns", magnets.MaxSide)
	if err != nil {
		return err
	}
	return order.read(lines, p)
}

func parseJanko(lines *scan.Lines, order order) (p *magnets.Puzzle, err error) {
	p = &magnets.Puzzle{}
	if err := parseClues(lines, p, order); err != nil {
		return nil, err
	}
	if next, _ := lines.Peek(); strings.Trim(next.Text, ".+-xX \t") == "" {
		p.Given, err = parseGivens(lines, p)
		if err != nil {
			return nil, err
		}
	}
	p.Layout, err = parseLabels(lines, p)
	return p, err
}

func parseGivens(lines *scan.Lines, p *magnets.Puzzle) (string, error) {
	var given strings.Builder
	for y := range p.Height {
		line, words, err := lines.Row(fmt.Sprintf("row %d of the given cells", y+1), p.Width)
		if err != nil {
			return "", err
		}
		row := strings.ToLower(strings.Join(words, ""))
		if len(row) != p.Width || strings.Trim(row, ".+-x") != "" {
			return "", scan.Errorf(line, "row %d of the given cells may hold only . + - x", y+1)
		}
		given.WriteString(row)
	}
	return given.String(), nil
}

func parseLabels(lines *scan.Lines, p *magnets.Puzzle) (string, error) {
	var labels []scan.Line
	cells := map[string][]int{}
	for y := range p.Height {
		line, words, err := lines.Row(fmt.Sprintf("row %d of the labels", y+1), p.Width)
		if err != nil {
			return "", err
		}
		for _, word := range words {
			cells[word] = append(cells[word], len(labels))
			labels = append(labels, scan.Line{Number: line, Text: word})
		}
	}
	layout := make([]byte, len(labels))
	for i, label := range labels {
		switch slot := cells[label.Text]; {
		case label.Text == "@":
			layout[i] = '*'
		case len(slot) == 2 && slot[1] == slot[0]+p.Width:
			layout[slot[0]], layout[slot[1]] = 'T', 'B'
		case len(slot) == 2 && slot[1] == slot[0]+1 && slot[1]%p.Width != 0:
			layout[slot[0]], layout[slot[1]] = 'L', 'R'
		default:
			return "", scan.Errorf(label.Number,
				"the label %.20q must mark two side-by-side cells and no other; write @ for a hole or single cell", label.Text)
		}
	}
	return string(layout), nil
}

func readJankoSet(r io.Reader, yield func(scan.Item) bool) {
	scan.WalkJSON(r, func(j *scan.JSON) error {
		_, err := j.Enter(func(key string) error {
			if !strings.EqualFold(key, "data") {
				_, err := j.Value()
				return err
			}
			_, err := j.Enter(func(name string) error {
				item, err := readJankoEntry(j)
				item.Key = name
				if err == nil && !yield(item) {
					return scan.ErrStop
				}
				return err
			}, nil)
			return err
		}, nil)
		return err
	}, yield)
}

func readJankoEntry(j *scan.JSON) (scan.Item, error) {
	value, err := j.Value()
	if err != nil {
		return scan.Item{}, err
	}
	var entry struct{ Problem string }
	if err := value.Decode(&entry, "the entry"); err != nil {
		return scan.Item{Err: err}, nil //nolint:nilerr // it costs this entry, and not the document
	}
	lines := scan.NewLines(strings.NewReader(entry.Problem))
	item := readJanko(lines, usualOrder)
	if extra, more := lines.Next(); more && item.Err == nil {
		item = scan.Item{Err: scan.Errorf(extra.Number, "the labels have more rows than the grid")}
	}
	if fault, ok := errors.AsType[*scan.Error](item.Err); ok {
		item.Err = scan.Errorf(value.Line, `line %d of "problem": %s`, fault.Line, fault.Cause)
	}
	return item, nil
}

// writeJanko writes a board. A square board that has no other mark of the format gets an empty grid of given cells.
func writeJanko(p *magnets.Puzzle) string {
	marked := *p
	if p.Width == p.Height && !lacksClue(p) && !hasJankoCells(p) {
		marked.Given = strings.Repeat(string(magnets.Open), len(p.Layout))
	}
	return writeLabelled(&marked, usualOrder, "-")
}

// writeRowsFirst writes a board. A square board gets a comment that names the format, unless a -1 is its only mark.
func writeRowsFirst(p *magnets.Puzzle) string {
	bare := *p
	if strings.Trim(p.Given, string(magnets.Open)) == "" {
		bare.Given = ""
	}
	text := writeLabelled(&bare, rowsFirstOrder, "-1")
	if p.Width == p.Height && (!lacksClue(p) || hasJankoCells(&bare)) {
		return "# " + rowsFirstName + "\n" + text
	}
	return text
}

func writeLabelled(p *magnets.Puzzle, order order, noClue string) string {
	var lines []string
	if p.Given != "" {
		lines = append(lines, spaced(p.Rows(p.Given), " ")...)
	}
	labels := make([]string, len(p.Layout))
	slots := 0
	for i := range labels {
		if j := p.Partner(i); j == i {
			labels[i] = "@"
		} else if j > i {
			slots++
			labels[i], labels[j] = strconv.Itoa(slots), strconv.Itoa(slots)
		}
	}
	for row := range slices.Chunk(labels, p.Width) {
		lines = append(lines, strings.Join(row, " "))
	}
	return fmt.Sprintln(p.Height, p.Width) + order.write(p, noClue) + strings.Join(lines, "\n") + "\n"
}
