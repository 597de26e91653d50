package implied_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"pipscp/puzzle/implied"
)

func TestASetIsReadBackFromItsNames(t *testing.T) {
	rng := rand.New(rand.NewPCG(33, 0))
	sets := []implied.Families{0, implied.All}
	for range 200 {
		sets = append(sets, implied.Families(rng.Uint64())&implied.All)
	}
	for _, want := range sets {
		if got, err := implied.Parse(want.String()); got != want || err != nil {
			t.Errorf("%v is read as %v, %v", want, got, err)
		}
	}
}

func TestNamesAsPeopleTypeThem(t *testing.T) {
	for _, list := range []string{"totals,parity", "Parity, totals", " parity totals,parity,"} {
		if got, err := implied.Parse(list); got != implied.Parity|implied.Totals || err != nil {
			t.Errorf("%q is read as %v, %v", list, got, err)
		}
	}
	if _, err := implied.Parse("totals,party"); err == nil || !strings.Contains(err.Error(), `"party" is no family`) {
		t.Errorf("a mistyped name gives %v", err)
	}
}
