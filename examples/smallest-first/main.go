// Command smallest-first is the whole of pipscp with one idea added: a decision strategy for Pips.
package main

import (
	"pipscp/cli"
	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/model"
	"pipscp/puzzle/pips"
)

// smallestFirst branches on the cell with the fewest pips left to choose from, and tries its lowest.
func smallestFirst(m *model.Model) error {
	p, isPips := m.Puzzle().(*pips.Puzzle)
	if !isPips {
		return nil
	}
	var cells []cpsat.IntVar
	for _, cell := range p.Cells {
		value, err := m.Pips(cell)
		if err != nil {
			return err
		}
		cells = append(cells, value)
	}
	m.Builder().AddDecisionStrategy(cells,
		satpb.DecisionStrategyProto_CHOOSE_MIN_DOMAIN_SIZE, satpb.DecisionStrategyProto_SELECT_MIN_VALUE)
	return nil
}

func main() { cli.Main(map[string]func(*model.Model) error{"smallest-first": smallestFirst}) }
