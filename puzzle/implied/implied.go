// Package implied names the families of constraints that follow from a puzzle's rules. Leaving some out of a
// model changes the time to solve it, and never its answer. docs/models.md describes each family.
package implied

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Families is a set of families.
type Families uint

// The families.
const (
	Tiling     Families = 1 << iota // Pips: which slots a tiling can use
	Fillings                        // Pips: a region holds as many halves as it has cells
	Supplies                        // Pips: the board shows each pip as often as the dominoes do
	Countdown                       // Pips: a least sum, restated from the highest pip down
	Groups                          // Pips: the halves with one pip fill only so many all-equal regions
	Different                       // Pips: they fill only one cell of each all-different region
	Packing                         // Pips: an integer for the all-equal regions of each size and pip
	Sums                            // Pips: an integer for each sum that the rules leave open
	Capacities                      // Pips: a border between regions has room for only so many dominoes
	Totals                          // the targets or clues against the total of the whole board
	Parity                          // Magnets: the parity law
	Fluxes                          // Magnets: what the clues imply for each border between two lines
	Missing                         // Magnets: an integer for each missing clue
	Parts                           // Magnets: integers for the magnets within a line and across its borders
	Blanks                          // Magnets: a variable for each slot, "it is not blank"

	All Families = 1<<iota - 1
)

var names = strings.Fields(`tiling fillings supplies countdown groups different packing sums
	capacities totals parity fluxes missing parts blanks`)

// The families that each model has. The search has them all, in its core or as counting arguments.
const (
	// InCells are those of CP-SAT's element and boolean models.
	InCells = Tiling | Supplies | Groups | Different | Totals | Parity | Fluxes
	// InExports are those of the strong exports. The parts of lines slow general solvers down.
	InExports = All &^ (Different | Parts)
	// InRegional are those of CP-SAT's regional model. The blanks slow it down.
	InRegional = InExports &^ Blanks
)

// Of returns the families of a kind of puzzle.
func Of(kind string) Families {
	const ofMagnetsAlone = Parity | Fluxes | Missing | Parts | Blanks
	if kind == "magnets" {
		return ofMagnetsAlone | Totals
	}
	return All &^ ofMagnetsAlone
}

// Has reports whether f has any of those families.
func (f Families) Has(those Families) bool { return f&those != 0 }

// String lists the names with commas between them. The empty set is "none".
func (f Families) String() string {
	var list []string
	for i, name := range names {
		if f.Has(1 << i) {
			list = append(list, name)
		}
	}
	switch f {
	case 0:
		return "none"
	case All:
		return "all"
	}
	return strings.Join(list, ",")
}

// Parse reads names with commas or spaces between them. It also knows "none" and "all".
func Parse(list string) (f Families, _ error) {
	isSeparator := func(c rune) bool { return c == ',' || unicode.IsSpace(c) }
	for _, name := range strings.FieldsFunc(strings.ToLower(list), isSeparator) {
		switch i := slices.Index(names, name); {
		case i >= 0:
			f |= 1 << i
		case name == "all":
			f = All
		case name != "none":
			return 0, fmt.Errorf("%.40q is no family of implied constraints; the families are %s",
				name, strings.Join(names, " "))
		}
	}
	return f, nil
}
