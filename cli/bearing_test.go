package cli

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pipscp/internal/store/config"
)

// ignoredIn returns the notices for a command line, without running its verb.
func ignoredIn(t *testing.T, line string) string {
	t.Helper()
	cmd, args, err := new(app).root().Find(strings.Fields(line))
	if err == nil {
		err = cmd.ParseFlags(args)
	}
	if err != nil {
		t.Fatal(err)
	}
	sources := config.Sources{
		Profile: must(cmd.Flags().GetString("profile")), Sets: must(cmd.Flags().GetStringArray("set")),
	}
	if cmd.Flags().Changed("engine") {
		sources.Flags = map[string]string{"engine": must(cmd.Flags().GetString("engine"))}
	}
	notices, _ := ignored(cmd, must(config.Load(sources))) // a script tests the refusals
	return strings.Join(notices, "\n")
}

func TestWhichSettingsEachVerbHeeds(t *testing.T) {
	const (
		limits   = " time_limit work_limit memory_limit seed "
		ofModel  = " extension model redundant omit stages "
		ofCPSAT  = ofModel + "cpsat.* ortools.* "
		ofSearch = " omit search.ordering search.propagation search.supply search.totals search.tiling search.restarts " +
			"search.learning search.lp "
	)
	values := map[string]string{
		"engine": "cpsat", "model": "boolean", "solvers": "[]", "stages": "[]", "memory_limit": "1GB", "omit": "totals",
		"extension": "none",
	}
	for line, heeded := range map[string]string{
		"solve":                          "engine" + limits + ofCPSAT,
		"solve --engine search":          "engine" + limits + ofSearch,
		"solve --engine portfolio":       "engine" + limits + ofSearch + ofCPSAT,
		"solve --engine portfolio --all": "engine" + limits + ofSearch,
		"count --engine search":          "engine" + limits + "omit search.*",
		"explain --engine portfolio":     "engine" + limits + ofSearch + ofCPSAT,
		"prove":                          limits + ofSearch,
		"batch":                          "engine" + limits + ofCPSAT,
		"tune --engine search":           "engine" + limits + ofSearch,
		"tune --space s":                 "engine" + limits + ofSearch + ofCPSAT,
		"compare":                        "solvers" + limits + ofSearch + ofCPSAT,
		"compare --solver search":        "solvers" + limits + ofSearch,
		"compare --solver search --vary engine=a,b":  "solvers" + limits + ofSearch + ofCPSAT,
		"compare --solver fast":                      "solvers" + limits + "ortools.* " + workerKeys,
		"generate magnets":                           "time_limit seed",
		"generate pips --want hard --against search": "time_limit memory_limit seed" + ofSearch,
		"convert --to svg":                           "",
		"convert --to cnf":                           "time_limit memory_limit",
		"convert --to minizinc":                      "time_limit",
		"convert --to minizinc --encoding strong":    "time_limit memory_limit omit",
		"convert --to cpsat":                         "time_limit memory_limit" + ofModel,
		"ortools status":                             "ortools.library",
		"config":                                     "*",
	} {
		for _, row := range config.Default().Rows(false) {
			_, key := config.SplitKind(row.Key)
			value := cmp.Or(values[key], "1")
			if key == "program" {
				continue // it needs an entry, and then takes the place of the engine
			}
			notice := ignoredIn(t, line+" --set "+key+"="+value)
			if strings.Contains(notice, "--set "+key+" is ignored") == matches(heeded, key) {
				t.Errorf("%s, with %s: the notice is %q", line, key, notice)
			}
		}
	}
}

func TestFlagsThatDependOnOthers(t *testing.T) {
	for line, want := range map[string]bool{
		"solve --log":                                   false,
		"solve --log --engine search":                   true,
		"solve --profile fast":                          false,
		"solve --profile stock --engine search":         true,
		"solve --seed 2 --set random_seed=3":            true,
		"solve --set pips.engine=search --model x":      false,
		"solve --engine search --set pips.walk=off":     true,
		"convert --to cpsat --profile fast":             false,
		"convert --to letters --time-limit 1":           true,
		"verify --of cpsat --model boolean":             false,
		"verify --of opb --model boolean":               true,
		"convert --to cnf --encoding strong":            false,
		"convert --to minizinc --encoding strong":       false,
		"verify --encoding strong":                      false,
		"verify --of cpsat --encoding strong":           true,
		"batch -o a.csv --retry":                        false,
		"batch -o - --retry":                            true,
		"batch --set log_search_progress=true":          true,
		"generate pips --set pips.seed=2":               false,
		"generate pips --set magnets.seed=2":            true,
		"compare --solver fast --model boolean":         true,
		"compare --solver cpsat:lp=off --model boolean": false,
	} {
		if notice := ignoredIn(t, line); (notice != "") != want {
			t.Errorf("%s: the notice is %q", line, notice)
		}
	}
}

func TestEveryFlagOfEveryVerbIsNoticedWhenRepeated(t *testing.T) {
	lists := []string{"vary", "solver", "known", "columns", "where", "by", "label"}
	takeOne := []string{"count --by", "batch --solver", "tune --solver"}
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			notices := repeated(cmd, []string{"--" + flag.Name + "=1", "file", "--" + flag.Name + "=1"})
			isList := slices.Contains(lists, flag.Name) && !slices.Contains(takeOne, cmd.Name()+" --"+flag.Name)
			if (len(notices) == 0) != isList {
				t.Errorf("%s --%s: %q", cmd.CommandPath(), flag.Name, notices)
			}
		})
		for _, verb := range cmd.Commands() {
			walk(verb)
		}
	}
	walk(new(app).root())
}
