package tune

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pipscp/cpsat"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/defaults"
	"pipscp/internal/sys/display"
	"pipscp/internal/sys/version"
	"pipscp/internal/sys/whole"
	"pipscp/puzzle/format"
)

// CheckOutput finds out whether Save can write to path, before the budget is spent.
func (t *Tuning) CheckOutput(path string) error {
	if ending := filepath.Ext(path); ending == ".json" || ending == ".toml" {
		return fmt.Errorf("%s: tune writes YAML, so give the file the ending .yaml", path)
	}
	old, err := readEarlier(path)
	if err != nil {
		return err
	}
	if program, _ := old.values["program"].(string); old.notes != nil && program != t.Settings.Program().Name {
		return fmt.Errorf("%s was tuned for %s, and is left as it is; name another file", path, cmp.Or(program, "an engine"))
	}
	return whole.Check(path)
}

// Save writes the outcome to path, and returns the kinds of puzzle for which the file keeps what an
// earlier tuning put there. If that leaves nothing new to write, the file is not touched.
// What an interruption of this tuning wrote does not count as earlier.
func (t *Tuning) Save(path, command string, verdicts []Verdict) (kept []string, wrote bool, err error) {
	before := t.Journal.Before(path)
	old, err := readEarlier(before)
	if err != nil {
		return nil, false, err
	}
	kept, stopped := old.betterThan(verdicts), anyStopped(verdicts)
	verdicts = slices.DeleteFunc(slices.Clone(verdicts), func(v Verdict) bool { return slices.Contains(kept, v.Kind) })
	if len(verdicts) == 0 {
		if before != path {
			err = whole.Write(path, textOf(before))
		}
		return kept, false, err
	}
	values, notes := t.outcome(verdicts), map[string]string{}
	for _, v := range verdicts {
		notes[v.Kind] = fmt.Sprintf("Made by: %s\n%s.\n%v\n", display.Printable(command), t.circumstances(), v)
	}
	if len(kept) > 0 {
		values = old.mergedWith(values, kept)
	}
	for _, kind := range kept {
		notes[kind] = old.notes[kind]
	}
	text := settingsFile(display.Printable(command), values, notes)
	if stopped {
		t.Journal.setAside(textOf(before), text)
	}
	err = whole.Write(path, text)
	return kept, err == nil, err
}

func (t *Tuning) circumstances() string {
	with := fmt.Sprintf("with pipscp %s and OR-Tools %s", version.String(), cpsat.Version)
	if t.CountsWork() {
		return with // the file must not differ by the day and the machine
	}
	return fmt.Sprintf("on %s, %s on %s", t.Start.Format("2006-01-02"), with, record.CPUModel())
}

// outcome returns the settings that tuning arrived at.
func (t *Tuning) outcome(verdicts []Verdict) config.Values {
	values := t.Settings.Flatten()
	maps.DeleteFunc(values, func(key string, _ any) bool {
		kind, bare := config.SplitKind(key)
		_, source := t.Settings.Get(cmp.Or(kind, format.Kinds()[0]), bare) // without a kind, all have one source
		// A limit or seed that was given for this run is not meant for the next.
		return slices.Contains(config.OfTheRun, bare) && byFlag(source)
	})
	if t.Settings.Program().Command != nil { // these only kept OR-Tools from being loaded
		delete(values, "engine")
		delete(values, "extension")
	}
	for _, v := range verdicts {
		if v.kept() {
			for key, value := range t.Settings.ForFirstStage(v.Kind, v.Values) {
				values[v.Kind+"."+key] = value
			}
		}
	}
	return values
}

// mark begins each file that tune writes, and has in every release.
const mark = "# Made by: "

func settingsFile(command string, values config.Values, notes map[string]string) []byte {
	text := bytes.NewBufferString(fmt.Sprintf("%s%s\nversion: %d\n", mark, command, config.Version))
	file := defaults.Nest(values)
	delete(file, "version")
	file[config.Tuned] = notes
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	_ = encoder.Encode(file) // checked values always encode
	return text.Bytes()
}

func anyStopped(verdicts []Verdict) bool {
	return slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Stopped })
}

// An earlier holds what an earlier tuning wrote to a file. The zero value stands for no such file.
type earlier struct {
	notes  map[string]string // by kind
	values config.Values
}

func readEarlier(path string) (earlier, error) {
	if !holdsText(path) {
		return earlier{}, nil
	}
	text, err := config.ReadText(path)
	if err != nil || !strings.HasPrefix(string(text), mark) {
		return earlier{}, fmt.Errorf("%s was not written by tune, so it is left as it is; name another file", path)
	}
	settings, err := config.Default().WithFile(path)
	if err != nil {
		return earlier{}, fmt.Errorf("%w; the file is left as it is, so mend it or name another", err)
	}
	file, _ := config.ParseYAML(text) // it has just been read
	e := earlier{map[string]string{}, settings.Flatten()}
	for _, kind := range format.Kinds() {
		e.notes[kind], _ = file.Field(config.Tuned).Field(kind).Value.(string)
		if file.Field(config.Tuned).Value == nil { // releases up to 1.2.0 wrote comments, which are kept whole
			e.notes[kind], _, _ = strings.Cut(string(text), "version: ")
		}
	}
	return e, nil
}

func holdsText(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// textOf returns nothing for a path that is no file, or cannot be read.
func textOf(path string) (text []byte) {
	if holdsText(path) {
		text, _ = os.ReadFile(path)
	}
	return text
}

// betterThan lists the kinds of puzzle for which the file is to keep its settings. A kind's section gives way only to a
// measured gain, and a tuning that was stopped replaces nothing unless it found something.
func (e earlier) betterThan(verdicts []Verdict) (kinds []string) {
	if e.notes == nil {
		return nil
	}
	stopped := anyStopped(verdicts)
	for _, kind := range format.Kinds() {
		gained := slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Kind == kind && v.Gain() })
		found := slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Kind == kind && v.kept() })
		if e.hasSection(kind) && !gained || stopped && !found {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (e earlier) hasSection(kind string) bool {
	for key := range e.values {
		if strings.HasPrefix(key, kind+".") {
			return true
		}
	}
	return false
}

// mergedWith returns settings that mean the same as the file for the kept kinds, and the same as fresh for the other
// kinds. The general keys of each move into the sections, so that they cannot change what was measured for another
// kind.
func (e earlier) mergedWith(fresh config.Values, kept []string) config.Values {
	merged := maps.Clone(e.values)
	maps.Copy(merged, fresh)
	maps.DeleteFunc(merged, func(key string, _ any) bool { return !config.Global(key) })
	for _, kind := range format.Kinds() {
		source := fresh
		if slices.Contains(kept, kind) {
			source = e.values
		}
		for key, value := range source {
			section, bare := config.SplitKind(key)
			_, overridden := source[kind+"."+key]
			if section == kind || section == "" && !config.Global(key) && !overridden {
				merged[kind+"."+bare] = value
			}
		}
	}
	return merged
}
