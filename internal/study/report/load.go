// Package report turns result files into tables, plots and a page that compare their solvers.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

// A Report is the puzzles that every solver ran, and how each did on them.
type Report struct {
	// Command made the records, if that is known.
	Command string
	// Columns are the names of the columns to show, if the user chose some.
	Columns []string

	measure  record.Measure
	by       []string // the one or two parameters of a sweep, if any
	filter   *filter
	solvers  []*contender
	puzzles  []*subject
	limits   map[string]amounts // by kind
	lowered  bool               // some records have higher limits
	leftOut  int                // puzzles that some solver did not run
	paused   int                // runs that are left out, since their times include a pause
	copies   []string           // names of puzzles that count under another name
	setAside display.Notes      // which solvers cannot be compared with the others, and why
	absent   []string           // solvers that were asked for
	torn     []string
	measures map[string]bool // those that the records have
	answers  answers
	wrongs   []string
	rows     []row
}

// A subject is a puzzle with all its runs.
type subject struct {
	name, id, kind, text string
	size                 int
	parameters           map[string]any
	alsoMadeBy           []map[string]any // the parameters of its copies
	solvable, refuted    bool
	runs                 map[*contender][]*run
	scores               []score // by solver
}

// ErrEmpty means that the files hold nothing to report on.
var ErrEmpty = errors.New("there is no result of solving")

// Options say what a report is about. The zero value compares all records by the wall clock.
type Options struct {
	// Order has the solvers that come first. The others follow as they first appear.
	Order []string
	// Wanted picks the records that count.
	Wanted func(*record.Record) bool
	// Limits are those to judge the runs under, by kind of puzzle. Without them, the least in the records count.
	Limits map[string]record.Limits
	// Measure is wall (or net, which is the same), cpu or a key of the records' stats.
	Measure string
	// By has the one or two parameters of the puzzles that a sweep varied.
	By []string
	// Where has conditions on the parameters, as PARAMETER=VALUE.
	Where []string
	// Known has result files that only lend their answers.
	Known []string
}

// Check finds the faults that show before there are any records, so that no long run comes first.
func (o Options) Check() error {
	_, err := o.newReport()
	return err
}

func (o Options) newReport() (r *Report, err error) {
	switch {
	case len(o.By) > 2:
		return nil, fmt.Errorf("--by is given %d times, but a sweep has one or two parameters; leave one out", len(o.By))
	case len(o.By) == 2 && o.By[0] == o.By[1]:
		return nil, fmt.Errorf("--by %s is given twice; leave one out", o.By[0])
	case o.Measure == "" || o.Measure == "net":
		o.Measure = string(wallClock)
	}
	r = &Report{measure: record.Measure(o.Measure), by: o.By, limits: map[string]amounts{}, measures: map[string]bool{}}
	if r.filter, err = newFilter(o.Where); err == nil {
		r.answers, err = readAnswers(o.Known)
	}
	return r, err
}

// Load reads result files.
func Load(paths []string, options Options) (*Report, error) {
	r, err := options.newReport()
	if err != nil {
		return nil, err
	}
	order := options.Order
	l := loader{Report: r, options: options, subjects: map[[2]string]*subject{}}
	for _, path := range paths {
		l.path = path
		torn, err := record.ReadFile(path, l.add)
		if err != nil {
			return nil, err
		}
		if torn {
			r.torn = append(r.torn, path)
		}
	}
	if err := r.filter.check(); err != nil {
		return nil, err
	}
	if len(r.puzzles) == 0 {
		return nil, fmt.Errorf("%w in %s", ErrEmpty, strings.Join(paths, ", "))
	}
	place := func(c *contender) uint { return uint(slices.Index(order, c.base)) } // -1 goes last
	slices.SortStableFunc(r.solvers, func(a, b *contender) int { return cmp.Compare(place(a), place(b)) })
	r.absent = slices.DeleteFunc(slices.Clone(order), func(name string) bool {
		return slices.ContainsFunc(r.solvers, func(c *contender) bool { return c.base == name })
	})
	r.label()
	r.findWrongs()
	for _, step := range []func() error{r.keepComparable, r.pair, r.checkSweep} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.judge(options.Limits)
	r.keepOneEngine() // a lower work limit may have ended runs only now
	r.score()
	r.tabulate()
	return r, nil
}

type loader struct {
	*Report
	options  Options
	path     string
	subjects map[[2]string]*subject
}

func (l *loader) add(rec *record.Record) {
	if rec.ID == "" && rec.Status == record.Error || rec.Count != nil {
		return // an unreadable file, or a count
	}
	l.answers.add(rec) // even an unwanted record can show that "infeasible" is wrong
	if l.options.Wanted != nil && !l.options.Wanted(rec) || !l.filter.keeps(rec) {
		return
	}
	s := l.subjects[[2]string{rec.Name, rec.ID}]
	if s == nil {
		s = &subject{name: rec.Name, id: idOf(rec), kind: rec.Kind, size: rec.Size, runs: map[*contender][]*run{}}
		l.subjects[[2]string{rec.Name, rec.ID}], l.puzzles = s, append(l.puzzles, s)
	}
	s.text = cmp.Or(s.text, rec.Puzzle)
	if rec.Parameters != nil {
		s.parameters = rec.Parameters
	}
	for _, key := range slices.AppendSeq([]string{"wall", "cpu"}, maps.Keys(rec.Stats)) {
		if _, present := record.Measure(key).Of(rec); present {
			l.measures[key] = true
		}
	}
	c, this := l.contenderOf(rec), runOf(rec, l.measure)
	i := slices.IndexFunc(s.runs[c], func(old *run) bool { return old.seed == this.seed })
	if i < 0 {
		s.runs[c] = append(s.runs[c], &this)
		return
	}
	// The last record of a run counts, unless it is a timeout under a lower limit, which tells less.
	old := s.runs[c][i]
	tellsMore := old.outcome != failed && old.hadMore(this) && !this.hadMore(*old)
	if !tellsMore || l.options.Limits != nil {
		*old = this
	}
}

func idOf(rec *record.Record) string { return cmp.Or(rec.ID, rec.Name) }

// mergeCopies makes one puzzle of those with the same content, under the first name. All their runs are its repeats.
func (r *Report) mergeCopies() {
	first := map[string]*subject{}
	var distinct []*subject
	for _, s := range r.puzzles {
		original := first[s.id]
		if original == nil {
			first[s.id] = s
			distinct = append(distinct, s)
			continue
		}
		runTwice := false // as opposed to a puzzle that each solver knows by another name
		for c, runs := range s.runs {
			runTwice = runTwice || len(original.runs[c]) > 0
			original.runs[c] = append(original.runs[c], runs...)
		}
		if runTwice {
			r.copies = append(r.copies, s.name)
		}
		original.alsoMadeBy = append(original.alsoMadeBy, s.parameters)
	}
	r.puzzles = distinct
}

// pair keeps the puzzles that every solver ran, each once. If there are none, the solvers of one name give way
// to the last of them, as when a study went on with another build.
func (r *Report) pair() error {
	slices.SortFunc(r.puzzles, func(a, b *subject) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id))
	})
	r.mergeCopies()
	r.dropPaused()
	complete := func(s *subject) bool {
		return !slices.ContainsFunc(r.solvers, func(c *contender) bool { return len(s.runs[c]) == 0 })
	}
	if !slices.ContainsFunc(r.puzzles, complete) {
		last := map[string]*contender{}
		for _, c := range r.solvers {
			last[c.base] = c
		}
		r.putAside("Not compared, since no puzzle was run by all, and a later solver has the same name: %s.",
			func(c *contender) bool { return c != last[c.base] })
	}
	all := len(r.puzzles)
	r.puzzles = slices.DeleteFunc(r.puzzles, func(s *subject) bool { return !complete(s) })
	r.leftOut = all - len(r.puzzles)
	switch {
	case len(r.puzzles) > 0:
		return nil
	case r.paused > 0:
		return errors.New("no puzzle was timed for every solver, since runs were suspended; use --measure cpu")
	}
	return fmt.Errorf("no puzzle was run by all of %.300s, so they cannot be compared; report on fewer files",
		namesOf(r.solvers))
}

// dropPaused leaves out the runs whose amounts include a pause. A wrong answer stays wrong.
func (r *Report) dropPaused() {
	paused := func(x *run) bool {
		return x.suspended && x.outcome != wrong && r.measure.IsTime() && r.measure != cpuTime
	}
	for _, s := range r.puzzles {
		for c, runs := range s.runs {
			s.runs[c] = slices.DeleteFunc(runs, paused)
			r.paused += len(runs) - len(s.runs[c])
		}
	}
}
