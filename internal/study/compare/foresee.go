package compare

import (
	"cmp"
	"fmt"

	"pipscp/internal/store/config"
	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
	"pipscp/internal/study/batch"
	"pipscp/internal/study/report"
	"pipscp/internal/study/worker"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// Foresee finds, before a batch runs, a measure or parameter that its records cannot have. It errs to one side:
// all that the report could accept passes, so the report may still refuse what passed here.
func Foresee(b batch.Batch, contenders []Contender, options report.Options) (notice string, err error) {
	by := options.By
	o := outlook{measures: map[string]bool{"wall": true, "net": true, "cpu": true}, parameters: map[string]bool{}}
	for _, c := range contenders {
		o.addSolver(c)
		b.Solvers = append(b.Solvers, worker.NewSolver(worker.Spec{Name: c.Name, Program: c.program}, c.Settings))
	}
	if by != nil {
		o.parameters = origin.ParameterNames(b.Input.Paths())
	}
	measure := cmp.Or(options.Measure, "wall")
	if notice, err = o.check(measure, by); notice == "" && err == nil {
		return "", nil
	}
	if record.HoldsResults(b.Output) { // the report takes earlier records in, whoever made them
		if _, err := record.ReadFile(b.Output, o.addRecord); err != nil {
			return "", err
		}
		notice, err = o.check(measure, by)
	}
	if err != nil && b.Shard.String() != "" && !b.SurelyHasJob() { // an empty share has no report that could fail
		return err.Error(), nil
	}
	return notice, err
}

// An outlook is all that the records of a comparison may come to have.
type outlook struct {
	measures, parameters map[string]bool
	anyMeasure           bool // a program reports stats of its own
}

func (o *outlook) addSolver(c Contender) {
	switch {
	case c.program.Command == nil:
		for _, kind := range format.Kinds() {
			engine, _ := c.Settings.Get(kind, "engine")
			for _, stat := range record.StatsOf(solver.Engine(fmt.Sprint(engine))) {
				o.measures[stat] = true
			}
		}
	case c.program.Protocol == config.Lines:
		o.anyMeasure = true
	case c.program.Protocol != config.Text:
		o.measures["export_seconds"] = true
	}
}

func (o *outlook) addRecord(r *record.Record) {
	for stat := range r.Stats {
		if _, isNumber := record.Measure(stat).Of(r); isNumber {
			o.measures[stat] = true
		}
	}
	for name := range r.Parameters {
		o.parameters[name] = true
	}
}

func (o *outlook) check(measure string, by []string) (notice string, err error) {
	// Any run can be suspended, which is no measure to suggest.
	if !o.measures[measure] && !o.anyMeasure && measure != "suspended" {
		return "", fmt.Errorf("--measure %s: these solvers cannot be compared by that; %s",
			measure, report.Advice(measure, o.measures))
	}
	return "", report.CheckSweep(by, o.parameters)
}
