package zeroone

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/row"
)

// VersionLine starts the comment that holds the model's version.
const VersionLine = "* " + titlePrefix

const titlePrefix = "pipscp model version "

// OPB returns the model in the OPB format, unless ctx ends first. With numbered, it keeps to what
// the strictest solvers read: the variables are x1, x2 and so on, each constraint is [Constraint.plain],
// and an equation with weights is two inequalities.
func (m *Model) OPB(ctx context.Context, numbered bool) ([]byte, error) {
	names := m.Names
	legend := slices.Concat([]string{m.Title, m.Puzzle.Kind() + " puzzle " + m.Puzzle.ID()}, m.legend)
	if numbered {
		names = make([]string, max(len(names), 1))
		for v := range names {
			names[v] = "x" + strconv.Itoa(v+1)
		}
	}
	text := m.header(len(names), numbered)
	for _, line := range legend {
		text = appendComment(text, line)
	}
	for v := 0; numbered && v < len(m.Names) && ctx.Err() == nil; v++ {
		text = appendComment(text, names[v]+" is "+m.Names[v])
	}
	for _, c := range m.Constraints {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.Comment != "" {
			text = appendComment(text, c.Comment)
		}
		for _, row := range c.rows(numbered) {
			text = append(row.Append(text, names), '\n')
		}
	}
	return text, nil
}

// header returns the first line. If numbered, it is the header of the competition of 2024. That also gives the number
// of equations, and how many bits the largest sum of a row's absolute values takes.
func (m *Model) header(variables int, numbered bool) []byte {
	var rows, equations int
	var greatest int64
	for _, c := range m.Constraints {
		for _, row := range c.rows(numbered) {
			rows++
			if row.Equal {
				equations++
			}
			least, most := row.extremes()
			greatest = max(greatest, most-least+max(row.Bound, -row.Bound))
		}
	}
	text := fmt.Appendf(nil, "* #variable= %d #constraint= %d", variables, rows)
	if numbered {
		text = fmt.Appendf(text, " #equal= %d intsize= %d", equations, bits.Len64(uint64(greatest)))
	}
	return append(text, '\n')
}

// rows returns what is written for the constraint.
func (c Constraint) rows(numbered bool) []Constraint {
	if numbered {
		c = c.plain()
	}
	if numbered && c.isWeightedEquation() {
		c.Equal = false
		return []Constraint{c, {Row: c.Reversed()}}
	}
	return []Constraint{c}
}

// isWeightedEquation reports whether c is of the kind that clasp 3.3.5 can misread: it finds a solution of 6 x = 3.
func (c Constraint) isWeightedEquation() bool {
	return c.Equal && slices.ContainsFunc(c.Terms, func(t Term) bool { return t.Coefficient > 1 || t.Coefficient < -1 })
}

// plain returns a constraint of the same meaning that strict solvers accept. It has at least one term, and its bound
// lies at most 1 outside the range of its sum.
func (c Constraint) plain() Constraint {
	if len(c.Terms) == 0 {
		holds := c.Bound == 0 || c.Bound < 0 && !c.Equal
		if holds {
			return Constraint{Row: row.Row{Terms: []Term{term(1, 0)}, Bound: 0}}
		}
		return Constraint{Row: row.Row{Terms: []Term{term(1, 0)}, Bound: 2}}
	}
	least, most := c.extremes()
	c.Bound = min(max(c.Bound, least-1), most+1)
	return c
}

// extremes returns the least and the greatest sum of the terms.
func (c Constraint) extremes() (least, most int64) {
	for _, t := range c.Terms {
		least += min(t.Coefficient, 0)
		most += max(t.Coefficient, 0)
	}
	return least, most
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
		text = append(append(append(strconv.AppendInt(text, t.Coefficient, 10), ' '), names[t.Variable]...), ' ')
	}
	if !c.Equal {
		text = append(text, '>')
	}
	return append(strconv.AppendInt(append(text, "= "...), c.Bound, 10), " ;"...)
}
