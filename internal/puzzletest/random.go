package puzzletest

import (
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
	"pipscp/puzzle/pips"
)

// Puzzles yields n small puzzles of each kind, the same on every run. Every third Pips has few, large regions.
func Puzzles(seed uint64, n int) iter.Seq[puzzle.Puzzle] {
	return func(yield func(puzzle.Puzzle) bool) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for i := range n {
			draw := Pips
			if i%3 == 2 {
				draw = CoarsePips
			}
			if !yield(draw(rng, 5)) || !yield(Magnets(rng, 4)) {
				return
			}
		}
	}
}

// Pips returns a puzzle of up to that many dominoes. It is built round a solution and then often
// spoilt: it may have repeated dominoes, scattered regions, or a board that cannot be tiled.
func Pips(rng *rand.Rand, dominoes int) *pips.Puzzle {
	p, shown := &pips.Puzzle{}, map[puzzle.Cell]int{}
	top, side := []int{1, 2, 3, 6, 9}[rng.IntN(5)], 2+rng.IntN(2+dominoes/4)
	for want, tries := 1+rng.IntN(dominoes), 0; len(p.Dominoes) < want && tries < 20*dominoes; tries++ {
		d := pips.Domino{rng.IntN(top + 1), rng.IntN(top + 1)}
		cells := pips.Placement{At: puzzle.Cell{X: rng.IntN(side), Y: rng.IntN(side)}, Vertical: rng.IntN(2) == 0}.Cells()
		if rng.IntN(25) == 0 {
			cells[1].X++
		}
		if !slices.Contains(p.Cells, cells[0]) && !slices.Contains(p.Cells, cells[1]) {
			p.Cells, p.Dominoes = append(p.Cells, cells[:]...), append(p.Dominoes, d)
			shown[cells[0]], shown[cells[1]] = d[0], d[1]
		}
	}
	slices.SortFunc(p.Cells, puzzle.Cell.Compare)
	for rest := rng.Perm(len(p.Cells)); len(rest) > 0; {
		n := 1 + rng.IntN(min(4, len(rest)))
		cells, values := slices.Sorted(slices.Values(rest[:n])), make([]int, n)
		for k, i := range cells {
			values[k] = shown[p.Cells[i]]
		}
		rest = rest[n:]
		if rng.IntN(6) > 0 {
			p.Regions = append(p.Regions, pips.Region{Rule: randomRule(rng, values), Cells: cells})
		}
	}
	switch rng.IntN(30) {
	case 0:
		p.Dominoes = append(p.Dominoes, pips.Domino{1, 1})
	case 1, 2, 3:
		p.Dominoes[0][0]++
	}
	return p
}

// CoarsePips returns a rectangle of up to that many dominoes, cut into two or three regions with any kinds
// of rule. Several dominoes then cross one border, which is where a bound on a border can be wrong.
func CoarsePips(rng *rand.Rand, dominoes int) *pips.Puzzle {
	height := 2 + rng.IntN(dominoes-1)
	p := &pips.Puzzle{Regions: make([]pips.Region, 2+rng.IntN(2))}
	for cell := range 2 * height {
		p.Cells = append(p.Cells, puzzle.Cell{X: cell % 2, Y: cell / 2})
		region := cell % 2
		if rng.IntN(4) == 0 {
			region = rng.IntN(len(p.Regions))
		}
		p.Regions[region].Cells = append(p.Regions[region].Cells, cell)
	}
	p.Regions = slices.DeleteFunc(p.Regions, func(r pips.Region) bool { return r.Cells == nil })
	shown := make([]int, len(p.Cells))
	top := 1 + rng.IntN(9)
	for i := range p.Regions {
		r := &p.Regions[i]
		values := make([]int, len(r.Cells))
		equal := rng.IntN(3) == 0
		for k, cell := range r.Cells {
			values[k] = rng.IntN(top + 1)
			if equal {
				values[k] = values[0]
			}
			shown[cell] = values[k]
		}
		r.Rule = randomRule(rng, values)
		if equal {
			r.Rule = pips.Rule{Op: pips.Equal}
		}
	}
	for pair := range slices.Chunk(shown, 2) {
		p.Dominoes = append(p.Dominoes, pips.Domino(pair))
	}
	if rng.IntN(5) == 0 {
		p.Dominoes[0][0]++
	}
	return p
}

func randomRule(rng *rand.Rand, values []int) pips.Rule {
	sum, slip := 0, rng.IntN(8) == 0
	for _, v := range values {
		sum += v
	}
	if slip {
		sum += rng.IntN(5) - 2
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(values))))
	switch op := pips.Op(rng.IntN(5)); {
	case op == pips.Less:
		return pips.Rule{Op: op, Target: sum + 1 + rng.IntN(2)}
	case op == pips.Greater:
		return pips.Rule{Op: op, Target: sum - 1 - rng.IntN(2)}
	case op == pips.Equal && (slip || distinct == 1), op == pips.Different && (slip || distinct == len(values)):
		return pips.Rule{Op: op}
	}
	return pips.Rule{Op: pips.Sum, Target: sum}
}

// Magnets returns a puzzle of up to side by side cells. It is built round a solution and then
// often spoilt; it may have single cells and given cells.
func Magnets(rng *rand.Rand, side int) *magnets.Puzzle {
	w, h := 1+rng.IntN(side), 1+rng.IntN(side)
	layout, grid := slices.Repeat([]byte{'*'}, w*h), slices.Repeat([]byte{'x'}, w*h)
	touches := func(i int, pole byte) bool {
		return i%w > 0 && grid[i-1] == pole || (i+1)%w > 0 && grid[i+1] == pole ||
			i >= w && grid[i-w] == pole || i+w < w*h && grid[i+w] == pole
	}
	for i := range layout {
		j, ends := i+1, "LR"
		if j%w == 0 || layout[j] != '*' || rng.IntN(2) == 0 && i+w < w*h {
			j, ends = i+w, "TB"
		}
		if layout[i] != '*' || j >= w*h || rng.IntN(20) == 0 {
			continue
		}
		layout[i], layout[j] = ends[0], ends[1]
		if poles := []string{"+-", "-+", "xx"}[rng.IntN(3)]; !touches(i, poles[0]) && !touches(j, poles[1]) {
			grid[i], grid[j] = poles[0], poles[1]
		}
	}
	p := &magnets.Puzzle{
		Width: w, Height: h, Layout: string(layout),
		ColumnPlus: make([]int, w), ColumnMinus: make([]int, w), RowPlus: make([]int, h), RowMinus: make([]int, h),
	}
	if rng.IntN(4) == 0 {
		p.Given = strings.Map(func(r rune) rune { return []rune{r, '.', '.', '.', '.'}[rng.IntN(5)] }, string(grid))
	}
	return p.WithClues(randomClues(rng, p.Clues(), grid))
}

func randomClues(rng *rand.Rand, all []magnets.Clue, grid []byte) (kept []magnets.Clue) {
	share := rng.Float64()
	for _, clue := range all {
		switch slip := rng.IntN(len(all)) == 0; {
		case clue.Given && slip:
			clue.Pole = "+-x"[rng.IntN(3)]
		case !clue.Given:
			clue.Count = clue.CountIn(string(grid))
			if slip {
				clue.Count = max(0, clue.Count+2*rng.IntN(2)-1)
			}
		}
		if clue.Given || rng.Float64() < share {
			kept = append(kept, clue)
		}
	}
	return kept
}
