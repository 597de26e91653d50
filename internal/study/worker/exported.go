package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/task/export"
	"pipscp/solver"
)

// exportStat is the key of a record's stats for the time that writing the model took.
const exportStat = "export_seconds"

// exitCodes has, for what a general solver may claim, the codes with which it may end. The competitions
// have 10 for satisfiable, 20 for unsatisfiable and 30 for a search that was also exhausted.
var exitCodes = map[solver.Status][]int{
	solver.Solved:     {0, 10, 30},
	solver.Infeasible: {0, 20},
}

func init() {
	protocols["opb"] = runExported("opb-numbered", noFlags)
	protocols["dimacs"] = runExported("cnf", noFlags)
	protocols["minizinc"] = runExported("minizinc", miniZincFlags)
}

// getsModel reports whether the job's program is given a model, and not the puzzle's text.
func (j Job) getsModel() bool {
	program := j.Solver.Program
	return program.Command != nil && program.Protocol != config.Text && program.Protocol != config.Lines
}

func noFlags(Job) []string { return nil }

// miniZincFlags passes on the time limit. It ends MiniZinc's solver where the guard cannot reach that.
func miniZincFlags(job Job) []string {
	if job.Limit() == 0 {
		return nil
	}
	return []string{"--time-limit", fmt.Sprint(job.Limit().Milliseconds() + 1)}
}

// runExported returns the protocol that gives a program some flags, and the puzzle as a model in that format.
func runExported(name string, flags func(Job) []string) func(*record.Record, Job) {
	form := export.Named(name)
	return func(r *record.Record, job Job) {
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
		r.Stats[exportStat] = spent.Seconds()
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			reason := record.TimedOut(job.Limit()) + " in writing the model"
			r.SetResult(solver.Result{Status: solver.Unknown, Reason: reason, Elapsed: spent}, nil)
		case err != nil:
			r.Fail(err)
		default:
			output := &head{limit: export.MaxOutput}
			cmd := commandFor(job, append(flags(job), path))
			cmd.Stdout = output
			runOnce(r, job, cmd, func(result *solver.Result) error {
				return judgeExported(result, form, job, output.text, cmd.ProcessState.ExitCode())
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

// commandFor adds arguments to the job's program. For a line of the shell, they go to the end of that line.
func commandFor(job Job, arguments []string) *exec.Cmd {
	words := job.Solver.Program.Command
	if len(words) == 3 && words[0] == "sh" && words[1] == "-c" {
		line := strings.TrimSpace(words[2]) + ` "$@"`
		return exec.Command("sh", append([]string{"-c", line, "sh"}, arguments...)...)
	}
	return job.command(arguments...)
}

// judgeExported takes a valid solution whatever the exit code, but no other claim from a program that failed.
func judgeExported(result *solver.Result, form export.Format, job Job, output []byte, code int) error {
	answer, err := form.Read(context.Background(), job.Puzzle, job.options().ModelOptions(), output)
	if err != nil {
		return fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	orderly := slices.Contains(exitCodes[answer.Status], code)
	switch answer.Status {
	case solver.Solved:
		err := job.Puzzle.Verify(answer.Solution)
		if err == nil {
			result.Status, result.Solution = solver.Solved, answer.Solution
			return nil
		}
		if orderly {
			return fmt.Errorf("%w: %.300s", solver.ErrWrongSolution, strings.ReplaceAll(err.Error(), "\n", "; "))
		}
	case solver.Infeasible:
		if orderly {
			result.Status, result.Reason = solver.Infeasible, "the program says so"
			return nil
		}
	default:
		result.Reason = "the program gave up"
		return nil
	}
	return fmt.Errorf("%w: its exit code does not go with the status %s", errNoAnswer, answer.Status)
}
