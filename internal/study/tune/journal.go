package tune

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/digest"
	"pipscp/internal/sys/whole"
)

const (
	journalVersion = 1
	journalName    = "runs.journal"
)

// A Journal keeps the runs of one command, so that the command can go on after it was stopped. The tuner's decisions
// depend only on the seed, the outcomes and the clock's readings. So the tuner simply runs again, and is handed the
// outcomes and readings from the journal for as long as they last. The zero value keeps nothing.
//
// On disk, a journal is a folder. One file in it has a line of JSON for the head and for each entry. The others keep
// what the output held before an interrupted tuning wrote to it.
type Journal struct {
	// Dir is the folder, or empty if nothing is kept.
	Dir string

	say      func(format string, args ...any)
	file     *os.File
	lock     *flock.Flock
	head     head
	earlier  []entry // the entries that are yet to be replayed
	size     int64   // the length of the file without those entries
	steps    int
	failed   bool
	lastSync time.Time
}

type head struct {
	Version  int           `json:"version"`
	Identity string        `json:"identity"`      // a digest of all that gives the runs their meaning
	Cut      int           `json:"cut,omitempty"` // how many puzzles were read, if time ran out for the rest
	Spent    time.Duration `json:"spent"`         // the time that was spent before the first run
}

// An entry is a run that ended, a tight puzzle that was made, or the end of a step's time.
type entry struct {
	Step   string        `json:"step"`
	Spent  time.Duration `json:"spent"` // how much of the budget was spent by then
	TimeUp bool          `json:"time_up,omitempty"`

	Trial   int           `json:"trial,omitempty"` // its place in the step
	Status  string        `json:"status,omitempty"`
	Capped  bool          `json:"capped,omitempty"` // it had less than the full limit
	Cost    float64       `json:"cost,omitempty"`
	Seconds float64       `json:"seconds,omitempty"`
	Price   time.Duration `json:"price,omitempty"`
	Record  string        `json:"record,omitempty"` // only where it may be needed to show a contradiction

	size int // the length of its line
}

// OpenJournal opens or makes, within parent, the journal of a command that writes to output. No other
// process can have it at the same time. Notices go to say.
func OpenJournal(parent, command, output string, say func(format string, args ...any)) (Journal, error) {
	output, err := filepath.Abs(output)
	if err != nil {
		return Journal{}, err
	}
	j := Journal{Dir: filepath.Join(parent, digest.Of(command, output)), say: say, lastSync: time.Now()}
	if err := os.MkdirAll(j.Dir, 0o777); err != nil {
		return Journal{}, err
	}
	path := filepath.Join(j.Dir, journalName)
	j.lock = flock.New(path, flock.SetFlag(os.O_RDWR|os.O_CREATE), flock.SetPermissions(0o666))
	if locked, err := j.lock.TryLock(); !locked {
		return Journal{}, cmp.Or(err, ErrJournalInUse)
	}
	// This fails if another process has finished, and removed the folder, in the meantime.
	j.file, err = os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return Journal{}, errors.Join(err, j.lock.Close())
	}
	j.read()
	return j, nil
}

// ErrJournalInUse means that the same command is running in another process.
var ErrJournalInUse = errors.New("the same command is running already, and has the journal")

// read takes the lines up to the first that is torn or damaged.
func (j *Journal) read() {
	lines := bufio.NewReader(j.file)
	next := func(into any) (size int, ok bool) {
		line, err := lines.ReadBytes('\n')
		return len(line), err == nil && json.Unmarshal(line, into) == nil
	}
	size, ok := next(&j.head)
	j.size = int64(size)
	for ok && j.head.Version == journalVersion {
		var e entry
		if e.size, ok = next(&e); ok {
			j.earlier = append(j.earlier, e)
		}
	}
	// What killed the tuning may have killed its workers first, which is no candidate's fault.
	for len(j.earlier) > 0 && j.earlier[len(j.earlier)-1].Status == record.Error {
		j.earlier = j.earlier[:len(j.earlier)-1]
	}
}

// begin takes the earlier runs over if they are of the same tuning, and else starts afresh. It returns
// the clock's first reading.
func (j *Journal) begin(h head, budget time.Duration) time.Duration {
	if len(j.earlier) > 0 && j.head.Identity != h.Identity {
		j.say("the runs of the interrupted tuning are dropped, since its puzzles, settings, space, " +
			"machine or version of pipscp were not the same")
		j.earlier = nil
	}
	if len(j.earlier) == 0 {
		h.Version, j.size = journalVersion, 0
		j.cut(0)
		j.write(h)
		return h.Spent
	}
	runs, size := 0, j.size
	for _, e := range j.earlier {
		size += int64(e.size)
		if e.Status != "" {
			runs++
		}
	}
	j.cut(size)
	j.say("resuming an interrupted tuning: %d runs and %v of the budget of %v are taken over; to start afresh, remove %s",
		runs, j.earlier[len(j.earlier)-1].Spent.Round(time.Millisecond), budget, j.Dir)
	return j.head.Spent
}

// next returns a name for the next step, which is a digest of its task, and the entries that the journal has of that
// step.
func (j *Journal) next(task ...any) (step string, done []entry) {
	j.steps++
	step = digest.Of(j.steps, task)
	for len(j.earlier) > 0 && j.earlier[0].Step == step {
		j.size += int64(j.earlier[0].size)
		done, j.earlier = append(done, j.earlier[0]), j.earlier[1:]
	}
	return step, done
}

func (j *Journal) add(e entry) {
	if len(j.earlier) > 0 {
		j.say("the rest of the journal in %s does not fit this tuning, so those runs are made again", j.Dir)
		j.earlier = nil
		j.cut(j.size)
	}
	j.write(e)
}

// Keeps reports whether the journal has all runs so far.
func (j *Journal) Keeps() bool { return j.file != nil && !j.failed }

func (j *Journal) cut(size int64) {
	if j.Keeps() {
		j.check(j.file.Truncate(size))
	}
}

func (j *Journal) write(line any) {
	if !j.Keeps() {
		return
	}
	n, err := j.file.Write(record.Line(line))
	j.size += int64(n)
	if err == nil && time.Since(j.lastSync) > 5*time.Second {
		err, j.lastSync = j.file.Sync(), time.Now()
	}
	j.check(err)
}

// check lets the tuning go on without its journal, which is worth less than the tuning.
func (j *Journal) check(err error) {
	if err != nil {
		j.failed = true
		j.say("from here on, runs are not kept for going on after an interruption: %v", err)
	}
}

// Before returns the path of a file with what output held before an interrupted run of this command overwrote it. It
// returns output itself if no run did that, or if output has been changed since.
func (j *Journal) Before(output string) string {
	if j.file == nil {
		return output
	}
	path := j.replacedBy(textOf(output))
	if _, err := os.Stat(path); err != nil {
		return output
	}
	return path
}

func (j *Journal) replacedBy(text []byte) string {
	return filepath.Join(j.Dir, "before-"+digest.Of(text))
}

// setAside keeps the earlier text of the output, which is empty if there was none, for [Journal.Before].
func (j *Journal) setAside(earlier, bestSoFar []byte) {
	if j.Keeps() {
		j.check(whole.Write(j.replacedBy(bestSoFar), earlier))
	}
}

// Remove ends the journal of a tuning that is over, so that the same command starts afresh.
func (j *Journal) Remove() {
	if j.file == nil {
		return
	}
	if err := os.RemoveAll(j.Dir); err != nil {
		j.say("%v; remove it, or the same command will not start afresh", err)
	}
	j.file.Close()
	j.lock.Close()
	j.file = nil
}

// Close leaves the journal for the same command, unless nothing was ever put into it.
func (j *Journal) Close() {
	if j.size == 0 {
		j.Remove()
	} else if j.file != nil {
		_ = j.file.Sync() // at worst, the last runs are made again
		j.file.Close()
		j.lock.Close()
	}
}
