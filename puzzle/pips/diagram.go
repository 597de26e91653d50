package pips

import (
	"strconv"

	"pipscp/puzzle"
)

// Rules lists the regions, in order.
func (p *Puzzle) Rules() []puzzle.Rule {
	rules := make([]puzzle.Rule, len(p.Regions))
	for i, r := range p.Regions {
		cells := p.cellsAt(r.Cells)
		label := [...]string{Sum: "=", Less: "<", Greater: ">", Equal: "=", Different: "≠"}[r.Op]
		if r.Op.HasTarget() {
			label += strconv.Itoa(r.Target)
		}
		rules[i] = puzzle.Rule{Name: p.regionName(i), Text: r.String(), Label: label, At: cells[0], Cells: cells}
	}
	return rules
}

// Diagram describes the board, with a shade for each region.
func (p *Puzzle) Diagram(solution puzzle.Solution) puzzle.Diagram {
	d := puzzle.Diagram{Faces: make([]puzzle.Face, len(p.Cells))}
	for i, c := range p.Cells {
		d.Faces[i].Cell = c
		d.Width, d.Height = max(d.Width, c.X+1), max(d.Height, c.Y+1)
	}
	for k, r := range p.Regions {
		for _, i := range r.Cells {
			d.Faces[i].Shade = k + 1
		}
	}
	placements, solved := solution.(Solution)
	for k, pl := range placements {
		for half, c := range pl.Cells() {
			i, _ := p.Index(c)
			d.Faces[i].Text = strconv.Itoa(pl.Domino[half])
			d.Faces[i].Piece = k + 1
		}
	}
	if !solved {
		for _, domino := range p.Dominoes {
			d.Spare = append(d.Spare, domino)
		}
	}
	return d
}
