package zeroone

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// VersionLine starts the comment that holds the model's version.
const VersionLine = "* pipscp model version "

// OPB returns the model in the OPB format. With numbered, the variables are x1, x2 and so on,
// which some solvers insist on.
func (m *Model) OPB(numbered bool) []byte {
	text := fmt.Appendf(nil, "* #variable= %d #constraint= %d\n%s%d\n", len(m.Names), len(m.Constraints), VersionLine, Version)
	for _, line := range slices.Concat([]string{m.Puzzle.Kind() + " puzzle " + m.Puzzle.ID()}, m.legend) {
		text = appendComment(text, line)
	}
	names := m.Names
	if numbered {
		names = make([]string, len(names))
		for v := range names {
			names[v] = "x" + strconv.Itoa(v+1)
			text = appendComment(text, names[v]+" is "+m.Names[v])
		}
	}
	for _, c := range m.Constraints {
		if c.Comment != "" {
			text = appendComment(text, c.Comment)
		}
		text = append(c.Append(text, names), '\n')
	}
	return text
}

// appendComment keeps a user's name for a rule to one line of ASCII.
func appendComment(text []byte, comment string) []byte {
	return append(text, "* "+strings.Trim(strconv.QuoteToASCII(comment), `"`)+"\n"...)
}

// Append appends the constraint's line of OPB.
func (c Constraint) Append(text []byte, names []string) []byte {
	for _, t := range c.Terms {
		if t.Coefficient > 0 {
			text = append(text, '+')
		}
		text = append(append(append(strconv.AppendInt(text, t.Coefficient, 10), ' '), names[t.Var]...), ' ')
	}
	if !c.Equal {
		text = append(text, '>')
	}
	return append(strconv.AppendInt(append(text, "= "...), c.Bound, 10), " ;"...)
}
