package export

import (
	"bytes"
	"context"
	_ "embed" // for the models
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
	"pipscp/solver"
)

var (
	//go:embed pips.mzn
	pipsModel string
	//go:embed magnets.mzn
	magnetsModel string
)

// writeMiniZinc writes the plain model as the puzzle's data and then the model of its kind. That text grows only
// as the puzzle does, so it is far from any limit of memory.
func (e Encoding) writeMiniZinc(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error) {
	if e == Strong {
		return writeStrongMiniZinc(ctx, p, options)
	}
	text := &bytes.Buffer{}
	fmt.Fprintf(text, "%% %s puzzle %s\n\n", p.Kind(), p.ID())
	switch p := p.(type) {
	case *pips.Puzzle:
		writePipsData(text, p)
		writePipsRules(text, p)
		text.WriteString("\n" + pipsModel)
	case *magnets.Puzzle:
		writeMagnetsData(text, p)
		text.WriteString("\n" + magnetsModel)
	default:
		return nil, fmt.Errorf("no MiniZinc model for a puzzle of %s", p.Kind())
	}
	return text.Bytes(), ctx.Err()
}

// commas returns the items with commas between them.
func commas[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, ", ")
}

func writeArray(text *bytes.Buffer, name string, values []int) {
	fmt.Fprintf(text, "array[1..%d] of int: %s = [%s];\n", len(values), name, commas(values))
}

func writePipsData(text *bytes.Buffer, p *pips.Puzzle) {
	var x, y, low, high, stock []int
	for _, c := range p.Cells {
		x = append(x, c.X)
		y = append(y, c.Y)
	}
	neighbours := make([][]int, len(p.Cells))
	for _, slot := range p.Slots() {
		neighbours[slot[0]] = append(neighbours[slot[0]], slot[1]+1)
		neighbours[slot[1]] = append(neighbours[slot[1]], slot[0]+1)
	}
	var sets []string
	for _, cells := range neighbours {
		sets = append(sets, "{"+commas(cells)+"}")
	}
	text.WriteString("% The cells in reading order: column and row from 0, and the cells beside each.\n")
	writeArray(text, "x", x)
	writeArray(text, "y", y)
	fmt.Fprintf(text, "array[1..%d] of set of int: neighbours = [%s];\n", len(sets), commas(sets))

	for _, kind := range p.Box() {
		low = append(low, kind.Domino[0])
		high = append(high, kind.Domino[1])
		stock = append(stock, kind.Count)
	}
	text.WriteString("\n% The kinds of domino: their halves, and how many the box holds.\n")
	writeArray(text, "low", low)
	writeArray(text, "high", high)
	writeArray(text, "stock", stock)
}

var relations = map[pips.Op]string{pips.Sum: "=", pips.Less: "<", pips.Greater: ">"}

func writePipsRules(text *bytes.Buffer, p *pips.Puzzle) {
	text.WriteString("\n% The regions.\n")
	beyond := p.Total() + 1
	for _, region := range p.Regions {
		var cells []int
		for _, cell := range region.Cells {
			cells = append(cells, cell+1)
		}
		shown := "(c in {" + commas(cells) + "})(pip[c])"
		var rule string
		switch region.Op {
		case pips.Equal:
			rule = "all_equal" + shown
		case pips.Different:
			rule = "all_different" + shown
		default:
			// Many solvers have 32-bit integers, and all targets out of reach on one side mean the same.
			rule = fmt.Sprintf("sum%s %s %d", shown, relations[region.Op], min(max(region.Target, -1), beyond))
		}
		fmt.Fprintf(text, "constraint %s; %% %s\n", rule, strings.Trim(strconv.QuoteToASCII(region.Name), `"`))
	}
}

var charges = map[rune]int{magnets.Plus: 1, magnets.Minus: -1, magnets.Blank: 0}

func writeMagnetsData(text *bytes.Buffer, p *magnets.Puzzle) {
	text.WriteString("% Each cell is the left, right, top or bottom end of a slot, or single.\n")
	text.WriteString("enum End = {L, R, T, B, Single};\n")
	fmt.Fprintf(text, "array[1..%d, 1..%d] of End: layout = [|\n", p.Height, p.Width)
	var rows []string
	for _, row := range p.Rows(p.Layout) {
		rows = append(rows, "  "+strings.ReplaceAll(commas(strings.Split(row, "")), "*", "Single"))
	}
	text.WriteString(strings.Join(rows, " |\n") + " |];\n\n")

	writeClues := func(name string, clues []int) {
		small := make([]int, len(clues))
		for i, clue := range clues {
			small[i] = min(clue, magnets.MaxSide+1) // as far out of reach, and fit for 32 bits
		}
		writeArray(text, name, small)
	}
	writeClues("row_plus", p.RowPlus)
	writeClues("row_minus", p.RowMinus)
	writeClues("column_plus", p.ColumnPlus)
	writeClues("column_minus", p.ColumnMinus)
	for i, pole := range p.Given {
		if pole != magnets.Open {
			fmt.Fprintf(text, "constraint charge[%d, %d] = %d; %% given\n", p.Cell(i).Y+1, p.Cell(i).X+1, charges[pole])
		}
	}
}

var (
	// miniZincSolution matches what the models print, and MiniZinc's line under it. The plain ones print a
	// record's solution, and the strong one its values.
	miniZincSolution = regexp.MustCompile(`(?m)^(values )?(\[.*\])\s*\n(?:%.*\n)*-{10}\s*$`)
	miniZincStatus   = regexp.MustCompile(`(?m)^=====([A-Za-z]+)=====\s*$`)
)

func readMiniZinc(ctx context.Context, p puzzle.Puzzle, options model.Options, output []byte) (Answer, error) {
	output = decoded(output)
	found := miniZincSolution.FindSubmatch(output)
	if found == nil {
		switch string(bytes.TrimSpace(miniZincStatus.Find(output))) {
		case "=====UNSATISFIABLE=====":
			return Answer{Status: solver.Infeasible}, nil
		case "=====UNKNOWN=====":
			return Answer{Status: solver.Unknown}, nil
		}
		return Answer{}, errors.New("MiniZinc printed no solution, UNSATISFIABLE or UNKNOWN")
	}
	if len(found[1]) > 0 {
		return readStrongValues(ctx, p, options, found[2])
	}
	answers, err := format.ReadAnswers(bytes.NewReader(found[2]), "MiniZinc's solution")
	if err != nil {
		return Answer{}, err
	}
	solution, err := answers.For(format.Entry{Puzzle: p}, 1)
	return Answer{solver.Solved, solution}, err
}
