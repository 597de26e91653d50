package report

import (
	"fmt"
	"slices"

	"pipscp/internal/store/record"
)

// answers holds what can be trusted of each puzzle, by ID: verified solutions, the engines' refutations, the
// prover's verdicts, and what the generator knew. The bare "infeasible" of a program or an extension is no evidence.
type answers struct{ solvable, infeasible map[string]bool }

func readAnswers(paths []string) (answers, error) {
	a := answers{solvable: map[string]bool{}, infeasible: map[string]bool{}}
	for _, path := range paths {
		if _, err := record.ReadFile(path, a.add); err != nil {
			return a, fmt.Errorf("--known: %w", err)
		}
	}
	return a, nil
}

func (a answers) add(rec *record.Record) {
	if rec.Status == record.Solved || rec.Known == record.Solved || rec.Disproved() {
		a.solvable[idOf(rec)] = true
	}
	certified := rec.Certificate != nil && rec.Certificate.Checked
	ours := !rec.IsProgram() && !rec.IsExtended()
	if rec.Status == record.Infeasible && (certified || ours) || rec.Known == record.Infeasible {
		a.infeasible[idOf(rec)] = true
	}
}

// Wrongs lists the wrong answers, one for each solver and puzzle.
func (r *Report) Wrongs() []string { return r.wrongs }

// findWrongs holds each "infeasible" against the answers. A solution outweighs any refutation.
func (r *Report) findWrongs() {
	for _, s := range r.puzzles {
		s.solvable = r.answers.solvable[s.id]
		s.refuted = r.answers.infeasible[s.id] && !s.solvable
		for _, c := range r.solvers {
			runs := s.runs[c]
			for _, run := range runs {
				switch {
				case run.outcome != refuted || s.refuted:
				case s.solvable:
					run.outcome, run.reason = wrong, "it says infeasible, but there is a verified solution"
				default:
					run.outcome = unconfirmed
				}
			}
			if i := slices.IndexFunc(runs, func(r *run) bool { return r.outcome == wrong }); i >= 0 {
				r.wrongs = append(r.wrongs, fmt.Sprintf("%s on %s: %s", c.name, s.name, runs[i].reason))
			}
		}
	}
}
