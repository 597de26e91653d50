package cdcl

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A ledger is a proof that only checks that no step rests on a forgotten one.
type ledger struct {
	*testing.T
	last      ID
	forgotten map[ID]bool
}

func (l *ledger) Sum([]Multiple) ID { return l.Implied(nil, 0, nil) }

func (l *ledger) Half([]Multiple, []Literal) ID { return l.Implied(nil, 0, nil) }

func (l *ledger) Implied(_ []Literal, _ int, hints []ID) ID {
	if i := slices.IndexFunc(hints, func(id ID) bool { return l.forgotten[id] }); i >= 0 {
		l.Fatalf("step %d rests on %d, which is forgotten", l.last+1, hints[i])
	}
	l.last++
	return l.last
}

func (l *ledger) Forget(ids []ID) {
	for _, id := range ids {
		l.forgotten[id] = true
	}
}

// Reductions are forced every few conflicts, since short runs would meet none.
func TestAProofNeverRestsOnAForgottenClause(t *testing.T) {
	const variables, clauses = 100, 430 // random 3-SAT at its threshold
	rng := rand.New(rand.NewPCG(7, 0))
	forgotten := 0
	for range 10 {
		proof := &ledger{T: t, last: clauses, forgotten: map[ID]bool{}}
		s := New(variables, proof)
		for id := range clauses {
			c := Constraint{Bound: 1, ID: id + 1}
			for _, v := range rng.Perm(variables)[:3] {
				sign := 2*rng.Int64N(2) - 1
				c.Terms = append(c.Terms, Term{Coefficient: sign, Variable: Variable(v)})
				c.Bound += min(sign, 0)
			}
			s.Add(c)
		}
		s.Solve(nil, func() bool {
			s.nextReduction = min(s.nextReduction, s.Conflicts/10*10+10)
			return s.Conflicts < 2000
		})
		forgotten += len(proof.forgotten)
	}
	if forgotten < 100 {
		t.Errorf("only %d clauses were forgotten", forgotten)
	}
}
