package config

import (
	"strings"
	"testing"
)

func TestWorkersUnderEitherName(t *testing.T) {
	for _, c := range []struct {
		file, sets   string
		usual, older int32 // within 4 cores
	}{
		{"", "num_search_workers=2", 0, 2},
		{"", "num_search_workers=9", 0, 4},
		{"", "num_search_workers=0", 1, 0},
		{"", "num_search_workers=2 num_workers=0", 0, 2},
		{"", "num_search_workers=2 pips.cpsat.num_workers=3", 3, 0},
		{"cpsat.num_search_workers: 2", "num_workers=9", 4, 0},
		{"cpsat.num_search_workers: 2", "num_search_workers=0", 1, 0},
		{"pips.cpsat.num_workers: 3", "num_search_workers=2", 0, 2},
	} {
		s, _ := load(t, Sources{File: file(t, "a.yaml", c.file), Sets: strings.Fields(c.sets)}).Within(4)
		inWorker, err := FromJSON(s.JSON())
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range []Settings{s, inWorker} {
			if p := s.plan("pips")[0].Parameters; p.GetNumWorkers() != c.usual || p.GetNumSearchWorkers() != c.older {
				t.Errorf("%+v: got %d and %d", c, p.GetNumWorkers(), p.GetNumSearchWorkers())
			}
		}
	}
}
