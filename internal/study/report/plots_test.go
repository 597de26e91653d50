package report_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"pipscp/internal/store/record"
)

// tenSolvers ran puzzles of one size, in 210 to 490 ms.
func tenSolvers(t *testing.T) (folder string) {
	t.Helper()
	var records []record.Record
	for i := range 8 {
		for k := range 10 {
			solver := fmt.Sprintf("cpsat:linearization_level=%d,cut_level=0", k)
			records = append(records, result(solver, fmt.Sprint("p", i), "solved", 0.21+0.01*float64(2*k+i*10/7)))
		}
	}
	return saved(t, load(t, records...))
}

func TestThePlotsOfTenSolvers(t *testing.T) {
	folder := tenSolvers(t)
	cactus := read(t, folder, "cactus.svg")

	t.Run("the page has only those that say something", func(t *testing.T) {
		if n := bytes.Count(read(t, folder, "../report.html"), []byte("<svg")); n != 2+9 {
			t.Errorf("it has %d plots", n)
		}
		contains(t, read(t, folder, "scatter-9-10.pdf"), "%PDF")
		contains(t, read(t, folder, "size-pips.svg"), "<svg")
	})

	t.Run("the legend is below the axes", func(t *testing.T) {
		heights := func(text string) (heights []float64) {
			for _, match := range regexp.MustCompile(`y="-([\d.]+)"[^>]*>`+text).FindAllSubmatch(cactus, -1) {
				y, _ := strconv.ParseFloat(string(match[1]), 64)
				heights = append(heights, y)
			}
			return heights
		}
		axis, names := heights("puzzles decided")[0], heights("cpsat:")
		if len(names) != 10 || names[0] > axis-9 {
			t.Errorf("the names are at %v, and the axis at %v", names, axis)
		}
	})

	t.Run("the lines differ", func(t *testing.T) {
		colours := map[string]bool{}
		for _, match := range regexp.MustCompile(`stroke:(#\w+);stroke-width:1\.2`).FindAllSubmatch(cactus, -1) {
			colours[string(match[1])] = true
		}
		if len(colours) != 10 {
			t.Errorf("their colours are %v", colours)
		}
	})

	t.Run("the axis fits the times", func(t *testing.T) {
		ticks := regexp.MustCompile(`[\d.]+ m?s<`).FindAll(cactus, -1)
		if got := string(bytes.Join(ticks, nil)); got != "250 ms<500 ms<" {
			t.Errorf("its ticks are %s", got)
		}
	})
}
