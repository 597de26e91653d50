package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
)

func TestAWorkLimitGivesTheSameTablesOnABusyMachine(t *testing.T) {
	puzzletest.Long(t)
	puzzletest.ORTools(t)
	t.Chdir(t.TempDir())
	call(t, "pipscp", "generate", "pips", "-o", "set", "--want", "any", "--count", "4", "--vary", "density=0.6,1")
	studies := map[string]string{
		"nodes":              "--work-limit 0.00002 --solver search --solver search:search.ordering=false",
		"deterministic_time": "--work-limit 0.0002 --solver cpsat --solver cpsat:model=boolean",
	}
	run := func(machine string) {
		for measure, flags := range studies {
			command := "compare set --repeats 1 --by density -o " + machine + "/" + measure + " --measure " + measure
			call(t, "pipscp", strings.Fields(command+" "+flags)...)
		}
	}
	run("quiet")
	stop := keepBusy()
	run("busy")
	stop()

	for measure := range studies {
		records := must(os.ReadFile("quiet/" + measure + "/results.jsonl"))
		if !bytes.Contains(records, []byte("the work limit")) || !bytes.Contains(records, []byte(`"solution"`)) {
			t.Errorf("%s: the limit should end some runs, and not all", measure)
		}
		tables := must(filepath.Glob("quiet/" + measure + "/report-files/table*.[mt]*")) // the CSV has CPU times
		if len(tables) < 4 {
			t.Errorf("there are only %v", tables)
		}
		for _, path := range tables {
			quiet, busy := must(os.ReadFile(path)), must(os.ReadFile(strings.Replace(path, "quiet", "busy", 1)))
			if !bytes.Equal(quiet, busy) {
				t.Errorf("%s differs:\n%s\n%s", path, quiet, busy)
			}
		}
	}
}
