package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pipscp"
	"pipscp/internal/puzzletest"
)

func TestARecipeGivesTheCommandsPuzzle(t *testing.T) {
	t.Parallel()
	for flags, recipe := range map[string]pipscp.Recipe{
		"magnets --size 4x5":                            {Width: 4, Height: 5, Seed: 1},
		"magnets --size 4x5 --want unique --seed 3":     {Width: 4, Height: 5, Want: "unique", Seed: 3},
		"pips --dominoes 10 --want any --tightness 0.5": {Dominoes: 10, Want: "any", Seed: 1, Tightness: new(0.5)},
	} {
		dir := t.TempDir()
		call(t, "pipscp", append([]string{"generate", "-o", dir}, strings.Fields(flags)...)...)
		file := must(os.ReadFile(must(filepath.Glob(filepath.Join(dir, "*.txt")))[0]))
		if p := must(pipscp.Generate(t.Context(), recipe)); p.ID() != puzzletest.Parse(t, string(file)).ID() {
			t.Errorf("%s gives\n%s\nand the recipe\n%s", flags, file, puzzletest.Text(p))
		}
	}
}
