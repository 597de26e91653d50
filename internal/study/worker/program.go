package worker

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

func programInput(p puzzle.Puzzle) (string, error) { return format.Text(p, format.Usual(p.Kind())) }

// protocols has, for each of [config.Protocols], the function that has a program solve a job and fills in the record.
var protocols = map[string]func(*record.Record, Job){
	config.Text:  runText,
	config.Lines: runLines,
}

func runProgram(r *record.Record, job Job) {
	run, ok := protocols[job.Solver.Program.Protocol]
	if !ok {
		r.Fail(fmt.Errorf("there is no protocol %q", job.Solver.Program.Protocol))
		return
	}
	run(r, job)
}

// maxAnswer bounds the bytes that are read of a program's answer.
const maxAnswer = 4 << 20

func runText(r *record.Record, job Job) {
	input, _ := programInput(job.Puzzle) // the job is possible
	output := &head{limit: maxAnswer}
	cmd := job.command()
	cmd.Stdin, cmd.Stdout = strings.NewReader(input), output
	runOnce(r, job, cmd, func(result *solver.Result) error {
		return judge(result, job.Puzzle, output.text, cmd.ProcessState.Success())
	})
}

// command returns the job's program, with any further arguments.
func (j Job) command(arguments ...string) *exec.Cmd {
	words := slices.Concat(j.Solver.Program.Command, arguments)
	return exec.Command(words[0], words[1:]...)
}

// runOnce runs a command under the job's limits of time and memory, and fills in the record. If the command
// ends within them, read puts its answer into the result, or returns an error such as errNoAnswer.
func runOnce(r *record.Record, job Job, cmd *exec.Cmd, read func(*solver.Result) error) {
	options := job.options()
	stderr := &head{limit: 400}
	cmd.Stderr = stderr
	cmd.Env = append(os.Environ(),
		fmt.Sprint("PIPSCP_SEED=", options.Seed),
		fmt.Sprintf("PIPSCP_TIME_LIMIT=%f", options.TimeLimit.Seconds()))

	s := prepareSession(cmd)
	start := time.Now()
	err := s.start(cmd)
	if err != nil {
		r.Fail(err)
		return
	}
	release := s.limit(options.TimeLimit, options.MemoryLimit)
	_ = cmd.Wait() // the state says how it ended
	result := solver.Result{Status: solver.Unknown, Elapsed: time.Since(start)}
	err = release()
	s.end()
	switch {
	case errors.Is(err, errTimedOut):
		result.Reason, err = record.TimedOut(options.TimeLimit), nil
	case err == nil:
		err = read(&result)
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
