package pipsfile

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/pips"
)

// Letters is the grid that people type: a letter for each region, the rules, the dominoes.
var Letters = scan.Format{
	Name: "letters", Kind: "pips", Single: true,
	Looks: func(head []scan.Line) bool {
		if len(head) < 2 || scan.LooksLikeJSON(head) {
			return false
		}
		return slices.ContainsFunc(head, func(l scan.Line) bool { return isDominoLine(l) || isRuleLine(l) })
	},
	Read:  func(r io.Reader, yield func(scan.Item) bool) { yield(readLetters(r)) },
	Write: writeLetters,
}

var (
	letterRule = regexp.MustCompile(`^(\S)(?:\s*:\s*|\s+)(=/=|!=|≠|==|=|<|>|)\s*(-?\d+|)$`)
	tightRule  = regexp.MustCompile(`^(\S)(=/=|!=|≠|==|=|<|>)\s*(-?\d+|)$`)
	dominoGap  = regexp.MustCompile(`\s*([-|])\s*|\b(\d,) (\d)\b`)
	dominoWord = regexp.MustCompile(`^[(\[]?(?:(\d)(\d)|(\d+)([-|,])(\d+))[)\]]?[,;]?$`)
	titleWord  = regexp.MustCompile(`[\pL\x{FFFD}]{3,}|^\s*# *[\pL\x{FFFD}]+|\d{4}-\d\d-\d\d`)
)

func dominoWords(line scan.Line) []string {
	return strings.Fields(dominoGap.ReplaceAllString(line.Text, "$1$2$3"))
}

func isDominoLine(line scan.Line) bool {
	return !slices.ContainsFunc(dominoWords(line), func(word string) bool { return !dominoWord.MatchString(word) })
}

func matchRule(line scan.Line) []string {
	text := strings.TrimSpace(line.Text)
	if match := letterRule.FindStringSubmatch(text); match != nil && match[2]+match[3] != "" {
		return match
	}
	return tightRule.FindStringSubmatch(text)
}

func isRuleLine(line scan.Line) bool { return matchRule(line) != nil }

func isComment(line scan.Line) bool {
	return strings.HasPrefix(strings.TrimSpace(line.Text), "#") && !isRuleLine(line)
}

// all reports whether every line of the block, but for comments, passes the test.
func all(block []scan.Line, test func(scan.Line) bool) bool {
	return !slices.ContainsFunc(block, func(l scan.Line) bool { return !test(l) && !isComment(l) })
}

// lastBlock cuts off the last lines that stand together.
func lastBlock(lines []scan.Line) (rest, block []scan.Line) {
	end := len(lines)
	for end > 0 && lines[end-1].Text == "" {
		end--
	}
	start := end
	for start > 0 && lines[start-1].Text != "" {
		start--
	}
	return lines[:start], lines[start:end]
}

// lastBlocks cuts blocks off the end as long as they pass the test, and leaves at least one block for the board.
func lastBlocks(lines []scan.Line, belongs func(block []scan.Line, first bool) bool) (rest, taken []scan.Line) {
	var blocks [][]scan.Line
	for {
		above, block := lastBlock(lines)
		if _, board := lastBlock(above); len(board) == 0 || !belongs(block, len(blocks) == 0) {
			slices.Reverse(blocks)
			return lines, slices.DeleteFunc(slices.Concat(blocks...), isComment)
		}
		lines = above
		blocks = append(blocks, block)
	}
}

// unwrap keeps what lies within a code fence and above a pasted answer.
func unwrap(lines []scan.Line) ([]scan.Line, error) {
	if end := slices.IndexFunc(lines, scan.Line.IsOutput); end > 0 {
		lines = lines[:end]
	}
	if open := slices.IndexFunc(lines, scan.Line.IsFence); open >= 0 {
		lines = lines[open+1:]
		if end := slices.IndexFunc(lines, scan.Line.IsFence); end >= 0 {
			if more := slices.IndexFunc(lines[end+1:], scan.Line.IsFence); more >= 0 {
				return nil, scan.Errorf(lines[end+1+more].Number, "a second code block starts here; keep one letter grid in a file")
			}
			lines = lines[:end]
		}
	}
	return lines, nil
}

func readLetters(r io.Reader) scan.Item {
	const maxLines = 4 * pips.MaxCells
	source := scan.NewVerbatimLines(io.LimitReader(r, 8<<20))
	lines := source.Take(maxLines)
	if err := source.Err(); err != nil {
		return scan.Item{Err: err}
	}
	if n, _ := r.Read(make([]byte, 1)); n > 0 || len(lines) == maxLines {
		return scan.Item{Err: scan.Errorf(len(lines), "the file is longer than the limit for a letter grid")}
	}
	p, err := parseLetters(lines)
	if err != nil {
		err = scan.Blame(lines, err)
	}
	return scan.Checked(p, err, 1)
}

func parseLetters(lines []scan.Line) (p *pips.Puzzle, err error) {
	last := max(1, len(lines))
	lines, err = unwrap(lines)
	if err != nil {
		return nil, err
	}
	lines, dominoes := lastBlocks(lines, func(block []scan.Line, first bool) bool {
		return first || all(block, isDominoLine) && slices.ContainsFunc(block, isDominoLine)
	})
	board, rules := lastBlocks(lines, func(block []scan.Line, first bool) bool {
		return slices.ContainsFunc(block, isRuleLine) && (first || all(block, isRuleLine))
	})
	if len(dominoes) == 0 {
		return nil, scan.Errorf(last,
			"a letter grid is a board, its rules and the dominoes, with a blank line after each of the first two")
	}
	p = &pips.Puzzle{}
	p.Dominoes, err = parseDominoLines(dominoes)
	if err != nil {
		return nil, err
	}
	regionOf := map[rune]int{}
	for i, line := range rules {
		letter, rule, err := parseLetterRule(line)
		if err != nil {
			return nil, err
		}
		if _, twice := regionOf[letter]; twice {
			return nil, scan.Errorf(line.Number, "rule %q is defined twice; remove one, or use another letter", letter)
		}
		regionOf[letter] = i
		p.Regions = append(p.Regions, pips.Region{Name: "region " + string(letter), Rule: rule})
	}
	board, err = dropTitle(board, regionOf, 2*len(p.Dominoes))
	if err != nil {
		return nil, err
	}
	if err := parseBoard(p, board, regionOf); err != nil {
		return nil, err
	}
	for i, region := range p.Regions {
		if len(region.Cells) == 0 {
			return nil, scan.Errorf(rules[i].Number,
				"%s has no cell; upper and lower case are different regions", region.Name)
		}
	}
	return p, checkMarks(p, board, regionOf)
}

// checkMarks refuses a board on which a character without a rule is probably not meant as a free cell. A letter or a
// digit is probably a region whose rule was forgotten. Other marks are probably gaps, if the dominoes would just cover
// the board without them.
func checkMarks(p *pips.Puzzle, board []scan.Line, regionOf map[rune]int) error {
	cells := map[rune]int{}
	for _, c := range p.Cells {
		r := []rune(board[c.Y].Text)[c.X]
		if _, ruled := regionOf[r]; ruled {
			continue
		}
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return scan.Errorf(board[c.Y].Number,
				`%q has no rule; add a line such as "%[1]c 7", correct the letter (case counts), `+
					"or write . for a cell without a rule and a space for a gap", r)
		}
		cells[r]++
	}
	gaps := map[int][]string{0: nil} // for a number of cells, marks that have so many between them
	for _, r := range slices.Sorted(maps.Keys(cells)) {
		for n, marks := range maps.Clone(gaps) {
			if gaps[n+cells[r]] == nil {
				gaps[n+cells[r]] = append(slices.Clip(marks), strconv.QuoteRune(r))
			}
		}
	}
	if marks := gaps[len(p.Cells)-2*len(p.Dominoes)]; marks != nil {
		return scan.Errorf(board[0].Number, "the board has %d cells, and the dominoes cover %d; "+
			"if %s stands for a gap, write a space in its place, and if a domino is missing, add it",
			len(p.Cells), 2*len(p.Dominoes), strings.Join(marks, " or "))
	}
	return nil
}

func parseDominoLines(lines []scan.Line) (dominoes []pips.Domino, err error) {
	for _, line := range lines {
		if len(line.Text) > 16*pips.MaxDominoes || len(dominoes) > pips.MaxDominoes {
			return nil, scan.Errorf(line.Number, "there are more than the limit of %d dominoes", pips.MaxDominoes)
		}
		for _, word := range dominoWords(line) {
			match := dominoWord.FindStringSubmatch(word)
			if match == nil {
				return nil, scan.Errorf(line.Number, "%.20q is no domino; write 54 or 5-4, after a blank line", word)
			}
			if match[4] == "," && len(match[3]) == 2 && len(match[5]) == 2 {
				return nil, scan.Errorf(line.Number, "%q could be one domino or two; write %s-%s or %[2]s %[3]s",
					word, match[3], match[5])
			}
			d, err := parseDomino(line.Number, match[1]+match[3], match[2]+match[5])
			if err != nil {
				return nil, err
			}
			dominoes = append(dominoes, d)
		}
	}
	return dominoes, nil
}

func parseLetterRule(line scan.Line) (letter rune, rule pips.Rule, err error) {
	match := matchRule(line)
	if match == nil {
		return 0, rule, scan.Errorf(line.Number, "%.40q is no rule; write a letter and one of 10 = =/= >6 <12", line.Text)
	}
	letter, _ = utf8.DecodeRuneInString(match[1])
	sign, target := match[2], match[3]
	ops := map[string]pips.Op{
		"=": pips.Equal, "==": pips.Equal, "=/=": pips.Different, "!=": pips.Different, "≠": pips.Different,
	}
	if target != "" {
		ops = map[string]pips.Op{"": pips.Sum, "=": pips.Sum, "<": pips.Less, ">": pips.Greater}
		rule.Target, err = scan.Int(line.Number, target, "the target", -pips.MaxTarget, pips.MaxTarget)
	}
	var known bool
	rule.Op, known = ops[sign]
	if !known {
		err = scan.Errorf(line.Number, "rule %q is %.30q, which is not like one of 10 = =/= >6 <12", letter, sign+target)
	}
	return letter, rule, err
}

// dropTitle removes lines of words above the board. They could be rows whose rules were forgotten, so it removes them
// only if that leaves just the cells that the dominoes need.
func dropTitle(board []scan.Line, regionOf map[rune]int, want int) ([]scan.Line, error) {
	cells, underscores := countCells(board, regionOf)
	fits := func() bool { return cells == want || cells-underscores == want }
	var title scan.Line
	for len(board) > 0 && (board[0].Text == "" || !fits() && isWords(board[0], regionOf)) {
		if title.Text == "" {
			title = board[0]
		}
		lost, lostUnderscores := countCells(board[:1], regionOf)
		cells -= lost
		underscores -= lostUnderscores
		board = board[1:]
	}
	if fits() {
		return board, nil
	}
	for _, line := range board {
		if isRuleLine(line) || strings.ContainsAny(line.Text, "=<>") {
			return nil, scan.Errorf(line.Number, "%.40q is no row of the board; "+
				"write rules like \"A >6\", all together after a blank line, and one puzzle in a file", line.Text)
		}
	}
	if title.Text != "" {
		return nil, scan.Errorf(title.Number,
			"%.40q could be a title or a row of cells, and neither gives the %d cells that the dominoes need; "+
				"remove the title, or give each of its letters a rule", title.Text, want)
	}
	return board, nil
}

// countCells counts the characters of the board, and among them each _ that may be a gap, since it has no rule.
func countCells(board []scan.Line, regionOf map[rune]int) (cells, underscores int) {
	_, ruled := regionOf['_']
	for _, line := range board {
		cells += utf8.RuneCountInString(strings.Join(line.Words(), ""))
		if !ruled {
			underscores += strings.Count(line.Text, "_")
		}
	}
	return cells, underscores
}

// isWords reports whether the line has a word with several letters that name no region.
func isWords(line scan.Line, regionOf map[rune]int) bool {
	words := strings.Join(titleWord.FindAllString(line.Text, 20), "")
	strangers := map[rune]bool{}
	for _, r := range words {
		if _, ruled := regionOf[r]; !ruled && r != ' ' {
			strangers[r] = true
		}
	}
	return len(strangers) > 1 || strings.Count(words, string(utf8.RuneError)) > 1
}

func parseBoard(p *pips.Puzzle, board []scan.Line, regionOf map[rune]int) error {
	cells, underscores := countCells(board, regionOf)
	underscoreIsGap := underscores > 0 && cells != 2*len(p.Dominoes)
	for y, line := range board {
		for x, r := range []rune(line.Text) {
			switch {
			case r == ' ' || r == '_' && underscoreIsGap:
				continue
			case r == utf8.RuneError:
				return scan.Garbled(line.Number)
			case r == '\t':
				return scan.Errorf(line.Number, "the board holds a tab, which could be any number of columns; use spaces")
			case !unicode.IsGraphic(r):
				return scan.Errorf(line.Number, "the board holds the unprintable character %+q; remove it", r)
			case len(p.Cells) == pips.MaxCells || max(x, y) >= pips.MaxSide:
				return scan.Errorf(line.Number, "the board is past the limit of %d cells in %d rows and columns",
					pips.MaxCells, pips.MaxSide)
			}
			if i, ruled := regionOf[r]; ruled {
				p.Regions[i].Cells = append(p.Regions[i].Cells, len(p.Cells))
			}
			p.Cells = append(p.Cells, puzzle.Cell{X: x, Y: y})
		}
	}
	return nil
}

// regionLetters keeps the letters of regions that all came from a letter grid.
func regionLetters(regions []pips.Region) []rune {
	var letters []rune
	for _, r := range regions {
		name := []rune(strings.TrimPrefix(r.Name, "region "))
		if len(name) == 1 && unicode.IsLetter(name[0]) && !slices.Contains(letters, name[0]) {
			letters = append(letters, name[0])
		}
	}
	if len(letters) == len(regions) {
		return letters
	}
	letters = letters[:0]
	for r := 'A'; len(letters) < len(regions); r++ {
		if unicode.IsLetter(r) {
			letters = append(letters, r)
		}
	}
	return letters
}

func writeLetters(generic puzzle.Puzzle) (string, error) {
	p := generic.(*pips.Puzzle)
	if len(p.Dominoes) == 0 {
		return "", fmt.Errorf("a letter grid needs at least one domino")
	}
	ruled := 0
	for _, r := range p.Regions {
		ruled += len(r.Cells)
	}
	if ruled == 2*len(p.Dominoes) && ruled < len(p.Cells) {
		return "", fmt.Errorf("its cells without a rule would be taken for gaps, since the dominoes cover just the others")
	}
	letters := regionLetters(p.Regions)
	var out strings.Builder
	for _, row := range paint(p, ' ', '.', func(region int) rune { return letters[region] }) {
		fmt.Fprintln(&out, strings.TrimRight(string(row), " "))
	}
	for i, r := range p.Regions {
		rule := [...]string{pips.Sum: "", pips.Less: "<", pips.Greater: ">", pips.Equal: "=", pips.Different: "=/="}[r.Op]
		if r.Op.HasTarget() {
			rule += fmt.Sprint(r.Target)
		}
		fmt.Fprintf(&out, "\n%c %s", letters[i], rule)
	}
	if len(p.Regions) > 0 {
		out.WriteString("\n")
	}
	words := make([]string, len(p.Dominoes))
	join := ""
	if len(p.Halves()) > 10 {
		join = "-"
	}
	for i, d := range p.Dominoes {
		words[i] = fmt.Sprintf("%d%s%d", d[0], join, d[1])
	}
	return out.String() + "\n" + strings.Join(words, " ") + "\n", nil
}
