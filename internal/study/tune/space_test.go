package tune

import (
	"fmt"
	"strings"
	"testing"

	"pipscp/configs"
	"pipscp/internal/store/config"
)

func TestASpaceHasTheLimitsOfSettings(t *testing.T) {
	for values, want := range map[string]string{
		strings.Repeat("[", 9000) + strings.Repeat("]", 9000): "too many values or over",
		"[" + strings.Repeat("1,", 15000) + "]":               "too many values or over",
		"[{" + strings.Repeat("a,", 1000) + "}]":              "a is set twice",
	} {
		_, err := ParseSpace([]byte("space: [{key: redundant, values: "+values+"}]"), config.Default())
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}

func TestEachEngineRacesItsOwnKeys(t *testing.T) {
	whole, err := ParseSpace(configs.Space(), config.Default())
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ engine, kind, want string }{
		{"cpsat", "pips", "model"},
		{"search", "pips", "search.ordering search.lp search.tiling"},
		{"search", "magnets", "search.ordering search.lp"},
		{"portfolio", "pips", "model search.ordering search.lp search.tiling"},
	} {
		start, _ := config.Default().With(config.Values{"engine": c.engine}, "--engine")
		space := whole.from(start, c.kind, 1)
		var raced []string
		for _, key := range []string{"model", "search.ordering", "search.lp", "search.tiling"} {
			if i := space.index(key); i >= 0 && len(space[i].Values) > 1 {
				raced = append(raced, key)
			}
		}
		if got := strings.Join(raced, " "); got != c.want {
			t.Errorf("%s on %s races %q, want %q", c.engine, c.kind, got, c.want)
		}
	}
}

func TestASpaceThatVariesTheEngineKeepsTheKeysOfEach(t *testing.T) {
	whole, err := ParseSpace([]byte(`space:
  - {key: engine, values: [search]}
  - {key: redundant, values: &both [true, false]}
  - {key: LP, values: *both}`), config.Default())
	if space := whole.from(config.Default(), "pips", 1); err != nil || len(space) != 3 {
		t.Error(space, err)
	}
}
