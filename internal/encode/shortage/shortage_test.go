package shortage

import (
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pipscp/internal/puzzletest"
	"pipscp/puzzle/pips"
)

func numbers(text string) (all []int) {
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		all = append(all, n)
	}
	return all
}

// least returns the least that a region scores, over all ways to give it halves of the box.
func least(p *pips.Puzzle, region int, score func(pip int) int) int {
	r := p.Regions[region]
	left := p.Halves()
	var scores []int
	var fill func(held []int, total, points int)
	fill = func(held []int, total, points int) {
		if len(held) == len(r.Cells) {
			kinds := len(slices.Compact(slices.Sorted(slices.Values(held))))
			obeys := [...]bool{
				pips.Sum: total == r.Target, pips.Less: total < r.Target, pips.Greater: total > r.Target,
				pips.Equal: kinds == 1, pips.Different: kinds == len(held),
			}
			if obeys[r.Op] {
				scores = append(scores, points)
			}
			return
		}
		for pip := range left {
			if left[pip] > 0 {
				left[pip]--
				fill(append(held, pip), total+pip, points+score(pip))
				left[pip]++
			}
		}
	}
	fill(nil, 0, 0)
	return slices.Min(scores)
}

// A recount works out the numbers of a sentence from the puzzle alone.
type recount struct {
	*pips.Puzzle
	rules  []int
	cells  int
	halves []int // ascending
}

func total(halves []int, score func(pip int) int) (points int) {
	for _, pip := range halves {
		points += score(pip)
	}
	return points
}

// needs returns the regions' total, and then their shares if there are several.
func (c recount) needs(sign int, score func(pip int) int) []int {
	needs := []int{0}
	for _, r := range c.rules {
		need := sign * least(c.Puzzle, r, func(pip int) int { return sign * score(pip) })
		needs[0] += need
		if len(c.rules) > 1 {
			needs = append(needs, need)
		}
	}
	return needs
}

func oneOf(words string) func(int) int {
	set := numbers(words)
	return func(pip int) int { return min(1, slices.Index(set, pip)+1) }
}

func itself(pip int) int { return pip }

// fewestWithin is the fewest dominoes that a tiling lays wholly on the regions, or within single ones.
func (c recount) fewestWithin(single bool) int {
	region := func(pl pips.Placement, half int) int {
		cell, _ := c.Index(pl.Cells()[half])
		return slices.IndexFunc(c.rules, func(r int) bool { return slices.Contains(c.Regions[r].Cells, cell) })
	}
	fewest := len(c.Cells)
	blank := &pips.Puzzle{Cells: c.Cells, Dominoes: make([]pips.Domino, c.Size())}
	for _, tiling := range puzzletest.BruteForce(blank) {
		within := 0
		for _, pl := range tiling.(pips.Solution) {
			a, b := region(pl, 0), region(pl, 1)
			if min(a, b) >= 0 && (a == b || !single) {
				within++
			}
		}
		fewest = min(fewest, within)
	}
	return fewest
}

// Each form of sentence, with a test of whether its numbers are right and contradict each other.
var forms = map[string]func(c recount, parts []string) bool{
	`at least (\d+) hal\w+ with (.*) pips?(.*the box has \d+)$`: func(c recount, parts []string) bool {
		needs := c.needs(1, oneOf(parts[2]))
		supply := total(c.halves, oneOf(parts[2]))
		return needs[0] > supply && slices.Equal(numbers(parts[1]+parts[3]), append(needs, supply))
	},
	`at least (.*highest.*)`: func(c recount, parts []string) bool {
		needs := c.needs(1, itself)
		supply := total(c.halves[len(c.halves)-c.cells:], itself)
		return needs[0] > supply && slices.Equal(numbers(parts[1]), append(needs, c.cells, supply))
	},
	`at most (.*lowest.*)`: func(c recount, parts []string) bool {
		room := c.needs(-1, itself)
		supply := total(c.halves[:c.cells], itself)
		return room[0] < supply && slices.Equal(numbers(parts[1]), append(room, c.cells, supply))
	},
	`needs? (.*) on each of (.*)`: func(c recount, parts []string) bool {
		score := oneOf(parts[1])
		said := numbers(parts[2])
		supply := 0
		for _, d := range c.Dominoes {
			supply += score(d[0]) * score(d[1])
		}
		return c.needs(1, score)[0] == c.cells && said[0] == c.cells &&
			said[1] <= c.fewestWithin(false) && said[2] == supply && said[1] > supply
	},
	`at least (\d+ double.*)`: func(c recount, parts []string) bool {
		said := numbers(parts[1])
		doubles := slices.DeleteFunc(slices.Clone(c.Dominoes), func(d pips.Domino) bool { return d[0] != d[1] })
		return said[0] <= c.fewestWithin(true) && said[1] == len(doubles) && said[0] > said[1]
	},
	`scores (.*), then .* at least (.*)`: func(c recount, parts []string) bool {
		points := map[int]int{}
		for _, clause := range regexp.MustCompile(`\d+ for .*? pip`).FindAllString(parts[1], -1) {
			for _, pip := range numbers(clause)[1:] {
				points[pip] = numbers(clause)[0]
			}
		}
		score := func(pip int) int { return points[pip] }
		needs := c.needs(1, score)
		supply := total(c.halves, score)
		return needs[0] > supply && slices.Equal(numbers(parts[2]), append(needs, supply))
	},
}

// audit returns the form of a reason, after holding it against brute force.
func audit(t *testing.T, p *pips.Puzzle, reason Reason) string {
	t.Helper()
	c := recount{Puzzle: p, rules: reason.Rules}
	for _, r := range reason.Rules {
		c.cells += len(p.Regions[r].Cells)
	}
	for _, d := range p.Dominoes {
		c.halves = append(c.halves, d[0], d[1])
	}
	slices.Sort(c.halves)
	for form, right := range forms {
		parts := regexp.MustCompile(form).FindStringSubmatch(reason.Text)
		if parts != nil && right(c, parts) && len(puzzletest.BruteForce(p.Keep(reason.Rules))) == 0 {
			return form
		}
	}
	t.Fatalf("%q is wrong for\n%s", reason.Text, puzzletest.Text(p))
	return ""
}

func TestReasonsAgainstBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	seen := map[string]int{}
	proposed := 0
	for range 4000 {
		p := puzzletest.Pips(rng, 4)
		if p.Keep(nil).Obstacle() != "" {
			continue
		}
		// Find stops at the first sort of reason, so the later ones are also asked directly.
		f := newFinder(t.Context(), p)
		reasons := []Reason{Find(t.Context(), p), f.byDominoes(f.weigh(func(int) int { return rng.IntN(2) }))}
		for _, w := range f.slopes() {
			reasons = append(reasons, f.byPips(w))
		}
		for _, w := range f.proposals() {
			reasons = append(reasons, f.byPoints(w))
			proposed++
		}
		for _, reason := range reasons {
			if reason.Text != "" {
				seen[audit(t, p, reason)]++
			}
		}
	}
	if len(seen) < len(forms) || proposed == 0 {
		t.Errorf("only these forms were tested, with %d proposals: %v", proposed, seen)
	}
	t.Log(seen)
}

func TestARegionTooLargeToListNeedsNothing(t *testing.T) {
	region := pips.Region{Rule: pips.Rule{Op: pips.Greater, Target: 10}, Cells: make([]int, 30)}
	if all := holdings(region, slices.Repeat([]int{30}, 7)); all != nil {
		t.Errorf("%d holdings are only a part", len(all))
	}
}

func TestFindKeepsToItsContext(t *testing.T) {
	p := puzzletest.Parse(t, "AA BB\n\nA >10\nB >10\n\n66 45")
	if text := Find(t.Context(), p).Text; !strings.HasPrefix(text, "regions A and B need") {
		t.Error(text)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if text := Find(ctx, p).Text; text != "" {
		t.Error(text)
	}
}

// BenchmarkTight counts the tight puzzles that have a shortage.
func BenchmarkTight(b *testing.B) {
	reasons := 0
	for b.Loop() {
		for _, entry := range puzzletest.Corpus(b, "made/tight-unsat/*") {
			if Find(b.Context(), entry.Puzzle).Text != "" {
				reasons++
			}
		}
	}
	b.ReportMetric(float64(reasons)/float64(b.N), "reasons")
}
