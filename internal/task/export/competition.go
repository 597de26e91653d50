package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/encode/zeroone"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

// competitionLine matches the status or the values, as the SAT and pseudo-Boolean competitions have them printed.
var competitionLine = regexp.MustCompile(`(?m)^([sv])[ \t]+(\S.*)`)

var competitionStatuses = map[string]solver.Status{
	"SATISFIABLE":   solver.Solved,
	"OPTIMUM FOUND": solver.Solved,
	"UNSATISFIABLE": solver.Infeasible,
	"UNKNOWN":       solver.Unknown,
}

// readCompetition reads the answer to any form of the 0/1 model.
func (e Encoding) readCompetition(ctx context.Context, p puzzle.Puzzle, o model.Options, text []byte) (Answer, error) {
	statuses, literals := competitionWords(text)
	if len(statuses) > 1 {
		return Answer{}, fmt.Errorf("it says both %.40q and %.40q", statuses[0], statuses[1])
	}
	status, known := competitionStatuses[cmp.Or(statuses...)]
	switch {
	case !known:
		return Answer{}, errors.New(`no line is "s SATISFIABLE", "s UNSATISFIABLE" or "s UNKNOWN"`)
	case status != solver.Solved:
		return Answer{Status: status}, nil
	case len(literals) == 0:
		return Answer{}, errors.New(`there are no "v" lines; have the solver print its assignment`)
	}
	m, err := e.build(ctx, p, o)
	if err != nil {
		return Answer{}, err
	}
	values, err := assignment(m.Names, literals)
	if err != nil {
		return Answer{}, err
	}
	return Answer{solver.Solved, m.Parts.Solution(values)}, nil
}

// competitionWords returns what the "s" lines say, without repeats, and the words of the "v" lines.
func competitionWords(text []byte) (statuses, literals []string) {
	for _, line := range competitionLine.FindAllStringSubmatch(string(decoded(text)), -1) {
		if line[1] == "v" {
			literals = append(literals, strings.Fields(line[2])...)
		} else {
			statuses = append(statuses, strings.TrimSpace(line[2]))
		}
	}
	return slices.Compact(statuses), literals
}

// EncodingOf returns the encoding whose 0/1 model is satisfied by the values in a solver's output. If both models are,
// or neither is, it returns the likely one.
func EncodingOf(ctx context.Context, p puzzle.Puzzle, o model.Options, output []byte, likely Encoding) Encoding {
	_, literals := competitionWords(output)
	for _, e := range []Encoding{likely, Plain, Strong} {
		if len(literals) > 0 && e.isSatisfied(ctx, p, o, literals) {
			return e
		}
	}
	return likely
}

func (e Encoding) isSatisfied(ctx context.Context, p puzzle.Puzzle, o model.Options, literals []string) bool {
	m, err := e.build(ctx, p, o)
	if err != nil {
		return false
	}
	values, err := assignment(m.Names, literals)
	return err == nil && !slices.ContainsFunc(m.Constraints, func(c zeroone.Constraint) bool {
		var sum int64
		for _, t := range c.Terms {
			if values[t.Variable] {
				sum += t.Coefficient
			}
		}
		return sum < c.Bound || c.Equal && sum > c.Bound
	})
}

// assignment reads literals such as 7, -7, x7, ~x7 or a variable's name. What they leave out is false.
func assignment(names, literals []string) ([]bool, error) {
	numbers := make(map[string]int, len(names))
	for v, name := range names {
		numbers[name] = v + 1
	}
	values := make([]bool, len(names))
	for _, literal := range literals {
		name := strings.TrimLeft(literal, "-~")
		number, named := numbers[name]
		if !named {
			var err error
			number, err = strconv.Atoi(strings.TrimPrefix(name, "x"))
			if err != nil {
				return nil, fmt.Errorf(`a "v" line has %.40q, which is no variable of this puzzle's model`, literal)
			}
		}
		// 0 ends a list in DIMACS, and the numbers after the model's own belong to the counters.
		if number >= 1 && number <= len(values) {
			values[number-1] = name == literal
		}
	}
	return values, nil
}
