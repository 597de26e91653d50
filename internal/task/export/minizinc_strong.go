package export

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"pipscp/internal/encode/linear"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

const strongSearch = `
% -D random_values=true suits restarts. It is not the default, since Chuffed stops at it.
opt bool: random_values;
solve :: int_search([x[i] | i in choices], dom_w_deg,
  if occurs(random_values) /\ deopt(random_values) then indomain_random else indomain_max endif) satisfy;

output ["values ", show(x), "\n"];
`

func writeStrongMiniZinc(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
	m, err := buildStrong(ctx, p, options)
	if err != nil {
		return nil, err
	}
	text := &bytes.Buffer{}
	fmt.Fprintf(text, "%% %s puzzle %s in the strong encoding\n", p.Kind(), p.ID())
	for _, line := range m.Legend {
		fmt.Fprintf(text, "%% %s\n", line)
	}
	names := make([]string, len(m.Variables))
	for v, variable := range m.Variables {
		names[v] = variable.Name()
		fmt.Fprintf(text, "var 0..%d: %s;\n", variable.Most, names[v])
	}
	for _, row := range m.Rows {
		writeLinear(text, m, row, names)
	}
	var choices []int
	for _, v := range m.Choices {
		choices = append(choices, int(v)+1)
	}
	fmt.Fprintf(text, "array[int] of var int: x = [%s];\n", commas(names))
	writeArray(text, "choices", choices)
	text.WriteString(strongSearch)
	return text.Bytes(), ctx.Err()
}

func writeLinear(text *bytes.Buffer, m *linear.Model, row linear.Row, names []string) {
	var terms []string
	beyond := int64(1)
	for _, t := range row.Terms {
		terms = append(terms, fmt.Sprintf("%d*%s", t.Coefficient, names[t.Variable]))
		beyond += max(t.Coefficient, -t.Coefficient) * int64(m.Variables[t.Variable].Most)
	}
	relation := ">="
	if row.Equal {
		relation = "="
	}
	// Many solvers have 32-bit integers, and all bounds out of reach on one side mean the same.
	fmt.Fprintf(text, "constraint sum([%s]) %s %d;\n", commas(terms), relation, min(max(row.Bound, -beyond), beyond))
}

var errForeignValues = errors.New("MiniZinc's values are not those of this puzzle's model")

func readStrongValues(ctx context.Context, p puzzle.Puzzle, options model.Options, list []byte) (Answer, error) {
	m, err := buildStrong(ctx, p, options)
	if err != nil {
		return Answer{}, err
	}
	var values []int
	if json.Unmarshal(list, &values) != nil || len(values) != len(m.Variables) {
		return Answer{}, errForeignValues
	}
	for v, value := range values {
		if value < 0 || value > m.Variables[v].Most {
			return Answer{}, errForeignValues
		}
	}
	for solution := range m.Parts.Solutions(func(v linear.Var) int { return values[v] }) {
		return Answer{solver.Solved, solution}, nil
	}
	return Answer{Status: solver.Solved}, nil // the values break the rows, and verifying will reject them
}
