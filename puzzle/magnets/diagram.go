package magnets

import (
	"strings"

	"pipscp/puzzle"
)

// Diagram describes the grid, with a shade for each pole.
func (p *Puzzle) Diagram(solution puzzle.Solution) puzzle.Diagram {
	shown := p.Given
	if rows, solved := solution.(Solution); solved {
		shown = strings.Join(rows, "")
	}
	d := puzzle.Diagram{Width: p.Width, Height: p.Height, Corners: []string{"+", "-"}, First: 1}
	for i := range len(p.Layout) {
		if p.Layout[i] == '*' {
			continue
		}
		face := puzzle.Face{Cell: p.Cell(i), Piece: min(i, p.Partner(i)) + 1}
		if shown != "" && shown[i] != Open {
			face.Text = shown[i : i+1]
			face.Shade = strings.IndexByte("x+-", shown[i])
		}
		d.Faces = append(d.Faces, face)
	}
	return d
}
