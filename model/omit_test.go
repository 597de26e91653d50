package model_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"pipscp/cpsat/satpb"
	"pipscp/internal/puzzletest"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/puzzle/implied"
)

func protoOf(t *testing.T, p puzzle.Puzzle, options model.Options) *satpb.CpModelProto {
	t.Helper()
	m, err := model.Build(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	message, err := m.Proto()
	if err != nil {
		t.Fatal(err)
	}
	return message
}

// An ablation is true only if a name changes the models that are said to have its family, and no others.
func TestEachModelHasJustTheFamiliesThatItNames(t *testing.T) {
	for _, encoding := range model.Encodings() {
		found := map[string]implied.Families{}
		for p := range puzzletest.Puzzles(33, 100) {
			whole := protoOf(t, p, model.Options{Encoding: encoding})
			for family := implied.Families(1); family < implied.All; family <<= 1 {
				if !proto.Equal(whole, protoOf(t, p, model.Options{Encoding: encoding, Omit: family})) {
					found[p.Kind()] |= family
				}
			}
		}
		for _, kind := range []string{"pips", "magnets"} {
			if want := encoding.Families() & implied.Of(kind); found[kind] != want {
				t.Errorf("the %s model of %s has %v, want %v", encoding, kind, found[kind], want)
			}
		}
	}
}

func TestOmittingFamiliesKeepsEverySolution(t *testing.T) {
	rng := rand.New(rand.NewPCG(33, 1))
	for p := range puzzletest.Puzzles(34, puzzletest.Rounds(20, 300)) {
		var want []string
		for _, s := range puzzletest.BruteForce(p) {
			want = append(want, s.String())
		}
		slices.Sort(want)
		if len(want) > 300 {
			continue
		}
		for _, encoding := range model.Encodings() {
			options := model.Options{Encoding: encoding, Omit: implied.Families(rng.Uint64()) & implied.All}
			if got := allSolutions(t, p, options); !slices.Equal(got, want) {
				t.Fatalf("%+v has %d solutions, want %d, of\n%s", options, len(got), len(want), puzzletest.Text(p))
			}
		}
	}
}
