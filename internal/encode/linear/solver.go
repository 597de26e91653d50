package linear

import (
	"slices"

	"pipscp/internal/engine/cdcl"
)

// Solver returns the core for the model, which the search and the prover both run. The proof may be nil. It knows each
// row by the row's index plus 1.
func (m *Model) Solver(seed uint64, proof cdcl.Proof) *cdcl.Solver {
	facts := make([]cdcl.Fact, 0, len(m.Rows))
	for i, r := range m.Rows {
		if r.Role != Lemma {
			facts = append(facts, m.fact(i))
		}
	}
	return cdcl.New(m.Bounds(), facts, seed, proof)
}

// Bounds returns the upper bound of each variable.
func (m *Model) Bounds() []int {
	most := make([]int, len(m.Variables))
	for v, variable := range m.Variables {
		most[v] = variable.Most
	}
	return most
}

func (m *Model) fact(i int) cdcl.Fact { return cdcl.Fact{Row: m.Rows[i].Row, ID: i + 1} }

// outlineShare is the outline's share of the work. It is low, since the outline shows most of what it can before any
// decision.
const outlineShare = 0.3

// Relax gives the core two linear relaxations. The outline has the rows without a variable of detail. It is small on
// any board, and often enough. The whole has the rules, and needs no sums of them, since those add nothing to a
// relaxation. In both, the implied rows that are no plain sums are lazy, and so are the many rules on two variables.
func (m *Model) Relax(s *cdcl.Solver) {
	var outline, whole relaxation
	detailed := false
	for i, r := range m.Rows {
		isSum := r.Origin != nil && !r.Weakened
		lazy := r.Role != Rule && !isSum || r.Role == Rule && !r.Equal && len(r.Terms) == 2
		if r.Role == Lemma {
			continue
		}
		if !isSum && !r.Defines {
			whole.add(m.fact(i), lazy)
		}
		if m.HasDetail(r) {
			detailed = true
		} else {
			outline.add(m.fact(i), lazy)
		}
	}
	if detailed {
		s.Relax(outline.rows, outline.lazy, outlineShare)
	}
	s.Relax(whole.rows, whole.lazy, m.relaxationShare)
}

type relaxation struct{ rows, lazy []cdcl.Fact }

func (r *relaxation) add(f cdcl.Fact, lazy bool) {
	if lazy {
		r.lazy = append(r.lazy, f)
	} else {
		r.rows = append(r.rows, f)
	}
}

// HasDetail reports whether a row has a variable of detail.
func (m *Model) HasDetail(r Row) bool {
	return slices.ContainsFunc(r.Terms, func(t Term) bool { return m.Variables[t.Variable].Detail })
}
