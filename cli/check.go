package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/study/audit"
	"pipscp/internal/study/worker"
	"pipscp/internal/task/certify"
	"pipscp/proof/check"
)

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check {FILE DIR | RESULTS}",
		Short: "Replay a certificate, or all the evidence of a result file",
		Long: `Build the puzzle's 0/1 model anew, hold DIR/model.opb against it, and replay DIR/proof.pbp
with exact arithmetic. A certificate that proves nothing is rejected, with exit 1.

With --solutions N, accept only a certificate of exactly N placements, and verify each in
DIR/solutions.list. Without the flag, exit 0 always means that there is no solution.

With one argument, a result file of batch or compare, hold each record against its puzzle
file, verify each solution and replay each certificate. Exit 1 if a record fails or is
contradicted, a file is missing, a puzzle has changed or a line is half written.`,
		Example: `  pipscp check draft.txt certificate/
  pipscp check draft.txt unique/ --solutions 1
  pipscp check study/results.jsonl
  pipscp check moved.jsonl --root release/`,
		Args: arguments(1, 2),
	}
	from := fromFlag(cmd)
	solutions := solutionsFlag(cmd)
	root := cmd.Flags().String("root", "", "the `DIR` where the records' paths start, if the files were moved apart")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			if cmd.Flags().Changed("solutions") {
				return errors.New("--solutions needs a puzzle and its certificate: pipscp check FILE DIR --solutions N")
			}
			return a.checkResults(cmd, args[0], *root, *from)
		}
		if cmd.Flags().Changed("root") {
			return errors.New("--root needs a result file: pipscp check RESULTS --root DIR")
		}
		n, err := solutions()
		if err != nil {
			return err
		}
		entry, err := a.readOne(args[0], *from)
		if err == nil {
			_, err = os.Stat(args[1])
		}
		if err == nil {
			err = certify.CheckCount(cmd.Context(), entry.Puzzle, args[1], n)
		}
		if rejection, ok := errors.AsType[*check.Rejection](err); ok {
			a.raise(exitNo)
			rejection.File = filepath.Join(args[1], rejection.File)
			a.say("%v", rejection)
			return a.printf("%s: rejected\n", entry.Name)
		}
		if err != nil {
			return err
		}
		return a.printf("%s: verified to have %s\n", entry.Name, countInWords(n))
	}
	return cmd
}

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
