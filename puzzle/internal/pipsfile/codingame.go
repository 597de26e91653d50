// Package pipsfile reads and writes the file formats of Pips.
package pipsfile

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/prose"
	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/pips"
)

// CodinGame is the input of the CodinGame puzzle: a grid of rule ids, the rules, the dominoes.
var CodinGame = scan.Format{
	Name: "codingame", Kind: "pips", Between: "\n",
	Looks: looksLikeCodinGame,
	Read: func(r io.Reader, yield func(scan.Item) bool) {
		scan.NewLines(r).Sequence(2, readCodinGame, opensCodinGame, yield)
	},
	Starts: startsWithCodinGame,
	Write:  writeCodinGame,
}

var codinGameOps = []string{pips.Sum: "=", pips.Less: "<", pips.Greater: ">", pips.Equal: "==", pips.Different: "!="}

func looksLikeCodinGame(head []scan.Line) bool {
	head = scan.AfterTitle(head)
	if len(head) == 0 || !scan.IsInt(head[0].Words()[0]) {
		return false
	}
	// A janko grid is numbers too, but it has no rule such as "=", and it may have signs that stand alone.
	has := func(test func(scan.Line) bool) bool { return slices.ContainsFunc(head, test) }
	switch {
	case has(func(l scan.Line) bool { return strings.ContainsAny(l.Text, "=<>") }):
		return true
	case has(func(l scan.Line) bool { return jankoSign.MatchString(l.Text) }):
		return false
	}
	return len(head) < 6 || has(func(l scan.Line) bool { return l.Ints(1) || strings.Contains(l.Text, "-1") })
}

var jankoSign = regexp.MustCompile(`(^|\s)[-.@](\s|$)`)

func startsWithCodinGame(r io.Reader) bool {
	lines := scan.NewLines(r)
	lines.SkipTitle()
	p, err := parseCodinGame(lines)
	return err == nil && len(p.Dominoes) > 0
}

// opensCodinGame accepts a size, a grid of that size and a count, whatever follows.
func opensCodinGame(lines *scan.Lines) bool {
	_, _, err := parseGrid(lines)
	count, _ := lines.Next()
	return err == nil && count.Ints(1)
}

func readCodinGame(lines *scan.Lines) scan.Item {
	first, _ := lines.Peek()
	p, err := parseCodinGame(lines)
	if err == nil {
		err = checkNoMoreDominoes(lines, p)
	}
	return scan.Checked(p, err, first.Number)
}

// checkNoMoreDominoes tells a domino too many from the size of the next puzzle.
func checkNoMoreDominoes(lines *scan.Lines, p *pips.Puzzle) error {
	next, _ := lines.Peek()
	if !next.Ints(2) || lines.Try(func() bool { return opensCodinGame(lines) }) {
		return nil
	}
	onlyPairsLeft := lines.Try(func() bool {
		return !slices.ContainsFunc(lines.Take(pips.MaxDominoes), func(l scan.Line) bool { return !l.Ints(2) })
	})
	if onlyPairsLeft || len(p.Cells) != 2*len(p.Dominoes) {
		return scan.Errorf(next.Number, "the count says %s, but more follow; correct the count",
			prose.Count(len(p.Dominoes), "domino"))
	}
	return nil
}

func parseCodinGame(lines *scan.Lines) (*pips.Puzzle, error) {
	p, marks, err := parseGrid(lines)
	if err != nil {
		return nil, err
	}
	p.Regions, err = parseRules(lines, marks)
	if err != nil {
		return nil, err
	}
	p.Dominoes, err = parseDominoes(lines)
	return p, err
}

// A mark is the cells that carry one rule id, and the line of the first.
type mark struct {
	cells []int
	line  int
}

func parseGrid(lines *scan.Lines) (*pips.Puzzle, map[int]mark, error) {
	height, width, err := lines.Size("height", "width", pips.MaxSide)
	if err != nil {
		return nil, nil, err
	}
	p := &pips.Puzzle{}
	marks := map[int]mark{}
	for y := range height {
		line, words, err := lines.Row(fmt.Sprintf("row %d of %d", y+1, height), width)
		if err != nil {
			return nil, nil, err
		}
		for x, word := range words {
			id, err := scan.Int(line, word, "a cell", -1, math.MaxInt32)
			if err != nil {
				return nil, nil, err
			}
			if id > 0 {
				marks[id] = mark{append(marks[id].cells, len(p.Cells)), cmp.Or(marks[id].line, line)}
			}
			if id >= 0 {
				p.Cells = append(p.Cells, puzzle.Cell{X: x, Y: y})
			}
		}
		if len(p.Cells) > pips.MaxCells {
			return nil, nil, scan.Errorf(line, "the board has more than the limit of %d cells", pips.MaxCells)
		}
	}
	return p, marks, nil
}

func parseCount(lines *scan.Lines, what, cure string, limit int) (int, error) {
	line, err := lines.Need(what)
	if err != nil {
		return 0, err
	}
	if len(line.Words()) != 1 {
		return 0, scan.Errorf(line.Number, "%s should stand alone here, but there is %.40q; %s", what, line.Text, cure)
	}
	return scan.Int(line.Number, line.Text, what, 0, limit)
}

func parseRules(lines *scan.Lines, marks map[int]mark) ([]pips.Region, error) {
	count, err := parseCount(lines, "the number of rules", "check the height", pips.MaxCells)
	if err != nil {
		return nil, err
	}
	rules := map[int]pips.Rule{}
	for i := range count {
		line, err := lines.Need(fmt.Sprintf("rule line %d of %d", i+1, count))
		if err != nil {
			return nil, err
		}
		if line.Ints(1) {
			return nil, scan.Errorf(line.Number, "the count says %s, but there are only %d; correct the count",
				prose.Count(count, "rule"), i)
		}
		id, rule, err := parseRule(line)
		if err != nil {
			return nil, err
		}
		if _, twice := rules[id]; twice {
			return nil, scan.Errorf(line.Number, "rule %d is defined twice; remove one, or give it another id", id)
		}
		if _, used := marks[id]; !used {
			return nil, scan.Errorf(line.Number, "rule %d has no cell; mark its cells with %[1]d, or remove it", id)
		}
		rules[id] = rule
	}
	var regions []pips.Region
	for _, id := range slices.Sorted(maps.Keys(marks)) {
		rule, defined := rules[id]
		if defined {
			regions = append(regions, pips.Region{Name: "rule " + strconv.Itoa(id), Rule: rule, Cells: marks[id].cells})
		} else if next, _ := lines.Peek(); len(next.Words()) == 3 {
			return nil, scan.Errorf(next.Number, "the count says %s, but more follow; correct the count",
				prose.Count(count, "rule"))
		} else {
			return nil, scan.Errorf(marks[id].line,
				"rule %d is not defined; add a line for it, or write 0 for a cell without a rule", id)
		}
	}
	return regions, nil
}

func parseRule(line scan.Line) (id int, rule pips.Rule, err error) {
	words := line.Words()
	if len(words) != 3 {
		return 0, rule, scan.Errorf(line.Number,
			`a rule is "id rule value", such as "2 > 8" or "1 == -1", but this is %.40q`, line.Text)
	}
	id, err = scan.Int(line.Number, words[0], "the rule's id", 1, math.MaxInt32)
	if err != nil {
		return 0, rule, err
	}
	rule.Op = pips.Op(slices.Index(codinGameOps, words[1]))
	if rule.Op < 0 {
		return 0, rule, scan.Errorf(line.Number, "rule %d is %.20q, which is not one of == != < > =", id, words[1])
	}
	if rule.Op.HasTarget() {
		rule.Target, err = scan.Int(line.Number, words[2], "the target", -pips.MaxTarget, pips.MaxTarget)
	} else if words[2] != "-1" {
		err = scan.Errorf(line.Number, "rule %d is %s, whose value must be -1, not %.20q; a sum is written with =",
			id, words[1], words[2])
	}
	return id, rule, err
}

func parseDominoes(lines *scan.Lines) ([]pips.Domino, error) {
	count, err := parseCount(lines, "the number of dominoes", "check the number of rules", pips.MaxDominoes)
	if err != nil {
		return nil, err
	}
	dominoes := make([]pips.Domino, count)
	for i := range dominoes {
		line, words, err := lines.Row(fmt.Sprintf("domino %d of %d", i+1, count), 2)
		if err != nil {
			return nil, err
		}
		dominoes[i], err = parseDomino(line, words[0], words[1])
		if err != nil {
			return nil, err
		}
	}
	return dominoes, nil
}

func parseDomino(line int, halves ...string) (d pips.Domino, err error) {
	for i, half := range halves {
		d[i], err = scan.Int(line, half, "a domino's half", 0, pips.MaxPip)
		if err != nil {
			break
		}
	}
	return d, err
}

// ruleIDs keeps the ids of regions that all came from CodinGame text, and else counts from 1.
func ruleIDs(regions []pips.Region) []int {
	ids := make([]int, len(regions))
	for i, r := range regions {
		id, err := strconv.ParseInt(strings.TrimPrefix(r.Name, "rule "), 10, 32)
		ids[i] = int(id)
		if err == nil && id > 0 && (i == 0 || ids[i] > ids[i-1]) {
			continue
		}
		for i := range ids {
			ids[i] = i + 1
		}
		break
	}
	return ids
}

// paint returns the board as rows of marks: none for a gap, free for a cell without a rule, and otherwise the mark of
// the cell's region.
func paint[T any](p *pips.Puzzle, none, free T, mark func(region int) T) [][]T {
	size := p.Diagram(nil)
	rows := make([][]T, size.Height)
	for y := range rows {
		rows[y] = slices.Repeat([]T{none}, size.Width)
	}
	for _, face := range size.Faces {
		rows[face.Y][face.X] = free
		if face.Shade > 0 {
			rows[face.Y][face.X] = mark(face.Shade - 1)
		}
	}
	return rows
}

func writeCodinGame(generic puzzle.Puzzle) (string, error) {
	p := generic.(*pips.Puzzle)
	ids := ruleIDs(p.Regions)
	rows := paint(p, "-1", "0", func(region int) string { return strconv.Itoa(ids[region]) })
	var out strings.Builder
	fmt.Fprintln(&out, len(rows), len(rows[0]))
	for _, row := range rows {
		fmt.Fprintln(&out, strings.Join(row, " "))
	}
	fmt.Fprintln(&out, len(p.Regions))
	for i, r := range p.Regions {
		if !r.Op.HasTarget() {
			r.Target = -1
		}
		fmt.Fprintln(&out, ids[i], codinGameOps[r.Op], r.Target)
	}
	fmt.Fprintln(&out, len(p.Dominoes))
	for _, d := range p.Dominoes {
		fmt.Fprintln(&out, d[0], d[1])
	}
	return out.String(), nil
}
