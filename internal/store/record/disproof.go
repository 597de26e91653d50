package record

const disproof = "it says infeasible, but the prover found a solution"

// Disprove makes an infeasible record a wrong answer, since the prover has solved its puzzle.
func (r *Record) Disprove() {
	r.Status, r.Reason, r.Wrong, r.Certificate = Error, disproof, true, nil
}

// Disproved reports whether [Record.Disprove] made r, so that its puzzle has a solution.
func (r *Record) Disproved() bool { return r.Wrong && r.Reason == disproof }
