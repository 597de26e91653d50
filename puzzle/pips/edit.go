package pips

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
)

// Edits lists each other target that a region could meet, each rule dropped, and each other
// number of pips, up to 6 or the highest in the box, for each half of a domino.
func (p *Puzzle) Edits() (edits []puzzle.Edit) {
	box := newTally(p)
	for i, r := range p.Regions {
		if n := len(r.Cells); r.Op.HasTarget() && n < len(box.prefix) {
			shift := [...]int{Sum: 0, Less: +1, Greater: -1}[r.Op]
			for target := box.least(n) + shift; target <= box.most(n)+shift; target++ {
				if tighter := shift*(target-r.Target) < 0; target != r.Target && !tighter {
					edits = append(edits, puzzle.Edit{Rule: i, To: target, Distance: max(target-r.Target, r.Target-target)})
				}
			}
		}
		edits = append(edits, puzzle.Edit{Rule: i, Drop: true})
	}
	for i, d := range p.Dominoes {
		if slices.Contains(p.Dominoes[:i], d) || slices.Contains(p.Dominoes[:i], Domino{d[1], d[0]}) {
			continue
		}
		for half, old := range slices.Compact(d[:]) {
			for pip := range max(7, len(box.halves)) {
				if pip != old {
					edits = append(edits, puzzle.Edit{Rule: puzzle.NoRule, Part: 2*i + half, To: pip, Distance: max(pip-old, old-pip)})
				}
			}
		}
	}
	return edits
}

// Edit returns the puzzle with those edits made, and says each in words.
func (p *Puzzle) Edit(edits ...puzzle.Edit) (puzzle.Puzzle, []string) {
	q := &Puzzle{Cells: p.Cells, Regions: slices.Clone(p.Regions), Dominoes: slices.Clone(p.Dominoes)}
	words := make([]string, len(edits))
	for i := range q.Regions {
		q.Regions[i].Name = p.regionName(i)
	}
	for k, e := range edits {
		switch {
		case e.Rule == puzzle.NoRule:
			q.Dominoes[e.Part/2][e.Part%2] = e.To
			words[k] = fmt.Sprintf("change domino %v to %v", p.Dominoes[e.Part/2], q.Dominoes[e.Part/2])
		case e.Drop:
			q.Regions[e.Rule].Cells = nil
			words[k] = "drop " + p.regionName(e.Rule)
		default:
			q.Regions[e.Rule].Target = e.To
			words[k] = fmt.Sprintf("change the target of %s from %d to %d", p.regionName(e.Rule), p.Regions[e.Rule].Target, e.To)
		}
	}
	q.Regions = slices.DeleteFunc(q.Regions, func(r Region) bool { return r.Cells == nil })
	return q, words
}
