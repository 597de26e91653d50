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
	"opb":        runExported("opb-2016"),
	"dimacs":     runExported("cnf"),
	"minizinc":   runExported("minizinc"),
}

// maxAnswer bounds the bytes that are read of a program's answer.
const maxAnswer = 4 << 20

func runText(r *record.Record, job Job) {
	input, _ := programInput(job.Puzzle) // the job is possible
	output := &head{limit: maxAnswer}
	cmd := job.command()
	cmd.Stdin, cmd.Stdout = strings.NewReader(input), output
	runOnce(r, job, cmd, func(result *solver.Result) error {
		if len(bytes.TrimSpace(output.text)) == 0 {
			return errNoAnswer
		}
		claim, err := readClaim(job.Puzzle, output.text)
		return textCodes.judge(result, job.Puzzle, claim, err, cmd.ProcessState.ExitCode())
	})
}

// command returns the job's program, with any further arguments, which go to the end of a line for the shell. The
// parameters are never pasted into that line, so a shell does not take their values for commands.
func (j Job) command(arguments ...string) *exec.Cmd {
	words := j.Solver.Program.Command
	if len(arguments) > 0 && len(words) == 3 && words[0] == "sh" && words[1] == "-c" {
		words = []string{"sh", "-c", strings.TrimSpace(words[2]) + ` "$@"`, "sh"}
	}
	cmd := exec.Command(words[0], slices.Concat(words[1:], arguments)...)
	cmd.Env = append(os.Environ(), j.forKind().environ...)
	return cmd
}

// runOnce runs a command under the job's limits of time and memory, and fills in the record. If the command
// ends within them, read puts its answer into the result, or returns an error such as errNoAnswer.
func runOnce(r *record.Record, job Job, cmd *exec.Cmd, read func(*solver.Result) error) {
	options := job.options()
	stderr := &head{limit: 400}
	cmd.Stderr = stderr
	cmd.Env = append(cmd.Env,
		fmt.Sprint("PIPSCP_SEED=", options.Seed),
		fmt.Sprintf("PIPSCP_TIME_LIMIT=%f", options.TimeLimit.Seconds()))

	s := prepareSession(cmd)
	start := time.Now()
	err := s.start(cmd)
	if err != nil {
		r.Fail(err)
		return
	}
	release := s.limit(job.limitWithStartUp(), options.MemoryLimit)
	s.wait(cmd)
	result := solver.Result{Status: solver.Unknown, Elapsed: time.Since(start)}
	err = release()
	s.end()
	switch {
	case errors.Is(err, errTimedOut):
		result, err = record.OutOfTime(job.Limit(), result.Elapsed), nil
	case err == nil:
		err = read(&result)
	}
	if errors.Is(err, errNoAnswer) {
		err = fmt.Errorf("%w (%v): %s", err, cmd.ProcessState, stderr)
	}
	r.SetResult(result, err)
	if !s.partial {
		r.CPUSeconds = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime() + s.orphans).Seconds()
	}
}

// limitWithStartUp returns how long a program that is started for the job may run, or 0 for no limit. An engine's
// start-up does not count against its limit, so neither does a program's.
func (j Job) limitWithStartUp() time.Duration {
	if j.Limit() == 0 {
		return 0
	}
	return j.Limit() + j.Solver.StartUp
}
