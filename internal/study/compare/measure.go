package compare

import (
	"fmt"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/report"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// CheckMeasure refuses, before any run, a measure that no record of the contenders can have.
func CheckMeasure(measure string, contenders []Contender) error {
	measures := map[string]bool{"wall": true, "net": true, "cpu": true}
	for _, c := range contenders {
		switch program := c.Settings.Program(); {
		case program.Command == nil:
			for _, kind := range format.Kinds() {
				engine, _ := c.Settings.Get(kind, "engine")
				for _, stat := range record.StatsOf(solver.Engine(fmt.Sprint(engine))) {
					measures[stat] = true
				}
			}
		case program.Protocol != config.Text:
			return nil // it reports stats of its own
		}
	}
	if measures[measure] {
		return nil
	}
	advice := report.Advice(measure, measures)
	return fmt.Errorf("--measure %s: these solvers cannot be compared by that; %s", measure, advice)
}
