package generate

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/magnets"
)

// Magnets is a shape of puzzle.
type Magnets struct {
	Width, Height int
	// Clues is the share of the clues to keep. A unique puzzle keeps more where it must.
	Clues float64
	// AnyClues has each sketch draw that share for itself.
	AnyClues bool
}

func (s Magnets) String() string { return fmt.Sprintf("magnets-%dx%d", s.Width, s.Height) }

func (s Magnets) validate() error {
	switch {
	case min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > magnets.MaxSide:
		return fmt.Errorf("size must be from 1x1 to %dx%[1]d", magnets.MaxSide)
	case !(s.Clues >= 0 && s.Clues <= 1):
		return errors.New("clues must be a share from 0 to 1")
	}
	return nil
}

func (s Magnets) shownClues() int { return int(math.Round(s.Clues * float64(2*(s.Width+s.Height)))) }

type magnetsDraft struct {
	Magnets
	rng    *rand.Rand
	board  *magnets.Puzzle // with every clue at 0
	poles  []byte
	order  []int // of the clues: those to keep first
	wanted int   // how many to keep
	kept   int
}

func (s Magnets) plant(rng *rand.Rand, unique bool) draft {
	w, h := s.Width, s.Height
	d := &magnetsDraft{
		Magnets: s, rng: rng, poles: slices.Repeat([]byte{magnets.Blank}, w*h), order: rng.Perm(2 * (w + h)),
	}
	d.board = &magnets.Puzzle{
		Width: w, Height: h, Layout: d.tiling(),
		ColumnPlus: make([]int, w), ColumnMinus: make([]int, w), RowPlus: make([]int, h), RowMinus: make([]int, h),
	}
	d.wanted = s.shownClues()
	d.kept = d.wanted
	if unique {
		d.kept = len(d.order)
	}
	d.fill()
	return d
}

// tiling lays bricks, and then turns pairs of parallel slots at random.
func (d *magnetsDraft) tiling() string {
	w, h := d.Width, d.Height
	var layout []byte
	for y := range h {
		layout = append(layout, strings.Repeat("LR", w/2)...)
		if w%2 == 1 && y == h-1 && h%2 == 1 {
			layout = append(layout, '*')
		} else if w%2 == 1 {
			layout = append(layout, "TB"[y%2])
		}
	}
	turns := map[string]string{"LRLR": "TTBB", "TTBB": "LRLR"}
	for range 200 * (w - 1) * (h - 1) {
		i := d.rng.IntN(h-1)*w + d.rng.IntN(w-1)
		if turned, ok := turns[string(layout[i:i+2])+string(layout[i+w:i+w+2])]; ok {
			copy(layout[i:], turned[:2])
			copy(layout[i+w:], turned[2:])
		}
	}
	return string(layout)
}

func (d *magnetsDraft) touches(i int, pole byte) bool {
	return slices.ContainsFunc(d.board.Neighbours(i), func(j int) bool { return d.poles[j] == pole })
}

// fill puts magnets in random order until no other fits.
func (d *magnetsDraft) fill() {
	for _, i := range d.rng.Perm(len(d.poles)) {
		j := d.board.Partner(i)
		if j != i && d.poles[i] == magnets.Blank && !d.touches(i, magnets.Plus) && !d.touches(j, magnets.Minus) {
			d.poles[i], d.poles[j] = magnets.Plus, magnets.Minus
		}
	}
}

// counted returns every clue, as the poles give it.
func (d *magnetsDraft) counted() []magnets.Clue {
	clues, grid := d.board.Clues(), string(d.poles)
	for k, clue := range clues {
		clues[k].Count = clue.CountIn(grid)
	}
	return clues
}

func (d *magnetsDraft) puzzle() puzzle.Puzzle {
	all, kept := d.counted(), []magnets.Clue{}
	for _, k := range d.order[:d.kept] {
		kept = append(kept, all[k])
	}
	return d.board.WithClues(kept)
}

// tighten shows more clues while some are hidden. After that, where the solutions differ, it turns magnets so that
// their + is on the dark cell. A board on which all magnets lie that way has no blank, and is unique.
func (d *magnetsDraft) tighten(solutions []puzzle.Solution) bool {
	if d.kept < len(d.order) {
		d.kept = min(d.kept+1+len(d.order)/16, len(d.order))
		return true
	}
	var places []int
	for _, i := range d.rng.Perm(len(d.poles)) {
		c := d.board.Cell(i)
		differs := slices.ContainsFunc(solutions, func(s puzzle.Solution) bool {
			return s.(magnets.Solution)[c.Y][c.X] != d.poles[i]
		})
		if (differs || len(solutions) < 2) && c.Dark() && d.poles[i] != magnets.Plus && d.board.Partner(i) != i {
			places = append(places, i)
		}
	}
	for _, i := range places[:(len(places)+7)/8] {
		j := d.board.Partner(i)
		d.poles[i], d.poles[j] = magnets.Plus, magnets.Minus
		for _, k := range slices.Concat(d.board.Neighbours(i), d.board.Neighbours(j)) {
			if d.poles[k] != magnets.Blank && (d.poles[k] == magnets.Plus) != d.board.Cell(k).Dark() {
				d.poles[k], d.poles[d.board.Partner(k)] = magnets.Blank, magnets.Blank
			}
		}
	}
	d.fill()
	return len(places) > 0
}

// loosen strips clues.
func (d *magnetsDraft) loosen(unique func(puzzle.Puzzle) bool) puzzle.Puzzle {
	for k := d.kept - 1; k >= 0 && d.kept > d.wanted; k-- {
		d.kept--
		d.order[k], d.order[d.kept] = d.order[d.kept], d.order[k]
		if !unique(d.puzzle()) {
			d.kept++
		}
	}
	return d.puzzle()
}

func (d *magnetsDraft) effort() int64 { return 10_000_000 + 2000*int64(len(d.poles)) }

func (d *magnetsDraft) admits(puzzle.Puzzle) bool { return true }
