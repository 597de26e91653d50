package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"pipscp/internal/study/audit"
	"pipscp/internal/study/worker"
)

// checkResults checks every solution and certificate that a result file names.
func (a *app) checkResults(cmd *cobra.Command, path string) error {
	summary, err := audit.Audit{
		Path: path, From: cmd.Flag("from").Value.String(), Jobs: worker.Cores(), Log: a.stderr,
		Fault: func(text string) error { return a.printf("%s\n", text) },
	}.Run(cmd.Context())
	if errors.Is(err, audit.ErrNoResults) {
		return fmt.Errorf("%s: %w\nuse \"pipscp check RESULTS\" for a result file of batch or compare, "+
			"or \"pipscp check FILE DIR\" for a puzzle and its certificate", path, err)
	}
	if err != nil {
		return err
	}
	if summary.Torn {
		a.say("%s: a half-written line was left out", path)
	}
	if summary.Faults() > 0 {
		a.raise(exitNo)
	}
	return a.printf("%s: %s\n", path, summary)
}
