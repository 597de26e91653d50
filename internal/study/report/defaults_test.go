package report_test

import (
	"strings"
	"testing"

	"pipscp/internal/store/record"
)

func TestMixedDefaultsAreWarnedOf(t *testing.T) {
	by := func(solver, name, version string) record.Record {
		r := result(solver, name, "solved", 1)
		r.Run.Pipscp = version
		return r
	}
	text := string(load(t,
		by("mixed", "p1", "1.0.0+abc"), by("mixed", "p2", "1.1.0"),
		by("rebuilt", "p1", "1.1.0+abc"), by("rebuilt", "p2", "1.1.0+def.modified"),
		by("old", "p1", "1.0.0"), by("old", "p2", "1.0.0"),
	).Markdown())
	const want = "The records of mixed come from releases with different defaults"
	if !strings.Contains(text, want) || strings.Count(text, "different defaults") != 1 {
		t.Error(text)
	}
}
