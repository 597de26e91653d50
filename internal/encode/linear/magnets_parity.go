package linear

import (
	"math/bits"

	"pipscp/internal/row"
	"pipscp/puzzle/implied"
)

// addParity states a law of the clues alone, which no relaxation sees. Let an odd number of the four sides count their
// poles on the odd lines, and the others on the even lines. Every magnet is then counted an even number of times. Of
// the eight such sums, it takes the one with the fewest missing clues.
func (b magnetsBuilder) addParity(sides [4]side) {
	var best []int
	fewest := -1
	for choice := range uint(1 << len(sides)) {
		if bits.OnesCount(choice)%2 == 0 {
			continue
		}
		var lines []int
		missing := 0
		for i, s := range sides {
			for line := int(choice >> i & 1); line < len(s); line += 2 {
				lines = append(lines, s[line])
				if s[line] == noRow || b.Rows[s[line]].Defines {
					missing++
				}
			}
		}
		if fewest < 0 || missing < fewest {
			best, fewest = lines, missing
		}
	}
	if fewest == 0 || b.wants(implied.Missing) {
		b.addCongruence(2, times(-1, best...), "half_of_missing_clues")
	}
}

// addCongruence takes a sum of equations modulo a number. Its terms then have a known remainder, and a new
// variable is their quotient.
func (m *Model) addCongruence(modulus int64, origin []Multiple, name string) {
	remainder := func(n int64) int64 { return (n%modulus + modulus) % modulus }
	sum := m.sum(origin)
	law := Row{Role: Implied, Defines: true, Origin: origin, Modulus: modulus}
	law.Equal, law.Bound = true, remainder(sum.Bound)
	most := -law.Bound
	for _, t := range sum.Terms {
		if t.Coefficient = remainder(t.Coefficient); t.Coefficient != 0 {
			law.Terms = append(law.Terms, t)
			most += t.Coefficient * int64(m.Variables[t.Variable].Most)
		}
	}
	if law.Terms != nil || law.Bound != 0 {
		quotient := m.newVar(int(max(most, 0)/modulus), name)
		law.Terms = append(law.Terms, row.Term{Coefficient: -modulus, Variable: quotient})
		m.add(law)
	}
}
