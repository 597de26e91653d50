package prove

import (
	"cmp"
	"context"
	"slices"
)

// A solver is conflict-driven clause learning, after MiniSat, over clauses and linear inequalities.
type solver struct {
	log     *proofLog
	refuted bool

	watches     [][]watch      // by literal: the clauses to visit when it turns false
	occurrences [][]occurrence // the same for the inequalities
	learnt      []*clause

	isTrue      []bool // by literal
	assignments []assignment
	trail       []literal
	levelStarts []int
	propagated  int

	order
	analysis
	hints
}

type clause struct {
	literals []literal // the first two are watched
	id, glue int       // glue is the number of levels in it, when it was learnt
	used     bool      // since the last reduction
	deleted  bool
}

type watch struct {
	*clause
	blocker literal
}

// A linear is an inequality with its terms in descending order, and the count of its slack.
type linear struct {
	terms           []term
	slack, maxSlack int64
	id              int
	hinted          [2]int
}

type occurrence struct {
	*linear
	coefficient int64
}

// A reason is a clause or an inequality, or for a decision nothing.
type reason struct {
	clause  *clause
	linear  *linear
	trigger literal // if one false literal of the inequality is reason enough, that plus 1
}

func (r reason) id() int {
	if r.clause != nil {
		return r.clause.id
	}
	return r.linear.id
}

type assignment struct {
	reason
	level, position int32
}

func newSolver(variables int, log *proofLog) *solver {
	return &solver{
		log: log, watches: make([][]watch, 2*variables), occurrences: make([][]occurrence, 2*variables),
		isTrue: make([]bool, 2*variables), assignments: make([]assignment, variables),
		order: newOrder(variables), analysis: newAnalysis(variables), hints: hints{visited: make([]int, variables)},
	}
}

func (s *solver) isFalse(l literal) bool { return s.isTrue[l.not()] }
func (s *solver) isOpen(l literal) bool  { return !s.isTrue[l] && !s.isTrue[l.not()] }

// add takes an inequality before the search starts.
func (s *solver) add(c inequality, id int) {
	if s.refuted {
		return
	}
	open := &linear{terms: make([]term, 0, len(c.terms)), id: id}
	for _, t := range c.terms {
		if s.isTrue[t.literal] {
			c.degree -= t.coefficient
		} else if s.isOpen(t.literal) {
			open.terms, open.slack = append(open.terms, t), open.slack+t.coefficient
		}
	}
	if open.slack -= c.degree; c.degree <= 0 {
		return
	}
	open.maxSlack = open.slack
	slices.SortStableFunc(open.terms, func(a, b term) int { return cmp.Compare(b.coefficient, a.coefficient) })
	if n := len(open.terms); n >= 2 && open.terms[n-1].coefficient >= c.degree {
		literals := make([]literal, n)
		for i, t := range open.terms {
			literals[i] = t.literal
		}
		s.attach(&clause{literals: literals, id: id})
		return
	}
	for _, t := range open.terms {
		s.occurrences[t.literal] = append(s.occurrences[t.literal], occurrence{open, t.coefficient})
		if t.coefficient > open.slack && open.slack >= 0 {
			s.assign(t.literal, reason{linear: open})
		}
	}
	if open.slack < 0 {
		s.refute(reason{linear: open})
	} else if conflict := s.propagate(); conflict != (reason{}) {
		s.refute(conflict)
	}
}

func (s *solver) attach(c *clause) {
	for i, l := range c.literals[:2] {
		s.watches[l] = append(s.watches[l], watch{c, c.literals[1-i]})
	}
}

func (s *solver) assign(l literal, why reason) {
	s.isTrue[l], s.assignments[l.variable()] = true, assignment{why, int32(len(s.levelStarts)), int32(len(s.trail))}
	s.trail = append(s.trail, l)
	if len(s.levelStarts) == 0 {
		if n := len(s.rootReasons); n == 0 || s.rootReasons[n-1] != why.id() {
			s.rootReasons = append(s.rootReasons, why.id())
		}
	}
}

func (s *solver) backtrack(level int) {
	if level >= len(s.levelStarts) {
		return
	}
	start := s.levelStarts[level]
	for i, l := range s.trail[start:] {
		if s.isTrue[l] = false; start+i < s.propagated {
			for _, o := range s.occurrences[l.not()] {
				o.slack += o.coefficient
			}
		}
		s.release(l)
	}
	s.trail, s.levelStarts, s.propagated = s.trail[:start], s.levelStarts[:level], start
}

// solve returns the values of a solution, or nil if there is none.
func (s *solver) solve(ctx context.Context) ([]bool, error) {
	var recentGlue, usualGlue float64
	nextRestart, nextReduction := 0, 2000
	for conflicts, steps := 0, 0; !s.refuted; steps++ {
		if steps%64 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if conflict := s.propagate(); conflict != (reason{}) {
			if conflicts++; len(s.levelStarts) == 0 {
				s.refute(conflict)
				break
			}
			glue := float64(s.learn(conflict))
			recentGlue += (glue - recentGlue) / float64(min(conflicts, 32))
			usualGlue += (glue - usualGlue) / float64(min(conflicts, 8192))
			continue
		}
		// As in Glucose: restart when the latest clauses are worse than usual.
		if conflicts >= nextRestart && recentGlue > 1.1*usualGlue {
			s.backtrack(0)
			nextRestart = conflicts + 50
		}
		if conflicts >= nextReduction {
			s.reduce()
			nextReduction = conflicts + 2000 + conflicts/50
		}
		l, open := s.nextDecision(s.isOpen)
		if !open {
			return s.values(), nil
		}
		s.levelStarts = append(s.levelStarts, len(s.trail))
		s.assign(l, reason{})
	}
	return nil, nil
}

func (s *solver) values() []bool {
	values := make([]bool, len(s.assignments))
	for v := range values {
		values[v] = s.isTrue[2*v]
	}
	return values
}

// reduce forgets the worst of the learnt clauses that were not used of late. It keeps those
// that are reasons.
func (s *solver) reduce() {
	var idle []*clause
	for _, c := range s.learnt {
		if !c.used && c.glue > 2 && s.assignments[c.literals[0].variable()].clause != c {
			idle = append(idle, c)
		}
		c.used = false
	}
	slices.SortStableFunc(idle, func(a, b *clause) int { return cmp.Or(b.glue-a.glue, len(b.literals)-len(a.literals)) })
	var ids []int
	for _, c := range idle[:len(idle)*3/4] {
		c.deleted, ids = true, append(ids, c.id)
	}
	s.log.delete(ids)
	s.learnt = slices.DeleteFunc(s.learnt, func(c *clause) bool { return c.deleted })
	for l := range s.watches {
		s.watches[l] = slices.DeleteFunc(s.watches[l], func(w watch) bool { return w.deleted })
	}
}
