package worker

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"pipscp/internal/record"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func programInput(p puzzle.Puzzle) (string, error) { return format.Text(p, format.Usual(p.Kind())) }

// runProgram has someone else's program solve a job, and fills in the record.
func runProgram(r *record.Record, job Job) {
	options, words := job.options(), job.Solver.Program.Command
	input, _ := programInput(job.Puzzle) // the job is possible
	stdout, stderr := &head{limit: 4 << 20}, &head{limit: 400}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), stdout, stderr
	cmd.Env = append(os.Environ(), fmt.Sprint("PIPSCP_SEED=", options.Seed), fmt.Sprintf("PIPSCP_TIME_LIMIT=%f", options.TimeLimit.Seconds()))
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, 20*time.Millisecond

	guard() // which must not start on the program's time
	start := time.Now()
	if err := runGroup(cmd, options.TimeLimit); err != nil {
		r.Fail(err)
		return
	}
	result := solver.Result{Status: solver.Unknown, Elapsed: time.Since(start)}
	var err error
	if options.TimeLimit > 0 && result.Elapsed >= options.TimeLimit {
		result.Reason = record.TimedOut(options.TimeLimit)
	} else {
		err = judge(&result, job.Puzzle, stdout.text, cmd.ProcessState.Success())
	}
	if errors.Is(err, errNoAnswer) {
		err = fmt.Errorf("%w (%v): %s", err, cmd.ProcessState, stderr)
	}
	r.SetResult(result, err)
	r.CPUSeconds = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

var errNoAnswer = errors.New("the program gave no answer")

// judge takes a valid solution whatever the exit code: a program that is written for a referee
// may crash when its input ends.
func judge(result *solver.Result, p puzzle.Puzzle, output []byte, succeeded bool) error {
	switch strings.ToLower(string(bytes.TrimSpace(output))) {
	case "":
		return errNoAnswer
	case record.Infeasible:
		result.Status, result.Reason = solver.Infeasible, "the program says so"
		return nil
	case record.Unknown:
		result.Reason = "the program gave up"
		return nil
	}
	answers, err := format.ReadAnswers(bytes.NewReader(output), "its output")
	var solution puzzle.Solution
	if err == nil {
		solution, err = answers.For(format.Entry{Puzzle: p}, 1)
	}
	if err == nil {
		err = p.Verify(solution)
	}
	switch {
	case err == nil:
		result.Status, result.Solution = solver.Solved, solution
		return nil
	case !succeeded:
		return errNoAnswer
	}
	return fmt.Errorf("%w: %.300s", solver.ErrWrongSolution, strings.ReplaceAll(err.Error(), "\n", "; "))
}
