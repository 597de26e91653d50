package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"pipscp/internal/sys/defaults"
	"pipscp/model"
	"pipscp/puzzle/format"
	"pipscp/puzzle/implied"
	"pipscp/search"
	"pipscp/solver"
)

// Version is the version of the settings files that this release writes.
const Version = 1

// A declaration says how a setting is checked. Its default and help are in configs/default.yaml.
type declaration struct {
	parse     func(any) (any, error)
	global    bool             // it is the same for all kinds of puzzle, and has no bearing on a result
	technique search.Technique // the technique that it turns on or off
	removed   bool             // it switched a technique that is gone, and is known only so that stored files open
	only      string           // the kind of puzzle that it is for, if not all
}

// Engines and Models are the values of the settings engine and model.
var (
	Engines = namesOf(solver.Engines())
	Models  = namesOf(model.Encodings())
)

func namesOf[T ~string](values []T) []string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return names
}

// A stage holds settings itself, so naming its parser in the table below would be an initialisation cycle.
func init() { declared["stages"] = declaration{parse: listOf(parseStage)} }

var declared = map[string]declaration{
	"version":            {parse: parseVersion, global: true},
	"engine":             {parse: oneOf(Engines)},
	"model":              {parse: oneOf(Models)},
	"redundant":          {parse: ParseBool},
	"omit":               {parse: parseFamilies},
	"extension":          {parse: parseExtension},
	"time_limit":         {parse: parseDuration},
	"work_limit":         {parse: parseWork},
	"memory_limit":       {parse: parseMemory},
	"seed":               {parse: integer(0, math.MaxInt32)},
	"search.ordering":    {parse: ParseBool, technique: search.Ordering},
	"search.propagation": {parse: ParseBool, technique: search.Propagation},
	"search.supply":      {parse: ParseBool, technique: search.Supply, only: "pips"},
	"search.totals":      {parse: ParseBool, technique: search.Totals},
	"search.tiling":      {parse: ParseBool, technique: search.Tiling, only: "pips"},
	"search.restarts":    {parse: ParseBool, technique: search.Restarts},
	"search.walk":        {parse: ParseBool, removed: true, only: "magnets"},
	"search.cache":       {parse: ParseBool, technique: search.Cache},
	"search.learning":    {parse: ParseBool, technique: search.Learning},
	"search.lp":          {parse: ParseBool, technique: search.LP},
	"search.flux":        {parse: ParseBool, removed: true, only: "magnets"},
	"search.annealing":   {parse: ParseBool, removed: true, only: "magnets"},
	"solvers":            {parse: listOf(parseProgram), global: true},
	"program":            {parse: parseString, global: true},
	"ortools.library":    {parse: parseString, global: true},
	"ortools.install":    {parse: ParseBool, global: true},
}

// Keys lists every key that can be set.
func Keys() []string {
	general := append(slices.Sorted(maps.Keys(declared)), parameterKeys()...)
	keys := slices.Clone(general)
	for _, kind := range format.Kinds() {
		for _, key := range general {
			if !declared[key].global {
				keys = append(keys, kind+"."+key)
			}
		}
	}
	return keys
}

// SplitKind parts a key into the kind of puzzle that it is for, if any, and the rest.
func SplitKind(key string) (kind, rest string) {
	if kind, rest, ok := strings.Cut(key, "."); ok && slices.Contains(format.Kinds(), kind) {
		return kind, rest
	}
	return "", key
}

const techniquePrefix = "search."

// CompleteKey returns the full form of a key that was typed. A CP-SAT parameter or a technique of
// the search may go by its bare name.
func CompleteKey(key string) string {
	key = strings.ToLower(strings.TrimSpace(key))
	_, bare := SplitKind(key)
	section := strings.TrimSuffix(key, bare)
	switch {
	case declared[bare].parse != nil:
		return key
	case declared[techniquePrefix+bare].parse != nil:
		return section + techniquePrefix + bare
	case parameter(bare) != nil:
		return section + parameterPrefix + bare
	}
	return key
}

// ShortKey undoes [Settings.CompleteKey].
func (s Settings) ShortKey(key string) string {
	short := strings.NewReplacer(parameterPrefix, "", techniquePrefix, "", ParametersPrefix, "").Replace(key)
	if s.CompleteKey(short) != key {
		return key
	}
	return short
}

// OfTheRun lists the settings that say how a solver is tried, and are no part of the solver.
var OfTheRun = []string{"time_limit", "work_limit", "seed"}

// A wrongValue is an error that knows the dotted path of the value at fault, such as solvers.1.command.
type wrongValue struct {
	path string
	error
}

func (w wrongValue) Unwrap() error { return w.error }

// under puts the key of a section, or the number of an entry in a list, before the path of an error.
func under(key string, err error) error {
	if inner, ok := errors.AsType[wrongValue](err); ok {
		key += "." + inner.path
	}
	return wrongValue{key, err}
}

// Check returns the value of key in its one standard form.
func Check(key string, value any) (_ any, err error) {
	defer func() {
		if err != nil {
			err = under(key, err)
		}
	}()
	kind, bare := SplitKind(key)
	d, known := declared[bare]
	if name, ok := strings.CutPrefix(bare, parameterPrefix); ok {
		field := parameter(name)
		if field == nil {
			meant := strings.TrimPrefix(nearest(bare, parameterKeys()), parameterPrefix)
			return nil, fmt.Errorf("no CP-SAT parameter %.100q; did you mean %q?", name, meant)
		}
		d.parse, known = parameterParser(field), true
	}
	if IsParameter(bare) { // [Settings.With] checks its name
		d.parse, known = parseString, true
	}
	switch {
	case !known:
		return nil, fmt.Errorf("no setting %.100q; did you mean %q?", key, nearest(key, Keys()))
	case d.global && kind != "":
		return nil, fmt.Errorf("%s is the same for all kinds of puzzle; move it out of %s", bare, kind)
	case value == nil:
		return nil, fmt.Errorf("%s has no value", key)
	}
	checked, err := d.parse(value)
	if word, isWord := value.(string); isWord && err != nil {
		return nil, fmt.Errorf("%s is %.60q, which %w", key, word, err)
	} else if err != nil {
		return nil, fmt.Errorf("%s %w", key, err)
	}
	return checked, nil
}

// Tunable returns the standard form of a value, and refuses a key that tuning may not vary.
func (s Settings) Tunable(key string, value any) (any, error) {
	if kind, _ := SplitKind(key); kind != "" || declared[key].global || slices.Contains(OfTheRun, key) {
		return nil, fmt.Errorf("%s cannot be tuned; name a setting of the solver, without a kind of puzzle", key)
	}
	if err := s.checkProgram(Values{key: value}); err != nil {
		return nil, err
	}
	return Check(key, value)
}

// nearest returns the name that is most like word. Leaving out the section of a name counts as one slip.
func nearest(word string, names []string) string {
	word = strings.ToLower(word[:min(len(word), 100)])
	distance := func(name string) int {
		name = strings.ToLower(name)
		leaf := func(s string) string { return s[strings.LastIndexByte(s, '.')+1:] }
		return min(levenshtein.ComputeDistance(word, name), 1+levenshtein.ComputeDistance(leaf(word), leaf(name)))
	}
	return slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
}

// text returns a scalar as it would be typed on the command line.
func text(value any) string {
	if f, ok := value.(float64); ok {
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return strings.TrimSpace(fmt.Sprint(value))
}

func oneOf(names []string) func(any) (any, error) {
	return func(value any) (any, error) {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text(value)) }); i >= 0 {
			return names[i], nil
		}
		return nil, fmt.Errorf("is not one of %s; did you mean %q?", strings.Join(names, " "), nearest(text(value), names))
	}
}

func parseString(value any) (any, error) {
	if s, ok := value.(string); ok {
		return s, nil
	}
	return nil, errors.New("is not one word or line; put it in quotes")
}

// ParseBool reads true or false, in any of their usual spellings.
func ParseBool(value any) (any, error) {
	switch strings.ToLower(text(value)) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return nil, errors.New("is not true or false")
}

func integer(lo, hi int64) func(any) (any, error) {
	return func(value any) (any, error) {
		// Unlike ParseInt, this takes 1e3 and 1_000 as files have them, and still reads 010 as ten.
		x, ok := new(big.Rat).SetString(strings.ReplaceAll(text(value), "/", "?"))
		if !ok || !x.IsInt() || !x.Num().IsInt64() || x.Num().Int64() < lo || x.Num().Int64() > hi {
			return nil, fmt.Errorf("is not a whole number from %d to %d", lo, hi)
		}
		return x.Num().Int64(), nil
	}
}

func parseVersion(value any) (any, error) {
	version, err := integer(1, Version)(value)
	if err != nil {
		return nil, fmt.Errorf(
			"is not %d, the version that this pipscp reads; a later pipscp may have written the file", Version)
	}
	return version, nil
}

// Duration reads a time such as 500ms or 2m. A bare number is seconds.
func Duration(s string) (time.Duration, error) {
	if seconds, err := strconv.ParseFloat(s, 64); err == nil {
		s = text(seconds) + "s" // without any exponent
	}
	d, err := time.ParseDuration(s)
	if err != nil || d < 0 {
		return 0, errors.New("is not a time such as 500ms, 5s or 2m")
	}
	return d, nil
}

func parseDuration(value any) (any, error) {
	d, err := Duration(text(value))
	return d.String(), err
}

// parseWork takes seconds of deterministic work, which are written as a time is.
func parseWork(value any) (any, error) {
	d, err := Duration(text(value))
	if err != nil {
		return nil, errors.New("is not seconds of deterministic work, such as 0.5 or 20")
	}
	return float64(d) / float64(time.Second), nil
}

func parseMemory(value any) (any, error) {
	switch n, ok := defaults.Megabytes(text(value)); {
	case !ok:
		return nil, errors.New("is not a size such as 500MB or 4GB")
	case n%1024 == 0:
		return fmt.Sprintf("%dGB", n/1024), nil
	default:
		return fmt.Sprintf("%dMB", n), nil
	}
}

// parseFamilies takes the names of families of implied constraints, as a list or as one line.
func parseFamilies(value any) (any, error) {
	families, err := implied.Parse(strings.Trim(text(value), "[]"))
	if err != nil {
		return nil, fmt.Errorf("has a wrong name: %w", err)
	}
	return families.String(), nil
}
