package magnetsfile

import (
	"cmp"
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
	Looks: func(head []scan.Line) bool { return slices.ContainsFunc(head, namesAnArray) },
	Read:  readArrays,
	Write: plainWriter(writeArrays),
	Answer: func(_ puzzle.Puzzle, s puzzle.Solution) string {
		return strings.ToUpper(strings.Join(spaced(s.(magnets.Solution), " "), "\n"))
	},
}

// The parts of "top[N] = new int[]", "top: list[int] = np.array(" and "top{".
const (
	subscripts  = `\s*(?:\[[\w +]*\]\s*)*`
	typedEquals = `:\s*[a-z][\w\[\]]*\s*=`
	constructor = `new\s+\w+` + subscripts + `|\w+\.array\(|Arrays\.asList|List\.of`
)

var (
	arrayName = regexp.MustCompile(`(?i)\b(top|bottom|left|right|rules)` + subscripts +
		`([={]|` + typedEquals + `|:\s*([-\d{\[]|$))`)
	assignment = regexp.MustCompile(`(?i)\b(m|n|top|bottom|left|right|rules)` + subscripts +
		`(?:(?:` + typedEquals + `|[=:])\s*(?:` + constructor + `)?|\{)`)
	// otherArray matches an assignment, to any name, of what may be a layout. One of its groups marks the start of the
	// value.
	otherArray = regexp.MustCompile(`\w` + subscripts + `(?:` + typedEquals + `|[=:])\s*(?:` + constructor + `)?` +
		`(\s*[\[{(][\s\[{("']*(?:(?i:[LRTB])+\b|$))|\w` + subscripts + `=($)`)
	arrayToken = regexp.MustCompile(`[][{}();]|[^][{}();,"'\s]+`)
	arrayOrder = []string{"top", "bottom", "left", "right", "rules"}
)

func namesAnArray(line scan.Line) bool {
	if strings.Contains(line.Text, `":`) { // it is JSON
		return false
	}
	// The head of every file comes here, and a plain search is far quicker than the pattern.
	text := strings.ToLower(line.Text)
	mentioned := slices.ContainsFunc(arrayOrder, func(name string) bool { return strings.Contains(text, name) })
	return mentioned && arrayName.MatchString(text)
}

// An array is the value of one assignment: its words, in a group for each innermost bracket.
type array struct {
	line      int
	groups    [][]scan.Line
	bracketed bool // it starts with a bracket
	repeated  bool // a * follows it, as in Python's [0] * n
	endless   bool // it passed the limit, so nothing after it can be trusted
}

// isWrittenOut tells a puzzle's array from other values that a program assigns to its name or its elements. It is
// enough that half of the words fit, so that a slip in the array is reported and not passed over.
func (a array) isWrittenOut() bool {
	words := slices.Concat(a.groups...)
	fitting := 0
	for _, word := range words {
		if scan.IsInt(word.Text) || isLayoutWord(word.Text) {
			fitting++
		}
	}
	return a.bracketed && !a.repeated && fitting > 0 && 2*fitting >= len(words)
}

type arraySet struct {
	arrays  map[string]array
	layouts []array // the arrays of L R T B that have other names
	line    int
	fault   error
	garbled int  // a line of its code with a byte that is no text
	endless bool // its last array is
}

func (s *arraySet) missing() int {
	return slices.IndexFunc(arrayOrder, func(name string) bool { return s.arrays[name].line == 0 })
}

func (s *arraySet) hasArray() bool {
	return slices.ContainsFunc(arrayOrder, func(name string) bool { return s.arrays[name].line != 0 })
}

// endsBefore reports whether an assignment to name belongs to the next puzzle.
func (s *arraySet) endsBefore(name string) bool {
	earlier := s.arrays[name].line
	return earlier != 0 && len(s.arrays) > 3 && (s.missing() < 0 || earlier == s.line)
}

// readArrays reads the arrays in the code or, if that has none, those in its block comments and docstrings.
func readArrays(r io.Reader, yield func(scan.Item) bool) {
	code := newSource(r)
	found := false
	last, goOn := readSets(code, func(item scan.Item) bool {
		found = true
		return yield(item)
	})
	if !found && !last.hasArray() && code.fault() == nil {
		comments := &code.filter.comments
		if comments.Len() > maxComments {
			yield(scan.Item{Err: scan.Errorf(1, "there is no array outside the comments, which are too long to search")})
			return
		}
		var commented *arraySet
		commented, goOn = readSets(newSource(comments), yield)
		if goOn && len(commented.arrays) > 0 {
			last = commented
		}
	}
	if !goOn || len(last.arrays) > 0 && !yield(last.item()) {
		return
	}
	if err := code.fault(); err != nil {
		yield(scan.Item{Err: err})
	}
}

// readSets yields every puzzle but the last, which it returns.
func readSets(code *source, yield func(scan.Item) bool) (last *arraySet, goOn bool) {
	set := &arraySet{arrays: map[string]array{}}
	var rest scan.Line
	for !set.endless {
		name, ok := nextAssignment(&rest, code)
		set.garbled, code.garbled = cmp.Or(set.garbled, code.garbled), 0
		if !ok {
			break
		}
		if name == "" {
			if value, err := readArray("rules", &rest, code); err == nil && value.isWrittenOut() {
				set.layouts = append(set.layouts[max(0, len(set.layouts)-maxLayouts):], value)
			}
			continue
		}
		value, err := readArray(name, &rest, code)
		// A program has other uses for m and n, and its arrays give the size.
		if code.program && (!slices.Contains(arrayOrder, name) || !value.isWrittenOut()) {
			continue
		}
		if set.endsBefore(name) {
			later := set.takeLayout()
			if !yield(set.item()) {
				return nil, false
			}
			set = &arraySet{arrays: map[string]array{}, layouts: later}
		}
		set.add(name, value, err)
	}
	set.layouts = set.takeLayout()
	if rival := slices.IndexFunc(set.layouts, set.fits); rival >= 0 {
		set.fault = cmp.Or(set.fault, scan.Errorf(set.layouts[rival].line,
			"this array and an earlier one could both be the layout; name the right one rules"))
	}
	return set, true
}

// maxLayouts bounds how many arrays of other names are kept for one puzzle.
const maxLayouts = 100

// fits reports whether an array has a letter for each cell that the clues imply.
func (s *arraySet) fits(layout array) bool {
	length := func(name string) int { return len(slices.Concat(s.arrays[name].groups...)) }
	rows := layoutRows(layout)
	return len(rows) == length("left") && len(rows[0].Text) == length("top") &&
		strings.ContainsAny(rows[0].Text, "LTlt")
}

// takeLayout gives a puzzle without rules the first array of another name that fits, and returns those after it.
func (s *arraySet) takeLayout() (later []array) {
	i := slices.IndexFunc(s.layouts, s.fits)
	if i < 0 || s.arrays["rules"].line != 0 {
		return nil
	}
	s.arrays["rules"] = s.layouts[i]
	return s.layouts[i+1:]
}

// nextAssignment moves rest on to the next value that is assigned to one of a puzzle's names. The name is empty for a
// value that may be a layout under some other name.
func nextAssignment(rest *scan.Line, code *source) (name string, ok bool) {
	for {
		match := assignment.FindStringSubmatchIndex(rest.Text)
		before := rest.Text
		if match != nil {
			before = rest.Text[:match[0]]
		}
		if other := otherArray.FindStringSubmatchIndex(before); other != nil {
			rest.Text = rest.Text[max(other[2], other[4]):]
			return "", true
		}
		if match != nil {
			name = strings.ToLower(rest.Text[match[2]:match[3]])
			head := strings.TrimSuffix(rest.Text[:match[1]], "{") // a brace is part of the value
			rest.Text = rest.Text[len(head):]
			return name, true
		}
		*rest, ok = code.next()
		if !ok {
			return "", false
		}
	}
}

func (s *arraySet) add(name string, value array, fault error) {
	if s.arrays[name].line != 0 {
		fault = scan.Errorf(value.line, "%s is defined twice; remove one", name)
	}
	s.arrays[name] = value
	s.line = cmp.Or(s.line, value.line)
	s.fault = cmp.Or(s.fault, fault)
	s.endless = value.endless
}

// readArray reads up to the closing bracket or, with no brackets, up to the next assignment
// or the end of the line. It leaves in rest what follows.
func readArray(name string, rest *scan.Line, code *source) (array, error) {
	value := array{line: rest.Number}
	depth := 0
	words := 0
	fresh := true
	for {
		whole := rest.Text
		end := len(rest.Text)
		if next := assignment.FindStringIndex(whole); next != nil {
			end = next[0]
		}
		rest.Text = whole[end:]
		for _, at := range arrayToken.FindAllStringIndex(whole[:end], 4*magnets.MaxSide*magnets.MaxSide) {
			switch token := whole[at[0]:at[1]]; token {
			case "{", "[", "(":
				value.bracketed = value.bracketed || words == 0
				depth++
				fresh = true
			case "}", "]", ")", ";":
				depth--
				fresh = true
				if depth <= 0 {
					rest.Text = whole[at[1]:]
					value.repeated = strings.HasPrefix(strings.TrimSpace(rest.Text), "*")
					return value, nil
				}
			default:
				if fresh {
					value.groups = append(value.groups, nil)
					fresh = false
				}
				group := &value.groups[len(value.groups)-1]
				*group = append(*group, scan.Line{Number: rest.Number, Text: token})
				words++
			}
		}
		if words > magnets.MaxSide*magnets.MaxSide {
			value.endless = true
			return value, scan.Errorf(value.line, "%s is past the limit of a %dx%[2]d grid, so the rest is not read",
				name, magnets.MaxSide)
		}
		if depth > scan.MaxDepth {
			value.endless = true
			return value, scan.Errorf(value.line, "%s is nested deeper than the limit of %d levels", name, scan.MaxDepth)
		}
		next, more := code.lines.Peek()
		if depth == 0 && words > 0 && (name != "rules" || !more || !isLayoutWord(strings.Join(next.Words(), ""))) {
			return value, nil
		}
		if rest.Text != "" || !more {
			return value, scan.Errorf(value.line, "%s has no value, or no closing bracket", name)
		}
		*rest, _ = code.next()
		fresh = fresh || depth == 0
	}
}

func (s *arraySet) item() scan.Item {
	p, err := s.puzzle()
	if err != nil && s.garbled != 0 {
		err = scan.Garbled(s.garbled)
	}
	return scan.Checked(p, err, s.line)
}

func (s *arraySet) puzzle() (*magnets.Puzzle, error) {
	if s.fault != nil {
		return nil, s.fault
	}
	if i := s.missing(); i >= 0 {
		return nil, scan.Errorf(s.line,
			"the array %s is missing; a puzzle needs top, bottom, left, right and rules, each written out",
			arrayOrder[i])
	}
	rows := layoutRows(s.arrays["rules"])
	if len(rows) == 0 {
		return nil, scan.Errorf(s.arrays["rules"].line, "rules is empty; it needs a row of L R T B for each row of the grid")
	}
	p := &magnets.Puzzle{Width: len(rows[0].Text), Height: len(rows)}
	var err error
	p.Width, err = s.side("n", p.Width)
	if err != nil {
		return nil, err
	}
	p.Height, err = s.side("m", p.Height)
	if err != nil {
		return nil, err
	}
	if len(rows) != p.Height {
		return nil, scan.Errorf(s.arrays["rules"].line, "rules has %d rows, but M, the number of rows, is %d",
			len(rows), p.Height)
	}
	for _, list := range usualOrder.of(p) {
		words := slices.Concat(s.arrays[list.name].groups...)
		if len(words) != list.length {
			return nil, scan.Errorf(s.arrays[list.name].line,
				"%s has %d clues, but the grid has %d %s; write -1 for no clue",
				list.name, len(words), list.length, list.lines)
		}
		if err := list.add(words...); err != nil {
			return nil, err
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
		rows = append(rows, joinLetters(group))
	}
	return rows
}

func writeArrays(p *magnets.Puzzle) string {
	text := fmt.Sprintf("M = %d, N = %d\n", p.Height, p.Width)
	for _, list := range usualOrder.of(p) {
		text += fmt.Sprintf("%s[] = { %s }\n", list.name, list.join(", ", "-1"))
	}
	rows := strings.Join(spaced(p.Rows(p.Layout), ", "), " },\n              { ")
	return text + "rules[][] = { { " + rows + " } };\n"
}
