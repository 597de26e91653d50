package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func nest(open, middle, end string, levels int) string {
	return strings.Repeat(open, levels) + middle + strings.Repeat(end, levels)
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestFilesPastTheLimitsAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"nested.json":   {nest(`{"a":`, "1", "}", 9000), errTooMuch},
		"not-yaml.json": {nest(`{"\ud83d\ude00":`, "1", "}", 9000), errTooMuch},
		"shadowed.json": {`{"a":` + nest(`{"a":`, "1", "}", 9000) + `,"a":1}`, errTooMuch},
		"nested.yaml":   {nest("{a: ", "1", "}", 9000), errTooMuch},
		"nested.toml":   {"a=" + nest("{a=", "1", "}", 9000), errTooMuch},
		"lists.toml":    {"a=" + nest("[", "1", "]", 9000), errTooMuch},
		"dots.toml":     {strings.Repeat("a.", 20000) + "a=1", errTooMuch},
		"table.toml":    {"[" + strings.Repeat("a.", 20000) + "a]", errTooMuch},
		"dots.json":     {`{"` + strings.Repeat("a.", 20000) + `":1}`, errTooMuch},
		"circle.yaml":   {"a: &a [*a]", errTooMuch},
		"wide.toml":     {numbered("k%d=%d\n", 15000), errTooMuch},
		"wide.yaml":     {numbered("k%d: %d\n", 15000), errTooMuch},
		"aliases.yaml":  {"k: &a0 1\n" + numbered("k%[1]d: &a%[2]d [*a%[1]d, *a%[1]d, *a%[1]d]\n", 14), errTooMuch},
		"copies.yaml":   {"a: &a " + strings.Repeat("x", 9000) + "\nb: [" + strings.Repeat("*a,", 900) + "]", errTooMuch},
		"long-key.json": {`{"` + strings.Repeat("k", 9000) + `":{` + numbered(`"%d":%d,`, 900) + `"a":1}}`, errTooMuch},
		"large.yaml":    {strings.Repeat("#", maxBytes+1), errTooLarge},
	} {
		_, err := Default().WithFile(file(t, name, c.text))
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %.200v, want %v", name, err, c.want)
		}
	}
}

func TestListsInTextHaveTheLimitsToo(t *testing.T) {
	for list, want := range map[string]string{
		nest("{subsolver_params: [", "", "]}", 2000): errTooMuch.Error(),
		strings.Repeat("{},", 15000):                 errTooMuch.Error(),
		"{name: a, name: b}":                         "name is set twice",
		"{subsolver_params: '{name: a}'}":            "write them as a list",
	} {
		for _, sources := range []Sources{
			{Sets: []string{"subsolver_params=" + list}},
			{Environ: []string{"PIPSCP_CPSAT_SUBSOLVER_PARAMS=" + list}},
		} {
			if _, err := Load(sources); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%.40s: got %.200v, want %s", list, err, want)
			}
		}
	}
}

func TestRealFilesAreWithinTheLimits(t *testing.T) {
	everything := Values{}
	for _, key := range Keys() {
		value, _ := Default().Get(SplitKind(key))
		everything[key] = value
	}
	text, err := json.MarshalIndent(everything, "", "    ")
	if err != nil {
		t.Fatal(err)
	}
	load(t, Sources{File: file(t, "everything.json", string(text))})

	want := []any{Values{"name": "mine", "subsolvers": []any{"a"}}}
	for name, text := range map[string]string{
		"a.yaml": "pips: &both\n  cpsat: {subsolver_params: [{name: mine, subsolvers: [a]}]}\nmagnets:\n  <<: *both\n",
		"a.toml": "# mine\n[[magnets.cpsat.subsolver_params]] # one\nname = 'mine'\nsubsolvers = [\n'a', # two\n]\n",
	} {
		got, _ := load(t, Sources{File: file(t, name, text)}).Get("magnets", "cpsat.subsolver_params")
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
