package cli

import (
	"github.com/spf13/cobra"

	"pipscp/internal/study/report"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RESULTS... -o FILE",
		Short: "Make tables, plots and a page from result files",
		Long: `Make the report of "pipscp compare" from any result files, shards included. FILE is a page
that works offline, and the tables and plots go into a folder beside it. If FILE ends in
.md, .csv or .tex, it gets only the tables.`,
		Example: `  pipscp report shard-*/results.jsonl -o report.html
  pipscp report study/results.jsonl -o pips.html --where kind=pips --label CP-SAT --label Search`,
		Args: arguments(1, 0),
	}
	output := outputFlag(cmd, "the `FILE` for the report")
	order := cmd.Flags().StringArray("solver", nil,
		"put the solver `NAME` first, for the others to be measured against; may be repeated")
	options := a.addReportFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		options.Order = *order
		r, err := report.Load(paths, *options)
		if err != nil {
			return err
		}
		return a.publish(r, *output)
	}
	return cmd
}

// addReportFlags adds the flags that say what the report of "compare" or "report" is about.
func (a *app) addReportFlags(cmd *cobra.Command) *report.Options {
	options, flags := &report.Options{}, cmd.Flags()
	flags.StringVar(&options.Measure, "measure", "wall",
		"compare by `MEASURE`: wall (without start-up), cpu, or a key of the stats, such as conflicts")
	complete(cmd, "measure", []string{"wall", "cpu", "conflicts", "deterministic_time", "effort", "nodes"})
	flags.StringArrayVar(&options.By, "by", nil,
		"add a table and a plot against this `PARAMETER` of generated puzzles; may be given twice")
	flags.StringArrayVar(&options.Where, "where", nil,
		"report only on records with `KEY=VALUE`, where KEY is kind, set, solver or a parameter; may be repeated")
	flags.StringArrayVar(&options.Labels, "label", nil,
		"show a solver as `TEXT`; the nth label names the nth solver that --where leaves")
	flags.StringArrayVar(&options.Known, "known", nil,
		"check answers against those in the file `RESULTS`; may be repeated")
	a.addColumnsFlag(cmd)
	return options
}

func (a *app) publish(r *report.Report, path string) error {
	r.Columns = a.columns
	folder, err := r.Save(path)
	if err == nil {
		err = a.print(string(r.Text()))
	}
	if err == nil && folder != "" {
		a.say("wrote %s, and the tables and plots in %s", path, folder)
	}
	return err
}
