package worker

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pipscp/internal/task/export"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

var errNoAnswer = errors.New("the program gave no answer")

// exitCodes lists, for each status that a program may claim, the codes with which it may then exit.
type exitCodes map[solver.Status][]int

var (
	// The competitions have 10 for satisfiable, 20 for unsatisfiable and 30 for a search that was also exhausted.
	competitionCodes = exitCodes{solver.Solved: {0, 10, 30}, solver.Infeasible: {0, 20}}
	// "pipscp solve" has 1 for infeasible.
	textCodes = exitCodes{solver.Solved: {0}, solver.Infeasible: {0, 1, 20}}
)

// readClaim reads "infeasible", "unknown" or a solution. An error says why the output is no solution of p.
func readClaim(p puzzle.Puzzle, output []byte) (export.Answer, error) {
	status := solver.Status(strings.ToLower(string(bytes.TrimSpace(output))))
	if status == solver.Infeasible || status == solver.Unknown {
		return export.Answer{Status: status}, nil
	}
	claim := export.Answer{Status: solver.Solved}
	answers, err := format.ReadAnswers(bytes.NewReader(output), "its output")
	if err == nil {
		claim.Solution, err = answers.For(format.Entry{Puzzle: p}, 1)
	}
	return claim, err
}

// judge puts a claim into the result. The fault is the error from reading the claim, if there was one. A valid solution
// counts however the program ended, since a program that was written for a referee may crash when its input ends. Any
// other answer needs the right exit code.
func (codes exitCodes) judge(r *solver.Result, p puzzle.Puzzle, claim export.Answer, fault error, code int) error {
	if claim.Status == solver.Solved && fault == nil {
		fault = p.Verify(claim.Solution)
	}
	switch {
	case claim.Status == solver.Solved && fault == nil:
		r.Status, r.Solution = solver.Solved, claim.Solution
	case claim.Status == solver.Unknown:
		r.Reason = "the program gave up"
	case !slices.Contains(codes[claim.Status], code):
		return fmt.Errorf("%w: its exit code does not go with the status %s", errNoAnswer, claim.Status)
	case claim.Status == solver.Infeasible:
		r.Status, r.Reason = solver.Infeasible, "the program says so"
	default:
		return fmt.Errorf("%w: %.300s", solver.ErrWrongSolution, strings.ReplaceAll(fault.Error(), "\n", "; "))
	}
	return nil
}
