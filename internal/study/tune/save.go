package tune

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/internal/sys/whole"
	"pipscp/puzzle/format"
)

// CheckOutput finds out whether Save can write to path, before the budget is spent.
func CheckOutput(path string) error {
	if ending := filepath.Ext(path); ending == ".json" || ending == ".toml" {
		return fmt.Errorf("%s: tune writes YAML, so give the file the ending .yaml", path)
	}
	if _, err := readEarlier(path); err != nil {
		return err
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
	notes, values := t.outcome(command, verdicts)
	if len(kept) > 0 {
		values = old.mergedWith(values, kept)
	}
	for _, kind := range kept {
		notes = append(notes, old.noteOn(kind))
	}
	text := settingsFile(notes, values)
	if stopped {
		t.Journal.setAside(textOf(before), text)
	}
	err = whole.Write(path, text)
	return kept, err == nil, err
}

func anyStopped(verdicts []Verdict) bool {
	return slices.ContainsFunc(verdicts, func(v Verdict) bool { return v.Stopped })
}

// An earlier is a file that tuning wrote before. The zero value stands for none.
type earlier struct {
	notes  []string // the paragraphs of its head, of which the first says how it was made
	values config.Values
}

func readEarlier(path string) (earlier, error) {
	if !holdsText(path) {
		return earlier{}, nil
	}
	text, err := config.ReadText(path)
	if err != nil || !strings.HasPrefix(string(text), "# "+madeBy) {
		return earlier{}, fmt.Errorf("%s was not written by tune, so it is left as it is; name another file", path)
	}
	settings, err := config.Default().WithFile(path)
	if err != nil {
		return earlier{}, fmt.Errorf("%w; the file is left as it is, so mend it or name another", err)
	}
	var head strings.Builder
	for line := range strings.Lines(string(text)) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		head.WriteString(strings.TrimPrefix(comment, " "))
	}
	values := settings.Flatten()
	delete(values, "version")
	return earlier{strings.Split(strings.TrimSpace(head.String()), "\n\n"), values}, nil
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

// betterThan lists the kinds for which the file holds more than the verdicts. A kind's section gives way
// only to a measured gain, and a tuning that was stopped replaces nothing unless it found something.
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

// mergedWith returns settings that mean what the file did for the kept kinds, and what fresh does for the others.
// Each kind's general keys move into its section, lest they change what was measured for another kind.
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

// noteOn returns what the file says of a kind, and which command found that.
func (e earlier) noteOn(kind string) string {
	const keptFrom = "\nKept from: "
	note := kind + ": the settings are as they were."
	for _, paragraph := range e.notes {
		if strings.HasPrefix(paragraph, kind+": ") {
			note = paragraph
		}
	}
	if strings.Contains(note, keptFrom) {
		return note
	}
	return note + keptFrom + strings.TrimPrefix(e.notes[0], madeBy)
}
