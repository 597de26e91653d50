// Package pips holds the puzzle Pips: lay every domino of a box on a board so that
// each cell is covered once and the pips in each region obey its rule.
package pips

import (
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"slices"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/digest"
)

// The limits of a valid puzzle.
const (
	MaxDominoes = 1000
	MaxCells    = 4000
	MaxSide     = 1000 // rows, and columns
	MaxPip      = 99
	MaxTarget   = 1_000_000_000_000_000 // in either direction
)

// A Puzzle is a board, its regions and a box of dominoes.
type Puzzle struct {
	Cells    []puzzle.Cell // in reading order
	Regions  []Region      // a cell lies in one at most
	Dominoes []Domino
}

// Puzzles travel to worker processes as gobs.
func init() { gob.Register(&Puzzle{}) }

// A Region is a set of cells, not always connected, under one rule.
type Region struct {
	Name string // as the file calls it, such as "rule 3"
	Rule
	Cells []int // indices into the puzzle's cells, ascending
}

// A Rule is a demand on the pips of a region.
type Rule struct {
	Op     Op
	Target int // for Sum, Less and Greater; else 0
}

// An Op is a kind of rule.
type Op int

// The kinds of rule. Less and Greater are strict, and speak of the sum.
const (
	Sum Op = iota
	Less
	Greater
	Equal
	Different
)

// HasTarget reports whether op compares the sum of a region with a target.
func (op Op) HasTarget() bool { return op <= Greater }

// Sums returns the least and the greatest sum that r allows. Without a bound, they are 0 and math.MaxInt.
func (r Rule) Sums() (low, high int) {
	switch r.Op {
	case Sum:
		return r.Target, r.Target
	case Less:
		return 0, r.Target - 1
	case Greater:
		return r.Target + 1, math.MaxInt
	default:
		return 0, math.MaxInt
	}
}

// String says what r demands.
func (r Rule) String() string {
	switch r.Op {
	case Equal:
		return "the pips are all equal"
	case Different:
		return "the pips are all different"
	case Less:
		return fmt.Sprintf("the pips add up to less than %d", r.Target)
	case Greater:
		return fmt.Sprintf("the pips add up to more than %d", r.Target)
	default:
		return fmt.Sprintf("the pips add up to %d", r.Target)
	}
}

// A Domino is the pips of its two halves.
type Domino [2]int

func (d Domino) String() string { return fmt.Sprintf("%d-%d", d[0], d[1]) }

func (d Domino) sorted() Domino { return Domino{min(d[0], d[1]), max(d[0], d[1])} }

// A Stock is one kind of domino, low half first, and how many of it the box holds.
type Stock struct {
	Domino
	Count int
}

// Box returns the kinds of domino in ascending order. Identical dominoes are one kind:
// swapping them makes no new solution.
func (p *Puzzle) Box() []Stock {
	keys := make([]int, len(p.Dominoes))
	for i, d := range p.Dominoes {
		keys[i] = d.sorted()[0]*(MaxPip+1) + d.sorted()[1]
	}
	slices.Sort(keys)
	box := make([]Stock, 0, len(keys))
	for i, key := range keys {
		if i == 0 || key != keys[i-1] {
			box = append(box, Stock{Domino: Domino{key / (MaxPip + 1), key % (MaxPip + 1)}})
		}
		box[len(box)-1].Count++
	}
	return box
}

// Halves returns how many halves show each pip, from 0 to the highest in the box.
func (p *Puzzle) Halves() []int {
	top := 0
	for _, d := range p.Dominoes {
		top = max(top, d[0], d[1])
	}
	halves := make([]int, top+1)
	for _, d := range p.Dominoes {
		halves[d[0]]++
		halves[d[1]]++
	}
	return halves
}

// Total returns the sum of all pips in the box.
func (p *Puzzle) Total() int {
	total := 0
	for _, d := range p.Dominoes {
		total += d[0] + d[1]
	}
	return total
}

// Index returns the index of c among the cells, and whether it is on the board.
func (p *Puzzle) Index(c puzzle.Cell) (int, bool) {
	return slices.BinarySearchFunc(p.Cells, c, puzzle.Cell.Compare)
}

// Kind returns "pips".
func (p *Puzzle) Kind() string { return "pips" }

// Size returns the number of dominoes.
func (p *Puzzle) Size() int { return len(p.Dominoes) }

// ID hashes the content. It ignores what file formats differ in: names, the order of
// regions and dominoes, which way a domino is written, and an empty margin.
func (p *Puzzle) ID() string {
	left, top := MaxSide, MaxSide
	for _, c := range p.Cells {
		left, top = min(left, c.X), min(top, c.Y)
	}
	const perCell = 5
	numbers := make([]int, 1+perCell*len(p.Cells), 1+perCell*len(p.Cells)+3*len(p.Dominoes))
	numbers[0] = len(p.Cells)
	for i, c := range p.Cells {
		copy(numbers[1+perCell*i:], []int{c.X - left, c.Y - top, -1})
	}
	for _, r := range p.Regions {
		for _, i := range r.Cells {
			copy(numbers[1+perCell*i+2:], []int{r.Cells[0], int(r.Op), r.Target})
		}
	}
	for _, stock := range p.Box() {
		numbers = append(numbers, stock.Domino[0], stock.Domino[1], stock.Count)
	}
	return digest.Of(p.Kind(), numbers)
}

// Validate says why p is malformed or past the limits.
func (p *Puzzle) Validate() error {
	switch {
	case p == nil || len(p.Cells) == 0:
		return errors.New("the board has no cells")
	case len(p.Cells) > MaxCells:
		return fmt.Errorf("the board has %d cells; the limit is %d", len(p.Cells), MaxCells)
	case len(p.Dominoes) > MaxDominoes:
		return fmt.Errorf("there are %d dominoes; the limit is %d", len(p.Dominoes), MaxDominoes)
	}
	for i, c := range p.Cells {
		if min(c.X, c.Y) < 0 || max(c.X, c.Y) >= MaxSide {
			return fmt.Errorf("cell %v is outside rows and columns 0 to %d", c, MaxSide-1)
		}
		if i > 0 && p.Cells[i-1].Compare(c) >= 0 {
			return fmt.Errorf("cell %v is repeated or out of reading order", c)
		}
	}
	for _, d := range p.Dominoes {
		if min(d[0], d[1]) < 0 || max(d[0], d[1]) > MaxPip {
			return fmt.Errorf("domino %v has pips outside 0 to %d", d, MaxPip)
		}
	}
	taken := make([]bool, len(p.Cells))
	for i, r := range p.Regions {
		if err := r.validate(taken); err != nil {
			return fmt.Errorf("%s %w", p.regionName(i), err)
		}
	}
	return nil
}

func (r Region) validate(taken []bool) error {
	switch {
	case r.Op < Sum || r.Op > Different:
		return errors.New("has an unknown kind of rule")
	case r.Target > MaxTarget || r.Target < -MaxTarget:
		return fmt.Errorf("has a target past the limit of %d", MaxTarget)
	case !r.Op.HasTarget() && r.Target != 0:
		return errors.New("has a target, which its kind of rule does not take")
	case len(r.Cells) == 0:
		return errors.New("has no cell")
	case !slices.IsSorted(r.Cells) || r.Cells[0] < 0 || r.Cells[len(r.Cells)-1] >= len(taken):
		return errors.New("must list cells of the board in ascending order")
	}
	for _, i := range r.Cells {
		if taken[i] {
			return fmt.Errorf("holds cell number %d, which is in a region already", i)
		}
		taken[i] = true
	}
	return nil
}

func (p *Puzzle) regionName(i int) string {
	if name := p.Regions[i].Name; name != "" {
		return name
	}
	return fmt.Sprintf("rule %d", i+1)
}

func (p *Puzzle) cellsAt(indices []int) []puzzle.Cell {
	cells := make([]puzzle.Cell, len(indices))
	for k, i := range indices {
		cells[k] = p.Cells[i]
	}
	return cells
}

// Keep returns the puzzle with only those regions; the cells of the others become free.
func (p *Puzzle) Keep(rules []int) puzzle.Puzzle {
	kept := &Puzzle{Cells: p.Cells, Dominoes: p.Dominoes}
	for _, i := range rules {
		r := p.Regions[i]
		r.Name = p.regionName(i)
		kept.Regions = append(kept.Regions, r)
	}
	return kept
}
