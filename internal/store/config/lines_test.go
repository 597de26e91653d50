package config

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestAFaultHasItsLineAndNoWordOfGo(t *testing.T) {
	ofGo := regexp.MustCompile(`map\[|interface|<nil>|unmarshal|!!`)
	for _, c := range []struct{ name, text, want string }{
		{
			"a.yaml", "solvers:\n- {name: a, command: a}\n- name: b\n  command: b\n  Timeout: 5",
			`a.yaml:5: solvers has an entry whose "timeout" is not one of`,
		},
		{"a.toml", "[[solvers]]\nname='a'\ncommand='a'\n[[solvers]]\nname='b'\ncmd='b'", `a.toml:6: solvers has an entry`},
		{"a.json", "{\"solvers\": [\n{\"name\": \"a\",\n\"cmd\": \"a\"}]}", `a.json:3: solvers has an entry whose "cmd"`},
		{"a.yaml", "seed: 1\nsolvers:\n- name: a", "a.yaml:3: solvers is not a list of entries"},
		{"a.yaml", "pips:\n  stages:\n  - budget: 1\n    cpsat:\n      cut_levl: 1", `a.yaml:5: pips.stages has a wrong`},
		{"a.yaml", "stages:\n- budget: 1\n  model: [{a: b}]", "a.yaml:3: stages has a wrong entry: model is not one of"},
		{"a.yaml", "seed: 1\ncpsat:\n  num_workers: two", `a.yaml:3: cpsat.num_workers is "two"`},
		{"a.toml", "seed = 1\n[cpsat]\nnum_worker = 2", `a.toml:3: no CP-SAT parameter`},
		{"a.yaml", "version: [{a: }]", "a.yaml:1: version is not 1"},
		{"a.yaml", "# mine\nseed=1", "a.yaml:2: write keys with"},
		{"a.yaml", "- seed: 1", "a.yaml:1: write keys with"},
		{"a.json", "\n[1]", "a.json:2: write keys with"},
		{"a.json", "{\"seed\": 1}\n{\"seed\": 2}", "a.json:2: this is not JSON"},
		{"a.json", "{\"seed\": 1}\n}, \"model\": 2}", "a.json:2: this is not JSON"},
		{"a.toml", "seed = 1\nSeed = 2", "a.toml:2: seed is set twice"},
		{"a.toml", "[solvers]\nname = 'a'\n[[solvers]]", "a.toml:3: solvers is set twice"},
		{"a.yaml", "# caf\xE9\nortools: {library: caf\xE9}", "a.yaml:2: a byte here is no text; save the file as UTF-8"},
		{"a.yaml", "solvers:\n- {name: a, command: [a, {b}]}", "a.yaml:2: solvers has an entry whose \"command\" is not"},
		{"a.yaml", "cpsat: {default_restart_algorithms: [A, B]}", "a.yaml:1: cpsat.default_restart_algorithms is not"},
	} {
		_, err := Default().WithFile(file(t, c.name, c.text))
		if got := fmt.Sprint(err); !strings.Contains(got, c.want) || ofGo.MatchString(got) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
