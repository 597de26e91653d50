package pips

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pipscp/internal/prose"
	"pipscp/puzzle"
)

// Tightenings lists an exact sum for each region with "less than" or "more than", and then a sum of its own for
// each cell that could show another pip. The Part is the cell, or the number of cells plus the region.
func (p *Puzzle) Tightenings(solution puzzle.Solution) []puzzle.Tightening {
	shown, _ := p.lay(solution.(Solution))
	own := func(i int) puzzle.Tightening { return puzzle.Tightening{Part: i, Value: shown[i], Cell: &p.Cells[i]} }
	var sums, free, splits, shatters []puzzle.Tightening
	ruled := make([]bool, len(p.Cells))
	for k, r := range p.Regions {
		if r.Op == Less || r.Op == Greater {
			sums = append(sums, puzzle.Tightening{Part: len(p.Cells) + k, Value: sumOf(r.Cells, shown)})
		}
		for _, i := range r.Cells {
			ruled[i] = true
			if !r.Op.HasTarget() {
				shatters = append(shatters, own(i))
			} else if len(r.Cells) > 1 {
				splits = append(splits, own(i))
			}
		}
	}
	for i := range p.Cells {
		if !ruled[i] {
			free = append(free, own(i))
		}
	}
	return slices.Concat(sums, free, splits, shatters)
}

// Tighten gives an exact sum to each piece of every region that the tightenings touch. The largest piece keeps
// the region's name and place, and the others follow the old regions.
func (p *Puzzle) Tighten(solution puzzle.Solution, tightenings ...puzzle.Tightening) (puzzle.Puzzle, []string) {
	shown, _ := p.lay(solution.(Solution))
	chosen := make([]bool, len(p.Cells)+len(p.Regions))
	for _, t := range tightenings {
		chosen[t.Part] = true
	}
	q := &Puzzle{Cells: p.Cells, Regions: slices.Clone(p.Regions), Dominoes: p.Dominoes}
	exact := func(cells []int) Region { return Region{Rule: Rule{Sum, sumOf(cells, shown)}, Cells: cells} }
	var words []string
	for k, old := range p.Regions {
		q.Regions[k].Name = p.regionName(k)
		pieces := [][]int{old.Cells}
		if slices.ContainsFunc(old.Cells, func(i int) bool { return chosen[i] }) {
			pieces = p.split(old, chosen, shown)
		} else if !chosen[len(p.Cells)+k] {
			continue
		}
		var parts []Region
		for _, cells := range pieces {
			parts = append(parts, exact(cells))
		}
		words = append(words, p.sayReplaced(k, parts))
		parts[0].Name = p.regionName(k)
		q.Regions[k] = parts[0]
		q.Regions = append(q.Regions, parts[1:]...)
		for _, i := range old.Cells {
			chosen[i] = false
		}
	}
	for i, cell := range p.Cells {
		if chosen[i] { // only free cells are left
			q.Regions = append(q.Regions, exact([]int{i}))
			words = append(words, fmt.Sprintf("make the free cell %v a region with the sum %d", cell, shown[i]))
		}
	}
	nameNew(q.Regions, len(p.Regions))
	return q, words
}

// split parts a region into connected pieces, the largest first, so that each chosen cell stands alone and the
// sums of the pieces imply the old rule. Sums imply "all equal" or "all different" only on single cells, unless
// every cell shows the lowest or the highest pip of the box.
func (p *Puzzle) split(r Region, chosen []bool, shown []int) (pieces [][]int) {
	if pip := shown[r.Cells[0]]; r.Op == Equal && (pip == slices.Min(shown) || pip == slices.Max(shown)) {
		return [][]int{r.Cells}
	}
	open := map[puzzle.Cell]int{}
	for _, i := range r.Cells {
		if chosen[i] || !r.Op.HasTarget() {
			pieces = append(pieces, []int{i})
		} else {
			open[p.Cells[i]] = i
		}
	}
	for _, i := range r.Cells {
		if piece := gather(p.Cells[i], open); piece != nil {
			pieces = append(pieces, slices.Sorted(slices.Values(piece)))
		}
	}
	slices.SortFunc(pieces, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })
	return pieces
}

// gather takes the cells that are connected to c out of those that are open.
func gather(c puzzle.Cell, open map[puzzle.Cell]int) []int {
	i, isOpen := open[c]
	if !isOpen {
		return nil
	}
	delete(open, c)
	piece := []int{i}
	for _, near := range c.Neighbours() {
		piece = append(piece, gather(near, open)...)
	}
	return piece
}

func sumOf(cells, shown []int) (sum int) {
	for _, i := range cells {
		sum += shown[i]
	}
	return sum
}

func (p *Puzzle) sayReplaced(k int, parts []Region) string {
	if len(parts) == 1 {
		return fmt.Sprintf("tighten %s at %v, where %v, to the exact sum %d",
			p.regionName(k), p.Cells[parts[0].Cells[0]], p.Regions[k].Rule, parts[0].Target)
	}
	var words []string
	for _, part := range parts {
		cells := strings.Trim(fmt.Sprint(p.cellsAt(part.Cells)), "[]")
		words = append(words, fmt.Sprintf("the sum %d on %s", part.Target, cells))
	}
	return fmt.Sprintf("split %s into %d regions, with %s", p.regionName(k), len(parts), prose.List(words, "and"))
}

// nameNew names the regions after the old ones in the same manner, by further numbers or by unused letters.
// A file that is written from them then keeps the old names.
func nameNew(regions []Region, old int) {
	noun, number, letters := "rule", 0, ""
	for _, r := range regions[:old] {
		var mark string
		noun, mark, _ = strings.Cut(r.Name, " ")
		if n, err := strconv.Atoi(mark); err == nil {
			number = max(number, n)
		} else {
			letters += mark
		}
	}
	letter := 'A'
	for k := old; k < len(regions); k++ {
		for !unicode.IsLetter(letter) || strings.ContainsRune(letters, letter) {
			letter++
		}
		number++
		regions[k].Name = fmt.Sprintf("%s %d", noun, number)
		if letters != "" {
			regions[k].Name = fmt.Sprintf("%s %c", noun, letter)
			letter++
		}
	}
}
