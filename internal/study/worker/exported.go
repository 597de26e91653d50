package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"pipscp/internal/store/record"
	"pipscp/internal/task/export"
	"pipscp/solver"
)

// runExported returns the protocol that gives a program the puzzle as a model in that format.
func runExported(name string) func(*record.Record, Job) {
	return func(r *record.Record, job Job) {
		form := export.Named(name, export.Encoding(job.Solver.Program.Encoding))
		folder, err := tempFolder()
		if err != nil {
			r.Fail(err)
			return
		}
		defer os.RemoveAll(folder)

		path := filepath.Join(folder, "model"+form.Extension)
		start := time.Now()
		err = writeModel(path, form, job)
		spent := time.Since(start)
		r.Stats["export_seconds"] = spent.Seconds()
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			result := record.OutOfTime(job.Limit(), spent)
			result.Reason += " in writing the model"
			r.SetResult(result, nil)
		case err != nil:
			r.Fail(err)
		default:
			output := &head{limit: export.MaxOutput}
			cmd := job.command(path)
			if name == "minizinc" && job.Limit() > 0 { // this ends MiniZinc's solver where the guard cannot reach it
				cmd = job.command("--time-limit", fmt.Sprint(job.limitWithStartUp().Milliseconds()+1), path)
			}
			cmd.Stdout = output
			runOnce(r, job, cmd, func(result *solver.Result) error {
				addStats(r.Stats, output.text)
				claim, err := form.Read(context.Background(), job.Puzzle, job.options().ModelOptions(), output.text)
				if err != nil {
					return fmt.Errorf("%w: %w", errNoAnswer, err)
				}
				return competitionCodes.judge(result, job.Puzzle, claim, nil, cmd.ProcessState.ExitCode())
			})
		}
	}
}

// writeModel writes the model to a file. It has a time limit of its own, which is as long as the program's.
func writeModel(path string, form export.Format, job Job) error {
	ctx := context.Background()
	if job.Limit() > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Limit())
		defer cancel()
	}
	text, err := form.Write(ctx, job.Puzzle, job.options().ModelOptions())
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

// statLine matches a figure in a comment, as SAT and pseudo-Boolean solvers print it, or as MiniZinc does.
var statLine = regexp.MustCompile(
	`(?m)^(?:c|%%%mzn-stat:) +([A-Za-z]\w{0,39}) *[:=] *(\d{1,18}(?:\.\d{1,18})?)(?:\s|$)`)

// addStats takes the last figure of each name from a solver's output. A program cannot set the stats that pipscp itself
// gives.
func addStats(stats map[string]any, output []byte) {
	const most = 200
	for _, match := range statLine.FindAllSubmatch(output, -1) {
		name := strings.ToLower(string(match[1]))
		if name != "export_seconds" && name != "suspended" && (len(stats) < most || stats[name] != nil) {
			stats[name], _ = strconv.ParseFloat(string(match[2]), 64) // the pattern has checked it
		}
	}
}
