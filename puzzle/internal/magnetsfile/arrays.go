package magnetsfile

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/magnets"
)

// Arrays is the five arrays that people paste from web pages and from source code.
var Arrays = scan.Format{
	Name: "arrays", Kind: "magnets", Between: "\n",
	Looks: func(head []scan.Line) bool {
		return slices.ContainsFunc(head, func(l scan.Line) bool { return arrayName.MatchString(l.Text) })
	},
	Read:  readArrays,
	Write: writeArrays,
	Answer: func(s puzzle.Solution) string {
		return strings.ToUpper(strings.Join(spaced(s.(magnets.Solution), " "), "\n"))
	},
}

var (
	arrayName  = regexp.MustCompile(`(?i)\b(top|bottom|left|right|rules)\s*(\[\w*\]\s*)*(=|:\s*([-\d{\[]|$))`)
	assignment = regexp.MustCompile(`(?i)\b(m|n|top|bottom|left|right|rules)\s*(?:\[\w*\]\s*)*[=:]\s*(?:new\s+\w+\s*(?:\[\w*\]\s*)*)?`)
	remark     = regexp.MustCompile(`//.*|#.*|/\*.*?\*/`)
	arrayToken = regexp.MustCompile(`[][{}();]|[^][{}();,"'\s]+`)
	arrayOrder = []string{"top", "bottom", "left", "right", "rules"}
)

// An array is the value of one assignment: its words, in a group for each innermost bracket.
type array struct {
	line    int
	groups  [][]scan.Line
	endless bool // it passed the limit, so nothing after it can be trusted
}

type arraySet struct {
	arrays map[string]array
	line   int
	fault  error
}

func (s *arraySet) missing() int {
	return slices.IndexFunc(arrayOrder, func(name string) bool { return s.arrays[name].line == 0 })
}

func readArrays(r io.Reader, yield func(scan.Item) bool) {
	lines := scan.NewLines(r)
	set := &arraySet{arrays: map[string]array{}}
	var rest scan.Line
	for {
		if rest.Text == "" {
			lines.Release()
			var ok bool
			if rest, ok = nextCode(lines); !ok {
				break
			}
		}
		match := assignment.FindStringSubmatchIndex(rest.Text)
		if match == nil {
			rest.Text = ""
			continue
		}
		name := strings.ToLower(rest.Text[match[2]:match[3]])
		rest.Text = rest.Text[match[1]:]
		if set.arrays[name].line != 0 && len(set.arrays) > 3 && (set.missing() < 0 || set.arrays[name].line == set.line) {
			if !yield(set.item()) {
				return
			}
			set = &arraySet{arrays: map[string]array{}}
		}
		if set.add(name, &rest, lines); set.arrays[name].endless {
			break
		}
	}
	if len(set.arrays) == 0 || yield(set.item()) {
		lines.Finish(yield)
	}
}

func nextCode(lines *scan.Lines) (scan.Line, bool) {
	line, ok := lines.Next()
	line.Text = remark.ReplaceAllString(line.Text, "")
	return line, ok
}

func (s *arraySet) add(name string, rest *scan.Line, lines *scan.Lines) {
	if s.line == 0 {
		s.line = rest.Number
	}
	if s.arrays[name].line != 0 && s.fault == nil {
		s.fault = scan.Errorf(rest.Number, "%s is defined twice; remove one", name)
	}
	value, err := readArray(name, rest, lines)
	if s.arrays[name] = value; s.fault == nil {
		s.fault = err
	}
}

// readArray reads up to the closing bracket or, with no brackets, up to the next assignment
// or the end of the line. It leaves in rest what follows.
func readArray(name string, rest *scan.Line, lines *scan.Lines) (array, error) {
	value := array{line: rest.Number}
	depth, words, fresh := 0, 0, true
	for {
		text := rest.Text
		rest.Text = ""
		if next := assignment.FindStringIndex(text); next != nil {
			text, rest.Text = text[:next[0]], text[next[0]:]
		}
		for _, at := range arrayToken.FindAllStringIndex(text, 4*magnets.MaxSide*magnets.MaxSide) {
			switch token := text[at[0]:at[1]]; token {
			case "{", "[", "(":
				depth, fresh = depth+1, true
			case "}", "]", ")", ";":
				if depth, fresh = depth-1, true; depth <= 0 {
					rest.Text = text[at[1]:] + rest.Text
					return value, nil
				}
			default:
				if fresh {
					value.groups, fresh = append(value.groups, nil), false
				}
				group := &value.groups[len(value.groups)-1]
				*group, words = append(*group, scan.Line{Number: rest.Number, Text: token}), words+1
			}
		}
		if words > magnets.MaxSide*magnets.MaxSide {
			value.endless = true
			return value, scan.Errorf(value.line, "%s is past the limit of a %dx%[2]d grid, so the rest is not read", name, magnets.MaxSide)
		}
		next, more := lines.Peek()
		if depth == 0 && words > 0 && (name != "rules" || !more || !isLayoutWord(strings.Join(next.Words(), ""))) {
			return value, nil
		}
		if rest.Text != "" || !more {
			return value, scan.Errorf(value.line, "%s has no value, or no closing bracket", name)
		}
		lines.Release()
		*rest, _ = nextCode(lines)
		fresh = fresh || depth == 0
	}
}

func (s *arraySet) item() scan.Item {
	p, err := s.puzzle()
	return scan.Checked(p, err, s.line)
}

func (s *arraySet) puzzle() (*magnets.Puzzle, error) {
	if s.fault != nil {
		return nil, s.fault
	}
	if i := s.missing(); i >= 0 {
		return nil, scan.Errorf(s.line, "the array %s is missing; a puzzle needs top, bottom, left, right and rules", arrayOrder[i])
	}
	rows := layoutRows(s.arrays["rules"])
	if len(rows) == 0 {
		return nil, scan.Errorf(s.arrays["rules"].line, "rules is empty; it needs a row of L R T B for each row of the grid")
	}
	p := &magnets.Puzzle{Width: len(rows[0].Text), Height: len(rows)}
	var err error
	if p.Width, err = s.side("n", p.Width); err != nil {
		return nil, err
	}
	if p.Height, err = s.side("m", p.Height); err != nil {
		return nil, err
	}
	if len(rows) != p.Height {
		return nil, scan.Errorf(s.arrays["rules"].line, "rules has %d rows, but M, the number of rows, is %d", len(rows), p.Height)
	}
	for _, list := range clueLists(p) {
		words := slices.Concat(s.arrays[list.name].groups...)
		if len(words) != list.length {
			return nil, scan.Errorf(s.arrays[list.name].line, "%s has %d clues, but the grid has %d %s; write -1 for no clue", list.name, len(words), list.length, list.lines)
		}
		for _, word := range words {
			if err := list.add(word.Number, word.Text); err != nil {
				return nil, err
			}
		}
	}
	return p, setLayout(p, rows)
}

// side reads M or N. Source code often computes them, and then the layout gives the size.
func (s *arraySet) side(name string, fromLayout int) (int, error) {
	if groups := s.arrays[name].groups; len(groups) > 0 && scan.IsInt(groups[0][0].Text) {
		return scan.Int(s.arrays[name].line, groups[0][0].Text, strings.ToUpper(name), 1, magnets.MaxSide)
	}
	return fromLayout, nil
}

// layoutRows takes a row from each word of several letters, or from each group of single letters.
func layoutRows(rules array) (rows []scan.Line) {
	for _, group := range rules.groups {
		if len(group[0].Text) > 1 {
			rows = append(rows, group...)
			continue
		}
		var row strings.Builder
		for _, letter := range group {
			row.WriteString(letter.Text)
		}
		rows = append(rows, scan.Line{Number: group[0].Number, Text: row.String()})
	}
	return rows
}

func writeArrays(generic puzzle.Puzzle) (string, error) {
	p := generic.(*magnets.Puzzle)
	if err := refuseGivensAndHoles(p); err != nil {
		return "", err
	}
	text := fmt.Sprintf("M = %d, N = %d\n", p.Height, p.Width)
	for _, list := range clueLists(p) {
		text += fmt.Sprintf("%s[] = { %s }\n", list.name, list.join(", ", "-1"))
	}
	rows := strings.Join(spaced(p.Rows(p.Layout), ", "), " },\n              { ")
	return text + "rules[][] = { { " + rows + " } };\n", nil
}
