package main

import (
	"github.com/spf13/cobra"

	"pipscp/internal/report"
)

func (a *app) report() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RESULTS... -o FILE",
		Short: "Make tables, plots and a page from result files",
		Long: `Make the report of "pipscp compare" from any result files, shards included. FILE is a page
that works offline, and the tables and plots go into a folder beside it. If FILE ends in
.md, .csv or .tex, it gets only the tables.`,
		Example: "  pipscp report shard-*/results.jsonl -o report.html",
		Args:    arguments(1, 0),
	}
	output := outputFlag(cmd, "the `FILE` for the report")
	order := cmd.Flags().StringArray("solver", nil, "put the solver `NAME` first, for the others to be measured against; may be repeated")
	a.addColumnsFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		r, err := report.Load(paths, *order)
		if err != nil {
			return err
		}
		return a.publish(r, *output)
	}
	return cmd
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
