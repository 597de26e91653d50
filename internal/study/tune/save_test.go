package tune

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pipscp/internal/store/config"
	"pipscp/internal/study/stats"
)

// gain is a verdict that a restart period is twice as fast.
func gain(kind string, period int64) Verdict {
	const key = "cpsat.restart_period"
	return Verdict{
		Kind: kind, Values: config.Values{key: period}, Changes: []Change{{Key: key, From: 50, To: period}},
		SpeedUp: stats.Ratio{Value: 2, Low: 1.5, High: 3, Pairs: 20},
	}
}

// saved tunes from some settings into a file, and returns what that then means and says.
func saved(t *testing.T, path, command string, start config.Values, verdicts ...Verdict) (config.Settings, string) {
	t.Helper()
	settings, err := config.Default().With(start, "a flag")
	if err == nil {
		_, _, err = (&Tuning{Settings: settings}).Save(path, command, verdicts)
	}
	if err == nil {
		settings, err = config.Default().WithFile(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	return settings, string(text)
}

func TestOnlyAMeasuredGainReplacesASection(t *testing.T) {
	unmeasured := gain("pips", 7)
	unmeasured.SpeedUp, unmeasured.Stopped = stats.Ratio{}, true
	for name, pips := range map[string][]Verdict{
		"no puzzle":  nil,
		"no gain":    {{Kind: "pips"}},
		"stopped":    {{Kind: "pips", Stopped: true}},
		"unmeasured": {unmeasured},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "tuned.yaml")
			start := config.Values{"model": "boolean", "ortools.install": false}
			before, first := saved(t, path, "first", start, gain("magnets", 1), gain("pips", 2))
			if _, text := saved(t, path, "idle", nil, pips...); text != first {
				t.Errorf("a run that found nothing wrote:\n%s", text)
			}

			start = config.Values{"redundant": false}
			alone, _ := saved(t, path+".yaml", "alone", start, gain("magnets", 3))
			for range 2 {
				after, text := saved(t, path, "second", start, append([]Verdict{gain("magnets", 3)}, pips...)...)
				install, _ := after.Get("", "ortools.install")
				if !reflect.DeepEqual(after.Changed("pips"), before.Changed("pips")) ||
					!reflect.DeepEqual(after.Changed("magnets"), alone.Changed("magnets")) || install != false {
					t.Errorf("the settings are wrong:\n%s", text)
				}
				if !strings.Contains(text, "2, was 50") || strings.Contains(text, "1, was 50") ||
					strings.Count(text, "Made by: first") != 1 {
					t.Errorf("the notes are wrong:\n%s", text)
				}
			}
		})
	}
}

func TestAStoppedTuningKeepsGeneralKeys(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tuned.yaml")
	_, first := saved(t, path, "first", config.Values{"model": "boolean"}, Verdict{Kind: "pips"})
	if _, text := saved(t, path, "second", nil, Verdict{Kind: "pips", Stopped: true}); text != first {
		t.Errorf("the file is now:\n%s", text)
	}
}

func TestAFileOfAnEarlierReleaseKeepsItsSettingsAndFigures(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tuned.yaml")
	old, _ := os.ReadFile("../../../testdata/v1.2/tuned.yaml")
	if err := os.WriteFile(path, old, 0o666); err != nil {
		t.Fatal(err)
	}
	before, _ := config.Default().WithFile(path)
	after, text := saved(t, path, "again", nil, gain("magnets", 3))
	if !reflect.DeepEqual(after.Changed("pips"), before.Changed("pips")) || !strings.Contains(text, "time is 2.75") {
		t.Errorf("the file is now:\n%s", text)
	}
}

func TestTheWorthOfAChangeIsWordedInItsMeasure(t *testing.T) {
	v := gain("pips", 3)
	inTime := v.String()
	v.Measure = "conflicts"
	if !strings.Contains(inTime, "times as long") || !strings.Contains(v.String(), "times as many conflicts") {
		t.Errorf("%s\n%s", inTime, v)
	}
}
