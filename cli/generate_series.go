package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/version"
	"pipscp/internal/task/generate"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A series is the puzzles that are made with the same flags, at one point of a sweep.
type series struct {
	generate.Request
	breedFlags
	count      uint64
	to         string
	stem       string // the start of its files' paths
	label      string // what sets it apart in a sweep
	parameters string
	cluesGiven bool
}

// namedInFile lists the flags whose values are always in the name of a file, even if they are not varied.
var namedInFile = []string{"dominoes", "size", "want", "seed", "tightness"}

// sweep returns a series for each point of the grid of --vary, having checked them all.
func (a *app) sweep(f generateFlags) ([]series, error) {
	axes, err := config.ParseAxes(*f.vary)
	if err != nil {
		return nil, err
	}
	flags := f.cmd.Flags()
	for _, axis := range axes {
		switch {
		case flags.Lookup(axis.Key) == nil || slices.Contains([]string{"vary", "output", "count", "set", "help"}, axis.Key):
			return nil, fmt.Errorf("--vary %s: that is no flag to vary; see %s --help", axis.Key, f.cmd.CommandPath())
		case flags.Changed(axis.Key):
			return nil, fmt.Errorf("--%s is both given and varied; leave one out", axis.Key)
		}
	}
	var all []series
	for _, point := range config.GridPoints(axes) {
		s, err := a.seriesAt(f, point)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other series) bool { return other.stem == s.stem }) {
			return nil, fmt.Errorf("--vary: two series would be called %s; give each value once", s.stem)
		}
		all = append(all, s)
	}
	return all, nil
}

func (a *app) seriesAt(f generateFlags, point []config.Setting) (s series, err error) {
	varied := ""
	for _, setting := range point {
		if err := f.cmd.Flags().Set(setting.Key, setting.Value); err != nil {
			return s, fmt.Errorf("--vary: %w", err)
		}
		s.label += fmt.Sprintf(" --%s %s", setting.Key, setting.Value)
		if !slices.Contains(namedInFile, setting.Key) {
			varied += "-" + setting.Key + regexp.MustCompile(`[^\w.]+`).ReplaceAllString(setting.Value, "_")
		}
	}
	s.Request, err = a.request(f)
	if err != nil {
		return s, err
	}
	if err := s.Validate(); err != nil {
		return s, fmt.Errorf("--%w", err) // the message starts with a parameter, and its flag has the same name
	}
	s.breedFlags, s.count, s.to = *f.breedFlags, *f.count, *f.to
	s.cluesGiven = f.cmd.Flags().Changed("clues")
	if s.Tightness != nil {
		varied = fmt.Sprint("-tightness", *s.Tightness, varied)
	}
	s.stem = filepath.Join(*f.dir, fmt.Sprintf("%v-%s%s-s%d", s.Shape, s.Want, varied, s.Seed))
	parameters := s.Parameters()
	for _, name := range []string{"against", "favour"} {
		if flag := f.cmd.Flags().Lookup(name); flag.Changed {
			parameters[name] = flag.Value.String()
		}
	}
	if s.Want == generate.Hard { // a short time limit can lower the effort
		parameters["effort"] = time.Duration(math.Round(s.Breeding.Effort * float64(time.Second))).String()
	}
	s.parameters = record.JSON(parameters)
	return s, nil
}

// checkOlder refuses a series if the folder has one of its files from another release, unless this release makes the
// same file. So a series is never partly from one release and partly from another.
func (a *app) checkOlder(ctx context.Context, s series, releases map[string]string) error {
	folder, stem := filepath.Split(s.stem)
	for _, name := range slices.Sorted(maps.Keys(releases)) {
		number, inSeries := strings.CutPrefix(name, stem+"-")
		if _, err := fmt.Sscanf(number, "%d.", &s.Number); err != nil || !inSeries {
			continue
		}
		path := filepath.Join(folder, name)
		old, err := os.ReadFile(path)
		if err != nil {
			continue // it was removed
		}
		p, _, err := a.makeOne(ctx, s)
		if err != nil {
			return a.notMade(s.Request, err)
		}
		_, text, err := s.file(p)
		if err != nil {
			return err
		}
		if !bytes.Equal(old, text) {
			return fmt.Errorf("%s is from release %s, and this release makes another file from these flags; "+
				"name another folder, or use that release", path, cmp.Or(releases[name], "1.2.0 or earlier"))
		}
	}
	return nil
}

// write makes and saves the puzzles of a series, and says how many have no rules or more clues than were asked for.
func (a *app) write(ctx context.Context, s series, origins *origin.Index) error {
	ruleless, extraClues := 0, 0
	for s.Number = 1; s.Number <= s.count; s.Number++ {
		p, status, err := a.makeOne(ctx, s)
		if err != nil {
			return a.notMade(s.Request, err)
		}
		path, text, err := s.file(p)
		if err == nil {
			err = generate.Save(path, text)
		}
		if err != nil {
			return err
		}
		o := origin.Origin{Parameters: s.parameters, Release: version.Number}
		if status != solver.Unknown {
			o.Known = string(status)
		}
		if err := origins.Add(path, p.ID(), o); err != nil {
			return err
		}
		if len(p.Rules()) == 0 {
			ruleless++
		}
		if s.cluesGiven && s.HasExtraClues(p) {
			extraClues++
		}
	}
	which := fmt.Sprint(s.count, " puzzles")
	if s.label != "" {
		which += " with" + s.label
	}
	if ruleless > 0 {
		a.say("%d of the %s have no rule or clue at all", ruleless, which)
	}
	if extraClues > 0 {
		a.say("%d of the %s keep more clues than --clues asks for, in order to be %s", extraClues, which, s.Want)
	}
	return nil
}

func (a *app) makeOne(ctx context.Context, s series) (puzzle.Puzzle, solver.Status, error) {
	if s.Want == generate.Hard {
		return a.breed(ctx, s.Request, &s.breedFlags, s.count)
	}
	p, err := generate.Generate(ctx, s.Request)
	return p, s.Known(), err
}

// notMade raises the exit code for an error of the generator, and adds the cure to its message.
func (a *app) notMade(r generate.Request, err error) error {
	switch {
	case errors.Is(err, generate.ErrSolver):
		return failure{err}
	case errors.Is(err, context.DeadlineExceeded):
		a.raise(exitUndecided)
		smaller := "size"
		if r.Want == generate.Hard {
			smaller = "--effort"
		}
		return fmt.Errorf("puzzle %d was not made within %v; try a longer --time-limit or a smaller %s",
			r.Number, r.TimeLimit, smaller)
	}
	return err
}

// file returns the path of the series' present puzzle, whose ending depends on the format, and its content.
func (s series) file(p puzzle.Puzzle) (path string, content []byte, err error) {
	text, err := format.Text(p, s.to)
	ending := "txt"
	if strings.HasPrefix(text, "{") {
		ending = "json"
	}
	return fmt.Sprintf("%s-%05d.%s", s.stem, s.Number, ending), []byte(text), err
}
