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

	"pipscp/internal/config"
	"pipscp/internal/record"
	"pipscp/internal/version"
)

// A Report is the puzzles that every solver ran, and how each did on them.
type Report struct {
	// Command made the records, if that is known.
	Command string
	// Columns are the names of the columns to show, if the user chose some.
	Columns []string

	measure  measure
	solvers  []*contender
	puzzles  []*subject
	leftOut  int      // puzzles that some solver did not run
	undone   int      // answers that a later, undecided record replaced
	absent   []string // solvers that were asked for
	torn     []string
	machines map[string]bool
	versions map[string]bool
	limits   map[float64]bool
	seeds    map[int32]bool
	wrongs   []Wrong
	rows     []row

	unwanted map[[2]string]bool // the names and IDs of puzzles that the report is not about
	solvable map[string]bool    // by ID: some record has a solution
}

// A contender is one solver with one set of settings for each kind of puzzle.
type contender struct {
	name          string
	settings      map[string]map[string]any // by kind
	defaults      map[string]bool           // the releases whose defaults its records rest on
	startUp       float64
	base          string // its name in the records
	file, failure string // where it first appears, and why it failed, if it did
}

// A subject is a puzzle with all its runs.
type subject struct {
	name, id, kind, text string
	size                 int
	solvable, refuted    bool
	runs                 map[*contender][]run
	scores               []score // by solver
}

type run struct {
	outcome             outcome
	seed                int32
	seconds, cpu, limit float64
	reason              string // if wrong
}

// ErrEmpty means that the files hold nothing to report on.
var ErrEmpty = errors.New("there is no result of solving")

// Load reads result files. Solvers come in the order given, and then as they first appear.
func Load(paths, order []string) (*Report, error) {
	return LoadOnly(paths, order, func(*record.Record) bool { return true })
}

// LoadOnly is Load for the records of some puzzles alone.
func LoadOnly(paths, order []string, wanted func(*record.Record) bool) (*Report, error) {
	r := &Report{measure: wallClock, machines: map[string]bool{}, versions: map[string]bool{}, limits: map[float64]bool{}, seeds: map[int32]bool{}}
	r.unwanted, r.solvable = map[[2]string]bool{}, map[string]bool{}
	l := loader{Report: r, wanted: wanted, subjects: map[[2]string]*subject{}, methods: map[string]*contender{}}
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
	if err := r.pair(); err != nil {
		return nil, err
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
	methods  map[string]*contender
}

func (l *loader) add(rec *record.Record) {
	if rec.ID == "" && rec.Status == record.Error || rec.Count != nil {
		return // an unreadable file, or a count
	}
	id := cmp.Or(rec.ID, rec.Name)
	if rec.Status == record.Solved {
		l.solvable[id] = true // even an unwanted record shows that "infeasible" is wrong
	}
	if !l.wanted(rec) {
		l.unwanted[[2]string{rec.Name, rec.ID}] = true
		return
	}
	s := l.subjects[[2]string{rec.Name, rec.ID}]
	if s == nil {
		s = &subject{name: rec.Name, id: id, kind: rec.Kind, size: rec.Size, runs: map[*contender][]run{}}
		l.subjects[[2]string{rec.Name, rec.ID}], l.puzzles = s, append(l.puzzles, s)
	}
	s.text = cmp.Or(s.text, rec.Puzzle)
	c, this := l.contenderOf(rec), runOf(rec)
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
	if rec.Run.Pipscp != "" {
		c.defaults[version.Defaults(rec.Run.Pipscp)] = true
	}
	c.startUp = cmp.Or(rec.Run.StartUp, c.startUp)
	l.machines[rec.Run.CPU], l.seeds[rec.Run.Seed] = true, true
	l.versions["pipscp "+rec.Run.Pipscp+" with OR-Tools "+rec.Run.ORTools] = true
}

// contenderOf tells solvers of one name apart by their settings. Those differ by kind of puzzle,
// so the nth variant on one kind is taken to be the nth on the others.
func (l *loader) contenderOf(rec *record.Record) *contender {
	settings := map[string]any{}
	maps.Copy(settings, rec.Run.Settings)
	delete(settings, "seed")
	delete(settings, "time_limit")
	method := string(record.Line([]any{rec.Solver, rec.Kind, settings}))
	if c := l.methods[method]; c != nil {
		return c
	}
	i := slices.IndexFunc(l.solvers, func(c *contender) bool { return c.base == rec.Solver && c.settings[rec.Kind] == nil })
	if i < 0 {
		i, l.solvers = len(l.solvers), append(l.solvers, &contender{
			base: rec.Solver, file: l.path, settings: map[string]map[string]any{}, defaults: map[string]bool{},
		})
	}
	l.solvers[i].settings[rec.Kind], l.methods[method] = settings, l.solvers[i]
	return l.solvers[i]
}

func runOf(rec *record.Record) run {
	r := run{seed: rec.Run.Seed, seconds: rec.Seconds, cpu: rec.CPUSeconds, limit: rec.Run.TimeLimit}
	if limit, err := config.Duration(fmt.Sprint(rec.Run.Settings["time_limit"])); err == nil {
		r.limit = limit.Seconds()
	}
	r.outcome = outcome(slices.Index([]string{solved: record.Solved, refuted: record.Infeasible, timedOut: record.Unknown, failed: record.Error}, rec.Status))
	if rec.Wrong {
		r.outcome, r.reason = wrong, rec.Reason
	}
	return r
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
		if c.name = strings.Join(append([]string{c.base}, slices.Compact(words)...), " "); len(c.name) > len(c.base)+40 {
			c.name = fmt.Sprintf("%s (%s)", c.base, filepath.Base(c.file))
		}
		if taken[c.name] {
			c.name = fmt.Sprintf("%s (%d)", c.base, i+1)
		}
		taken[c.name] = true
	}
}

// pair keeps the puzzles that every solver ran. If their names never agree, it goes by content alone.
func (r *Report) pair() error {
	incomplete := func(s *subject) bool { return len(s.runs) < len(r.solvers) }
	if !slices.ContainsFunc(r.puzzles, func(s *subject) bool { return !incomplete(s) }) {
		first := map[string]*subject{}
		r.puzzles = slices.DeleteFunc(r.puzzles, func(s *subject) bool {
			if first[s.id] == nil {
				first[s.id] = s
				return false
			}
			maps.Copy(first[s.id].runs, s.runs)
			return true
		})
	}
	all := len(r.puzzles)
	r.puzzles = slices.DeleteFunc(r.puzzles, incomplete)
	if r.leftOut = all - len(r.puzzles); len(r.puzzles) == 0 {
		var names []string
		for _, c := range r.solvers {
			names = append(names, c.name)
		}
		return fmt.Errorf("no puzzle was run by all of %.300q, so they cannot be compared; report on fewer files", names)
	}
	slices.SortFunc(r.puzzles, func(a, b *subject) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) })
	return nil
}
