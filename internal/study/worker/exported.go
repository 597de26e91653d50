package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/task/export"
	"pipscp/solver"
)

// getsModel reports whether the job's program is given a model, and not the puzzle's text.
func (j Job) getsModel() bool {
	program := j.Solver.Program
	return program.Command != nil && program.Protocol != config.Text && program.Protocol != config.Lines
}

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
			result := job.timedOut(spent)
			result.Reason += " in writing the model"
			r.SetResult(result, nil)
		case err != nil:
			r.Fail(err)
		default:
			output := &head{limit: export.MaxOutput}
			cmd := commandFor(job, path)
			cmd.Stdout = output
			runOnce(r, job, cmd, func(result *solver.Result) error {
				claim, err := form.Read(context.Background(), job.Puzzle, job.options().ModelOptions(), output.text)
				if err != nil {
					return fmt.Errorf("%w: %w", errNoAnswer, err)
				}
				return competitionCodes.judge(result, job.Puzzle, claim, nil, cmd.ProcessState.ExitCode())
			})
		}
	}
}

// writeModel has a time limit of its own, as long as the program's.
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

// commandFor adds the model's path to the job's program. For a line of the shell, it goes to the end of that line.
func commandFor(job Job, path string) *exec.Cmd {
	arguments := []string{path}
	if job.Solver.Program.Protocol == "minizinc" && job.Limit() > 0 {
		// This ends MiniZinc's solver where the guard cannot reach that.
		arguments = []string{"--time-limit", fmt.Sprint(job.limitWithStartUp().Milliseconds() + 1), path}
	}
	words := job.Solver.Program.Command
	if len(words) == 3 && words[0] == "sh" && words[1] == "-c" {
		line := strings.TrimSpace(words[2]) + ` "$@"`
		return exec.Command("sh", append([]string{"-c", line, "sh"}, arguments...)...)
	}
	return job.command(arguments...)
}
