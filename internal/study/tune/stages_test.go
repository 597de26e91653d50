package tune

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"pipscp/configs"
	"pipscp/internal/store/config"
)

// stagesOf spells out each run of CP-SAT that the settings mean for Pips, leaving out CP-SAT's own values.
func stagesOf(settings config.Settings) (stages []string) {
	for _, stage := range settings.Options(io.Discard)["pips"].Stages {
		text := fmt.Sprint(stage.Encoding, " ", stage.Budget)
		parameters := stage.Parameters.ProtoReflect()
		fields := parameters.Descriptor().Fields()
		for i := range fields.Len() {
			field := fields.Get(i)
			value := parameters.Get(field).String()
			if !field.IsList() && value != field.Default().String() {
				text += fmt.Sprintf(" %s=%s", field.Name(), value)
			}
		}
		stages = append(stages, text)
	}
	return stages
}

// laterStages returns the default stages after the first, under some settings. They cannot be cut from
// the whole list, where a stage that those settings make the same as the first is joined to it.
func laterStages(t *testing.T, given config.Values) []string {
	t.Helper()
	entries, _ := config.Default().Get("pips", "stages")
	later, err := config.Default().With(config.Values{"stages": entries.([]any)[1:]}, "the test")
	if err == nil {
		later, err = later.With(given, "--set")
	}
	if err != nil {
		t.Fatal(err)
	}
	if stages := stagesOf(later); len(stages) > 1 {
		return stages
	}
	return nil // it is one plain run
}

func TestTheFileMeansWhatWasRaced(t *testing.T) {
	whole, err := ParseSpace(configs.Space(), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, given := range []config.Values{
		{},
		{"model": "boolean"},
		{"cpsat.symmetry_level": 1},
		{"model": "boolean", "cpsat.linearization_level": 1},
	} {
		start, err := config.Default().With(given, "--set")
		if err != nil {
			t.Fatal(err)
		}
		space := whole.from(start, "pips", 1)
		l := &workerLab{kind: "pips", space: space, base: start}
		origin := make(point, len(space))
		before := stagesOf(start)
		if got := stagesOf(l.settings(origin, 0)); !slices.Equal(got, before) {
			t.Errorf("from %v, the start is raced as\n%v\nand not as\n%v", given, got, before)
		}
		for range 10 {
			p := space.near(origin, 6, 1, rng)
			raced := stagesOf(l.settings(p, 0))
			if raced[0] == before[0] || !slices.Equal(raced[1:], laterStages(t, given)) {
				t.Errorf("from %v, not the first stage alone was varied:\n%v\n%v", given, raced, before)
			}
			v := gain("pips", 1)
			v.Values = space.values(p)
			file, text := saved(t, filepath.Join(t.TempDir(), "tuned.yaml"), "tune", given, v)
			if got := stagesOf(file); !slices.Equal(got, raced) {
				t.Errorf("from %v, raced\n%v\nbut wrote\n%s", given, raced, text)
			}
		}
	}
}
