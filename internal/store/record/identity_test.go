package record_test

import (
	"testing"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
)

const stagesOfRelease11 = `pips.stages=[
  {budget: 0.005, cpsat: {cp_model_presolve: false}},
  {budget: 0.03, model: regional, cpsat: {cp_model_presolve: false, linearization_level: 2,
    add_lp_constraints_lazily: false, cut_level: 0, root_lp_iterations: 100000}},
  {budget: 0.05, model: regional, cpsat: {linearization_level: 1}},
  {budget: 0.12, model: regional, cpsat: {cp_model_presolve: false}},
  {budget: 0.06, model: boolean, cpsat: {cp_model_presolve: false}},
  {budget: 0.06, model: regional, cpsat: {linearization_level: 2,
    add_lp_constraints_lazily: false, cut_level: 0, root_lp_iterations: 100000}}]`

func TestRecordsOfRelease11MatchUnderTodaysStages(t *testing.T) {
	for _, c := range []struct {
		kind, set string
		old       record.Run // as 1.1.0 wrote it
		want      bool
	}{
		{"pips", "model=element", record.Run{Held: config.Values{"model": "element"}}, true},
		{"pips", "model=element", record.Run{}, false},
		{"pips", "cut_level=1", record.Run{Held: config.Values{"cpsat.cut_level": 1}}, true},
		{"pips", "use_implied_bounds=true", record.Run{}, true},
		{"pips", stagesOfRelease11, record.Run{}, true},
		{"pips", "stages=[]", record.Run{Settings: config.Values{"stages": []any{}}}, true},
		{"pips", "stages=[]", record.Run{}, false},
		{"magnets", "model=element", record.Run{}, true},
		{"magnets", "model=boolean", record.Run{}, false},
		{"magnets", "stages=[]", record.Run{}, true},
	} {
		s, err := config.Load(config.Sources{Sets: []string{c.set}})
		if err != nil {
			t.Fatal(err)
		}
		c.old.Pipscp = "1.1.0"
		old := record.Record{Kind: c.kind, Run: c.old}
		now := record.Record{Run: record.Run{
			Settings: s.Changed(c.kind), Held: s.Held(c.kind), NamedDefaults: s.NamedDefaults(c.kind),
		}}
		if got := now.Identity().Matches(old.Identity()); got != c.want {
			t.Errorf("%s with %s matches %+v: %v", c.kind, c.set, c.old, got)
		}
	}
}
