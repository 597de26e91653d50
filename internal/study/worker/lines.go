package worker

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/digest"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A question is what a program of the protocol "lines" reads for each puzzle.
type question struct {
	Kind      string  `json:"kind"`
	Puzzle    string  `json:"puzzle"`
	Seed      int32   `json:"seed"`
	TimeLimit float64 `json:"time_limit"`
	WorkLimit float64 `json:"work_limit"`
}

// An answer is what the program prints in return.
type answer struct {
	Status   string          `json:"status"`
	Solution json.RawMessage `json:"solution"`
	Seconds  *float64        `json:"seconds"`
	Stats    map[string]any  `json:"stats"`
}

// A dialogue is a program that stays alive. Between two puzzles it is stopped, so that it can take
// neither time nor memory from the solver whose turn it is.
type dialogue struct {
	key       string // all seeds of a variant have the same key, and so share the program
	cmd       *exec.Cmd
	session   *session
	questions *os.File
	output    *os.File
	answers   *bufio.Reader
	stderr    tail
	exited    chan struct{}
}

// dialogues holds this worker's live programs. The one that has waited longest comes first.
var dialogues []*dialogue

// maxDialogues keeps the candidates of a tuning from filling the memory. It is enough for one race.
const maxDialogues = 16

// dialogueFor takes the job's program out of the dialogues, or starts it.
func dialogueFor(job Job) (*dialogue, error) {
	key := digest.Of(job.Solver.Program.Name, job.Solver.Program.Command, job.forKind().environ)
	if i := slices.IndexFunc(dialogues, func(d *dialogue) bool { return d.key == key }); i >= 0 {
		d := dialogues[i]
		dialogues = slices.Delete(dialogues, i, i+1)
		return d, nil
	}
	if len(dialogues) == maxDialogues {
		dialogues[0].end()
		dialogues = slices.Delete(dialogues, 0, 1)
	}
	return startDialogue(job, key)
}

// runLines has a program that stays alive solve a job. Any failure costs only this record, since the next job starts
// the program anew.
func runLines(r *record.Record, job Job) {
	d, err := dialogueFor(job)
	if err != nil {
		r.Fail(err)
		return
	}
	a, elapsed, err := d.ask(job, job.Puzzle, job.Limit())
	result := solver.Result{Status: solver.Unknown, Elapsed: elapsed}
	switch {
	case errors.Is(err, errTimedOut):
		result, err = record.OutOfTime(job.Limit(), elapsed), nil
	case err == nil:
		dialogues = append(dialogues, d)
		err = a.judge(&result, job.Puzzle)
		work, _ := a.Stats["deterministic_time"].(float64)
		if limit := job.options().WorkLimit; a.Status == record.Unknown && limit > 0 && work >= limit {
			result.Limit, result.Reason = solver.WorkLimit, fmt.Sprintf("the work limit of %v was reached", limit)
		}
		r.ReportedSeconds = a.Seconds
		if a.Stats != nil {
			r.Stats = a.Stats
		}
	}
	r.SetResult(result, err)
}

// StartUpLimit is the time that a program has for starting, or 0 for no limit.
func (j Job) StartUpLimit() time.Duration {
	if j.Limit() == 0 {
		return 0
	}
	return max(j.Limit(), 10*time.Second)
}

// startDialogue returns once the program has answered a trivial puzzle, which shows that its start-up is over.
func startDialogue(job Job, key string) (*dialogue, error) {
	input, questions, err1 := os.Pipe()
	output, answers, err2 := os.Pipe()
	d := &dialogue{
		key: key, cmd: job.command(), questions: questions, output: output,
		answers: bufio.NewReaderSize(output, maxAnswer), exited: make(chan struct{}),
	}
	d.cmd.Stdin, d.cmd.Stdout, d.cmd.Stderr = input, answers, &d.stderr
	err := errors.Join(err1, err2)
	if err == nil {
		d.session = prepareSession(d.cmd)
		err = d.session.start(d.cmd)
	}
	input.Close()
	answers.Close()
	if err != nil {
		questions.Close()
		output.Close()
		return nil, err
	}
	go d.wait()
	_, _, err = d.ask(job, Trivial(job.Puzzle.Kind()), job.StartUpLimit())
	switch {
	case errors.Is(err, errTimedOut):
		return nil, fmt.Errorf("the program did not answer a trivial puzzle within %v of its start; "+
			"it must flush its output after each line", job.StartUpLimit())
	case err != nil:
		return nil, fmt.Errorf("at start-up, on a trivial puzzle: %w", err)
	}
	return d, nil
}

// wait makes ask return when the program ends, even if a process outside its session keeps the pipes open.
func (d *dialogue) wait() {
	d.session.wait(d.cmd)
	d.session.end()
	soon := time.Now().Add(d.cmd.WaitDelay)
	_ = d.questions.SetDeadline(soon) // it fails only for a closed pipe
	_ = d.output.SetDeadline(soon)
	close(d.exited)
}

func (d *dialogue) end() {
	d.session.end()
	<-d.exited
	d.questions.Close()
	d.output.Close()
}

// ask returns the program's answer to a puzzle, and how long that took. After an error the dialogue has ended.
func (d *dialogue) ask(job Job, p puzzle.Puzzle, limit time.Duration) (answer, time.Duration, error) {
	options := job.options()
	text, _ := programInput(p) // the job is possible
	request := record.Line(question{p.Kind(), text, options.Seed, options.TimeLimit.Seconds(), options.WorkLimit})

	d.session.send(syscall.SIGCONT)
	release := d.session.limit(limit, options.MemoryLimit)
	start := time.Now()
	_, _ = d.questions.Write(request) // if the program is gone, reading will say so
	line, err := d.answers.ReadSlice('\n')
	elapsed := time.Since(start)
	overran := release()

	var a answer
	switch {
	case overran != nil:
		err = overran
	case errors.Is(err, bufio.ErrBufferFull):
		err = fmt.Errorf("%w: it printed %d MB without a line end", errNoAnswer, maxAnswer>>20)
	case err != nil:
		// A program that has closed its output gets a moment to end with an exit code of its own.
		defer time.AfterFunc(time.Second/2, d.session.end).Stop()
		<-d.exited
		err = fmt.Errorf("%w (%v): %s", errNoAnswer, d.cmd.ProcessState, &d.stderr)
	default:
		a, err = parseAnswer(line)
	}
	if err == nil && d.answers.Buffered() > 0 {
		// The next line would be taken for the answer to the next puzzle.
		err = fmt.Errorf("%w: it printed several lines for one puzzle; print all else on standard error", errNoAnswer)
	}
	if err != nil {
		d.end()
		return a, elapsed, err
	}
	d.session.send(syscall.SIGSTOP)
	return a, elapsed, nil
}

// maxStats bounds the bytes that a program's stats add to a record.
const maxStats = 64 << 10

func parseAnswer(line []byte) (a answer, _ error) {
	err := json.Unmarshal(line, &a)
	var fault string
	switch {
	case err != nil:
		fault = fmt.Sprintf("is not the JSON of an answer (%v)", err)
	case !slices.Contains(record.Statuses, a.Status):
		fault = `has no "status" of solved, infeasible, unknown or error`
	case a.Status == record.Solved && a.Solution == nil:
		fault = `has no "solution"`
	case len(record.Line(a.Stats)) > maxStats:
		fault = fmt.Sprintf(`has more than %d KB of "stats"`, maxStats>>10)
	default:
		return a, nil
	}
	return a, fmt.Errorf("%w: its line %.80q %s", errNoAnswer, bytes.TrimSpace(line), fault)
}

func (a answer) judge(result *solver.Result, p puzzle.Puzzle) error {
	text := []byte(a.Status)
	switch a.Status {
	case record.Error:
		return errors.New("the program reports an error")
	case record.Solved:
		text = fmt.Appendf(nil, `{"solution":%s}`, a.Solution)
	}
	claim, err := readClaim(p, text)
	return textCodes.judge(result, p, claim, err, 0)
}

// Trivial returns the smallest puzzle of a kind.
func Trivial(kind string) puzzle.Puzzle {
	texts := map[string]string{"pips": "1 2\n1 2\n2\n1 = 1\n2 = 2\n1\n1 2\n", "magnets": "2x1:10,1,01,1,LR"}
	p, _ := format.Parse(texts[kind]) // a test reads each
	return p
}

// A tail keeps the end of what a process writes, since a process that lives long has said much before it fails.
type tail struct{ text []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.text = append(t.text, data...)
	t.text = t.text[max(0, len(t.text)-400):]
	return len(data), nil
}

func (t *tail) String() string { return string(bytes.Join(bytes.Fields(t.text), []byte(" "))) }
