package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/study/audit"
	"pipscp/internal/study/worker"
)

// checkResults checks every solution and certificate that a result file names.
func (a *app) checkResults(cmd *cobra.Command, path, root, from string) error {
	summary, err := audit.Audit{Path: path, Root: root, From: from, Jobs: worker.Cores(), Log: a.stderr}.Run(cmd.Context())
	if errors.Is(err, audit.ErrNoResults) {
		return fmt.Errorf("%s: %w\nuse \"pipscp check RESULTS\" for a result file of batch or compare, "+
			"or \"pipscp check FILE DIR\" for a puzzle and its certificate", path, err)
	}
	if err != nil {
		return err
	}
	if summary.Torn {
		a.say("%s: it has a half-written line, so a record is lost; remove that line, and run the study again", path)
	}
	if summary.Counts[audit.Missing] > 0 && root == "" {
		defer a.say("if the records' paths start in another folder, name it with --root DIR")
	}
	if summary.Torn || len(summary.Faults) > 0 {
		a.raise(exitNo)
	}
	lines := summary.Faults
	if len(summary.Looked) > 0 {
		lines = append(lines, path+": looked in "+strings.Join(summary.Looked, " and "))
	}
	lines = append(lines, path+": "+summary.String())
	return a.printf("%s\n", strings.Join(lines, "\n"))
}
