package cdcl

import (
	"slices"

	"pipscp/internal/row"
)

// A checker starts each step with nothing assigned, so the literals of level 0 need lemmas. Each is made when a step
// first needs it. A refutation in one corner of a large problem then leaves the rest out of its proof.
type rootLog struct {
	premises map[ID]*premise // the rows that were given, and the latest sum of each relaxation
	lemmas   []*lemma        // by position on the trail
}

// A lemma holds literals of level 0 that one row forced in turn.
type lemma struct {
	id     ID
	hinted int32 // the last step that had it for a hint
}

// A premise keeps all terms of a row. The solver itself drops the variables that have a value when the row is added.
type premise struct {
	terms []row.Term
	sign  int64
	// These are the lemmas of the bounds that count against the row. They are valid while level 0 has this length.
	lemmas []*lemma
	length int32
}

func idsOf(lemmas []*lemma) []ID {
	ids := make([]ID, len(lemmas), len(lemmas)+1)
	for i, l := range lemmas {
		ids[i] = l.id
	}
	return ids
}

func (s *Solver) notePremise(id ID, terms []row.Term, sign int64) {
	if s.proof != nil {
		s.premises[id] = &premise{terms: terms, sign: sign}
	}
}

func (s *Solver) rootLength() int32 {
	if s.level() == 0 {
		return int32(len(s.trail))
	}
	return int32(s.levelStarts[0])
}

func (s *Solver) premiseOf(why reason) *premise {
	if why.clause != 0 {
		return s.premises[s.arena.id(why.clause)]
	}
	return s.premises[s.linears[why.linear].id]
}

// lemmasFor returns the lemmas that a reason needs, beside its literals above level 0.
func (s *Solver) lemmasFor(why reason) []*lemma {
	p, length := s.premiseOf(why), s.rootLength()
	if p == nil {
		return s.lemmasBefore(why, length)
	}
	if p.length != length {
		p.lemmas, p.length = s.lemmasBefore(why, length), length
	}
	return p.lemmas
}

// lemmasBefore returns the lemmas of the literals of level 0 that count against a reason, and that lie before a
// position of the trail.
func (s *Solver) lemmasBefore(why reason, position int32) (lemmas []*lemma) {
	take := func(l Literal) {
		if !s.isTrue(l) || s.positionOf(l) >= position {
			return
		}
		if lemma := s.lemmaOf(l); !slices.Contains(lemmas[max(0, len(lemmas)-64):], lemma) {
			lemmas = append(lemmas, lemma)
		}
	}
	switch p := s.premiseOf(why); {
	case p != nil:
		for _, t := range p.terms {
			t.Coefficient *= p.sign
			v, _ := viewOf(t)
			for k, ladder := int32(1), &s.ladders[v]; k <= ladder.most && s.isTrue(ladder.atLeast(k)); k++ {
				take(ladder.atLeast(k))
			}
		}
	case why.clause != 0:
		for _, l := range s.arena.literals(why.clause) {
			take(l.Not())
		}
	default:
		take(why.trigger.Not())
	}
	return lemmas
}

// lemmaOf returns the lemma of a literal of level 0.
func (s *Solver) lemmaOf(l Literal) *lemma {
	from, why := s.positionOf(l), s.assignments[l.Rung()].reason
	if s.lemmas[from] != nil {
		return s.lemmas[from]
	}
	joins := func(position int32) bool {
		other := s.assignments[s.trail[position].Rung()].reason
		return s.lemmas[position] == nil && other.linear == why.linear && other.clause == why.clause &&
			(why.linear != 0 || other.trigger == why.trigger)
	}
	to := from + 1
	for from > 0 && joins(from-1) {
		from--
	}
	for to < s.rootLength() && joins(to) {
		to++
	}
	hints := idsOf(s.lemmasBefore(why, from))
	for _, forced := range s.trail[from:to] {
		if id := s.hintFor(why, forced); !slices.Contains(hints[max(0, len(hints)-1):], id) {
			hints = append(hints, id)
		}
	}
	made := &lemma{id: s.proof.Implied(s.trail[from:to], int(to-from), hints)}
	for position := from; position < to; position++ {
		s.lemmas[position] = made
	}
	return made
}

// logRoot makes every lemma, since the clauses that are their reasons may be about to go.
func (s *Solver) logRoot() {
	for i := 0; s.proof != nil && i < len(s.trail); i++ {
		s.lemmaOf(s.trail[i])
	}
}
