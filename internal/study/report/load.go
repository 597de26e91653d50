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
	least    float64 // what an amount of zero counts as
	views    []*view // that of all puzzles is the first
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

// ErrNoRecord means that the files hold nothing to report on, or nothing that the options ask for.
var ErrNoRecord = errors.New("no record")

// Load reads result files.
func Load(paths []string, options Options) (*Report, error) {
	r, err := options.newReport()
	if err != nil {
		return nil, err
	}
	l := loader{Report: r, options: options, subjects: map[[2]string]*subject{}, ranks: map[string][]int{}}
	for file, path := range paths {
		l.file, l.path = file, path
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
		return nil, fmt.Errorf("%w in %s is the result of solving a puzzle", ErrNoRecord, strings.Join(paths, ", "))
	}
	slices.SortStableFunc(r.solvers, func(a, b *contender) int { return slices.Compare(l.ranks[a.base], l.ranks[b.base]) })
	r.absent = slices.DeleteFunc(slices.Clone(options.Order), func(name string) bool {
		return !r.filter.allows("solver", name) ||
			slices.ContainsFunc(r.solvers, func(c *contender) bool { return c.base == name })
	})
	r.tellApart()
	if err := r.relabel(options.Labels); err != nil {
		return nil, err
	}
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
	file     int
	path     string
	ranks    map[string][]int // by the solver's name
	subjects map[[2]string]*subject
}

func (l *loader) add(rec *record.Record) {
	if rec.ID == "" && rec.Status == record.Error || rec.Count != nil {
		return // an unreadable file, or a count
	}
	l.answers.add(rec) // even an unwanted record can show that "infeasible" is wrong
	l.rank(rec)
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

// rank orders the solvers by --solver, then by their first file, then as its compare named them, and then as they first
// appear. It sees every record, since labels go by this order, and so no filter may change it.
func (l *loader) rank(rec *record.Record) {
	if l.ranks[rec.Solver] != nil {
		return
	}
	asked := slices.Index(l.options.Order, rec.Solver)
	if asked < 0 {
		asked = len(l.options.Order)
	}
	l.ranks[rec.Solver] = []int{asked, l.file, rec.Run.Place, len(l.ranks)}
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
