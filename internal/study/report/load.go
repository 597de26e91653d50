// Package report turns result files into tables, plots and a page that compare their solvers.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/version"
)

// A Report is the puzzles that every solver ran, and how each did on them.
type Report struct {
	// Command made the records, if that is known.
	Command string
	// Columns are the names of the columns to show, if the user chose some.
	Columns []string

	measure    record.Measure
	net        bool     // the wall clock is without start-up
	by         []string // the one or two parameters of a sweep, if any
	filter     *filter
	solvers    []*contender
	puzzles    []*subject
	leftOut    int      // puzzles that some solver did not run
	copies     []string // names of puzzles that count under another name
	setAside   []string // solvers that the measure cannot compare with the others
	undone     int      // answers that a later, undecided record replaced
	absent     []string // solvers that were asked for
	torn       []string
	machines   map[string]bool
	versions   map[string]bool
	limits     map[float64]bool // of time
	workLimits map[float64]bool
	seeds      map[int32]bool
	wrongs     []Wrong
	rows       []row

	unwanted map[[2]string]bool // the names and IDs of puzzles that the report is not about
	answers  answers
}

// A contender is one solver with one set of settings for each kind of puzzle.
type contender struct {
	name          string
	settings      map[string]map[string]any  // by kind
	identities    map[string]record.Identity // by kind
	defaults      map[string]bool            // the releases whose defaults its records rest on
	engines       map[string]bool            // what counts its work
	overruled     map[string]bool            // keys of settings
	measures      map[string]bool            // those that its records have
	startUp       float64
	base          string // its name in the records
	file, failure string // where it first appears, and why it failed, if it did
}

// A subject is a puzzle with all its runs.
type subject struct {
	name, id, kind, text string
	size                 int
	parameters           map[string]any
	alsoMadeBy           []map[string]any // the parameters of its copies
	solvable, refuted    bool
	runs                 map[*contender][]run
	scores               []score // by solver
}

// ErrEmpty means that the files hold nothing to report on.
var ErrEmpty = errors.New("there is no result of solving")

// Options say what a report is about. The zero value compares all records by the wall clock.
type Options struct {
	// Order has the solvers that come first. The others follow as they first appear.
	Order []string
	// Wanted picks the records of some puzzles.
	Wanted func(*record.Record) bool
	// Limits are those to judge the runs under, by kind of puzzle. Without them, the least in the records count.
	Limits map[string]record.Limits
	// Measure is wall, net, cpu or a key of the records' stats.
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
	_, err := readAnswers(o.Known)
	return cmp.Or(o.checkBy(), err)
}

func (o Options) checkBy() error {
	switch {
	case len(o.By) > 2:
		return fmt.Errorf("--by is given %d times, but a sweep has one or two parameters; leave one out", len(o.By))
	case len(o.By) == 2 && o.By[0] == o.By[1]:
		return fmt.Errorf("--by %s is given twice; leave one out", o.By[0])
	}
	return nil
}

// Load reads result files.
func Load(paths []string, options Options) (*Report, error) {
	if err := options.checkBy(); err != nil {
		return nil, err
	}
	known, err := readAnswers(options.Known)
	if err != nil {
		return nil, err
	}
	filter, err := newFilter(options.Where)
	if err != nil {
		return nil, err
	}
	r := &Report{
		measure: cmp.Or(record.Measure(options.Measure), wallClock), by: options.By, filter: filter, answers: known,
		machines: map[string]bool{}, versions: map[string]bool{}, seeds: map[int32]bool{},
		limits: map[float64]bool{}, workLimits: map[float64]bool{}, unwanted: map[[2]string]bool{},
	}
	if r.measure == "net" {
		r.measure, r.net = wallClock, true
	}
	order := options.Order
	l := loader{Report: r, wanted: options.Wanted, subjects: map[[2]string]*subject{}}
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
	if err := filter.check(); err != nil {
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
	r.nameVariants()
	r.findWrongs()
	for _, step := range []func() error{r.keepComparable, r.pair, r.checkSweep} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.score()
	r.tabulate()
	return r, nil
}

type loader struct {
	*Report
	wanted   func(*record.Record) bool
	path     string
	subjects map[[2]string]*subject
}

func (l *loader) add(rec *record.Record) {
	if rec.ID == "" && rec.Status == record.Error || rec.Count != nil {
		return // an unreadable file, or a count
	}
	l.answers.add(rec) // even an unwanted record can show that "infeasible" is wrong
	if l.wanted != nil && !l.wanted(rec) {
		l.unwanted[[2]string{rec.Name, rec.ID}] = true
		return
	}
	if !l.filter.keeps(rec) {
		return
	}
	s := l.subjects[[2]string{rec.Name, rec.ID}]
	if s == nil {
		s = &subject{name: rec.Name, id: idOf(rec), kind: rec.Kind, size: rec.Size, runs: map[*contender][]run{}}
		l.subjects[[2]string{rec.Name, rec.ID}], l.puzzles = s, append(l.puzzles, s)
	}
	s.text = cmp.Or(s.text, rec.Puzzle)
	if rec.Parameters != nil {
		s.parameters = rec.Parameters
	}
	c, this := l.contenderOf(rec), runOf(rec, l.measure)
	if l.net {
		this.amount = withoutStartUp(this.amount, rec)
	}
	c.note(rec)
	if i := slices.IndexFunc(s.runs[c], func(old run) bool { return old.seed == this.seed }); i >= 0 {
		if s.runs[c][i].outcome.decided() && !this.outcome.decided() {
			l.undone++
		}
		s.runs[c][i] = this
	} else {
		s.runs[c] = append(s.runs[c], this)
	}
	if this.outcome == failed {
		c.failure = fmt.Sprintf("%.300s", rec.Reason)
	}
	l.machines[rec.Run.CPU], l.seeds[rec.Run.Seed] = true, true
	l.versions["pipscp "+rec.Run.Pipscp+" with OR-Tools "+rec.Run.ORTools] = true
}

func idOf(rec *record.Record) string { return cmp.Or(rec.ID, rec.Name) }

// note keeps what a record says of its solver.
func (c *contender) note(rec *record.Record) {
	if rec.Run.Pipscp != "" {
		c.defaults[version.Release(rec.Run.Pipscp)] = true
	}
	c.startUp = cmp.Or(rec.Run.StartUp, c.startUp)
	c.engines[engineOf(rec)] = true
	for _, key := range rec.Run.Overruled {
		c.overruled[key] = true
	}
	for _, key := range slices.AppendSeq([]string{"wall", "cpu"}, maps.Keys(rec.Stats)) {
		if _, present := record.Measure(key).Of(rec); present {
			c.measures[key] = true
		}
	}
}

// contenderOf tells solvers apart by their identities, but for the seed. Those differ by kind of puzzle,
// so the nth variant on one kind is taken to be the nth on the others.
func (l *loader) contenderOf(rec *record.Record) *contender {
	identity := rec.Identity("seed")
	c := l.matching(rec.Kind, identity)
	if c == nil {
		c = l.lacking(rec)
	}
	if identity.Detail() > c.identities[rec.Kind].Detail() {
		c.identities[rec.Kind], c.settings[rec.Kind] = identity, rec.Named("seed")
	}
	return c
}

// matching returns the solver of that identity, if any. An old record can match several, and goes to the plainest.
func (l *loader) matching(kind string, identity record.Identity) (plainest *contender) {
	for _, c := range l.solvers {
		if c.identities[kind].Matches(identity) &&
			(plainest == nil || len(c.settings[kind]) < len(plainest.settings[kind])) {
			plainest = c
		}
	}
	return plainest
}

// lacking returns the first solver of a record's name that has none of its kind yet, or else a new one.
func (l *loader) lacking(rec *record.Record) *contender {
	for _, c := range l.solvers {
		if c.base == rec.Solver && c.settings[rec.Kind] == nil {
			return c
		}
	}
	c := &contender{
		base: rec.Solver, file: l.path, settings: map[string]map[string]any{}, identities: map[string]record.Identity{},
		defaults: map[string]bool{}, engines: map[string]bool{}, overruled: map[string]bool{},
		measures: map[string]bool{},
	}
	l.solvers = append(l.solvers, c)
	return c
}

// nameVariants adds to a name that several solvers share the settings in which they differ.
func (r *Report) nameVariants() {
	taken := map[string]bool{}
	for i, c := range r.solvers {
		var words []string
		for _, other := range r.solvers {
			for kind, settings := range c.settings {
				for key, value := range settings {
					theirs, _ := json.Marshal(other.settings[kind][key])
					if ours, _ := json.Marshal(value); other.base == c.base && string(ours) != string(theirs) {
						words = append(words, fmt.Sprint(strings.TrimPrefix(key, "cpsat."), "=", value))
					}
				}
			}
		}
		slices.Sort(words)
		c.name = strings.Join(append([]string{c.base}, slices.Compact(words)...), " ")
		if len(c.name) > len(c.base)+40 {
			c.name = fmt.Sprintf("%s (%s)", c.base, filepath.Base(c.file))
		}
		if taken[c.name] {
			c.name = fmt.Sprintf("%s (%d)", c.base, i+1)
		}
		taken[c.name] = true
	}
}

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

// pair keeps the puzzles that every solver ran, each once.
func (r *Report) pair() error {
	slices.SortFunc(r.puzzles, func(a, b *subject) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id))
	})
	r.mergeCopies()
	incomplete := func(s *subject) bool {
		return slices.ContainsFunc(r.solvers, func(c *contender) bool { return len(s.runs[c]) == 0 })
	}
	all := len(r.puzzles)
	r.puzzles = slices.DeleteFunc(r.puzzles, incomplete)
	r.leftOut = all - len(r.puzzles)
	if len(r.puzzles) == 0 {
		var names []string
		for _, c := range r.solvers {
			names = append(names, c.name)
		}
		return fmt.Errorf("no puzzle was run by all of %.300q, so they cannot be compared; report on fewer files", names)
	}
	return nil
}
