package config

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pipscp/configs"
)

func file(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, sources Sources) Settings {
	t.Helper()
	s, err := Load(sources)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEachSourceOutranksTheOneBefore(t *testing.T) {
	var sources Sources
	expect := func(key string, want any, from string) {
		t.Helper()
		if got, source := load(t, sources).Get("pips", key); got != want || !strings.HasSuffix(source, from) {
			t.Errorf("%s is %v from %s, want %v from %s", key, got, source, want, from)
		}
	}
	expect("seed", int64(1), "default")
	sources.Profile = "stock"
	expect("cpsat.symmetry_level", int64(2), "profile stock")
	sources.File = file(t, "mine.yaml", "seed: 2\ncpsat:\n  symmetry_level: 3\n")
	expect("cpsat.symmetry_level", int64(3), "mine.yaml")
	expect("cpsat.linearization_level", int64(1), "profile stock")
	sources.Environ = []string{"PIPSCP_SEED=3"}
	expect("seed", int64(3), "PIPSCP_SEED")
	sources.Flags = map[string]string{"seed": "4"}
	expect("seed", int64(4), "--seed")
}

func TestThreeSyntaxesMeanTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"a.yaml": "\uFEFFtime_limit: 7\r\npips:\r\n  cpsat: {search_branching: fixed_search}\r\n",
		"a.toml": "time_limit = 7\n[pips.cpsat]\nsearch_branching = 'FIXED_SEARCH'\n",
		"a.json": `{"time_limit": "7s", "pips": {"cpsat": {"search_branching": 1}}}`,
	} {
		options := load(t, Sources{File: file(t, name, text)}).Options(io.Discard)
		pips, magnets := options["pips"], options["magnets"]
		if pips.TimeLimit != 7*time.Second || pips.Stages[0].Parameters.GetSearchBranching().String() != "FIXED_SEARCH" ||
			magnets.Stages[0].Parameters.SearchBranching != nil {
			t.Errorf("%s: %+v", name, options)
		}
	}
}

func TestEveryParameterCanBeSet(t *testing.T) {
	for _, row := range Default().Rows(true) {
		s, err := Default().With(Values{row.Key: row.Value}, "test")
		if err != nil {
			t.Fatal(err)
		}
		_, name, ok := strings.Cut(row.Key, parameterPrefix)
		if ok && !parameter(name).IsList() && !strings.HasPrefix(row.Key, "magnets.") {
			if !s.plan("pips")[0].Parameters.ProtoReflect().Has(parameter(name)) {
				t.Errorf("%s did not reach CP-SAT", row.Key)
			}
		}
	}
}

func TestRefusalsNameTheCure(t *testing.T) {
	for want, sources := range map[string]Sources{
		`did you mean "num_workers"`:      {Sets: []string{"cpsat.num_worker=2"}},
		`did you mean "time_limit"`:       {File: file(t, "a.yaml", "timelimit: 5")},
		`did you mean "boolean"`:          {Flags: map[string]string{"model": "bolean"}},
		"did you mean PIPSCP_TIME_LIMIT":  {Environ: []string{"PIPSCP_TIMELIMIT=5"}},
		"is not a time":                   {Sets: []string{"time_limit=-1"}},
		"is not a whole number":           {Sets: []string{"num_workers=1.5"}},
		"a later pipscp":                  {File: file(t, "a.yaml", "version: 2\nnovelty: 1")},
		"a.json:1: seed is set twice":     {File: file(t, "a.json", `{"seed": 1, "Seed": 2}`)},
		"a.yaml:2: a second YAML documen": {File: file(t, "a.yaml", "seed: 1\n---\nseed: 2")},
		"a.json:3: this is not JSON":      {File: file(t, "a.json", "{\n\"seed\": 1,\n}")},
		"a.json:1: this is not JSON":      {File: file(t, "a.json", "")},
		"a.toml:2: this is not TOML":      {File: file(t, "a.toml", "seed = 1\nmodel = boolean")},
		"the profiles are":                {Profile: "quick"},
	} {
		if _, err := Load(sources); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestProfilesLoadAndFlatten(t *testing.T) {
	for _, name := range configs.Profiles() {
		s := load(t, Sources{Profile: name, Sets: []string{"magnets.seed=5"}})
		again, err := Default().With(s.Flatten(), "flat")
		for _, kind := range []string{"pips", "magnets"} {
			if err != nil || !reflect.DeepEqual(again.Changed(kind), s.Changed(kind)) {
				t.Errorf("%s, %s: %v became %v (%v)", name, kind, s.Changed(kind), again.Changed(kind), err)
			}
		}
	}
}

func TestWordsAreAsTypedAndIntegersAreDecimal(t *testing.T) {
	const entry = "{name: 1.10, command: [prog, 0.950, 1.10, 010, 1e3]}"
	for _, sources := range []Sources{
		{File: file(t, "a.yaml", "seed: 010\nsolvers: ["+entry+"]")},
		{File: file(t, "a.toml", "seed = 1_0\n[[solvers]]\nname = 1.10\ncommand = ['prog', 0.950, 1.10, '010', 1e3]")},
		{File: file(t, "a.json", `{"seed": 1e1, "solvers": [{"name": 1.10, "command": ["prog", 0.950, 1.10, "010", 1e3]}]}`)},
		{Sets: []string{"seed=010", "solvers=" + entry}},
		{Environ: []string{"PIPSCP_SEED=010", "PIPSCP_SOLVERS=" + entry}},
	} {
		s := load(t, sources)
		seed, _ := s.Get("", "seed")
		if p := s.Programs()[0]; fmt.Sprintln(seed, p.Name, p.Command) != "10 1.10 [prog 0.950 1.10 010 1e3]\n" {
			t.Errorf("%v gives the seed %v and %v", sources, seed, p)
		}
	}
}

func TestAnEmptyFileSetsNothing(t *testing.T) {
	for _, name := range []string{"a.yaml", "a.toml"} {
		if flat := load(t, Sources{File: file(t, name, "")}).Flatten(); len(flat) > 0 {
			t.Errorf("%s sets %v", name, flat)
		}
	}
}
