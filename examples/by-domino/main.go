// Command by-domino solves Pips with a CP-SAT model of its own, and speaks the protocol "lines" of
// "pipscp compare". The built-in models ask what lies on each cell; this one asks where each domino lies.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	"pipscp/cpsat"
	"pipscp/cpsat/satpb"
	"pipscp/puzzle/format"
	"pipscp/puzzle/pips"
)

// build returns the model, and for each half of each domino the cell that it lies on.
func build(p *pips.Puzzle) (*cpsat.Builder, []cpsat.IntVar) {
	b := cpsat.NewCpModelBuilder()
	shows := make([]cpsat.IntVar, len(p.Cells))
	for i := range shows {
		shows[i] = b.NewIntVar(0, int64(len(p.Halves())-1))
	}
	var neighbours [][]int64
	for _, slot := range p.Slots() {
		dark, light := int64(slot[0]), int64(slot[1])
		neighbours = append(neighbours, []int64{dark, light}, []int64{light, dark})
	}
	var halves []cpsat.IntVar
	for _, domino := range p.Dominoes {
		for _, pip := range domino {
			cell := b.NewIntVar(0, int64(len(p.Cells)-1))
			b.AddVariableElement(cell, shows, cpsat.Constant(pip))
			halves = append(halves, cell)
		}
		b.AddAllowedAssignments(halves[len(halves)-2:], neighbours)
	}
	b.AddAllDifferent(halves...)
	b.AddEquality(cpsat.Constant(len(halves)), cpsat.Constant(len(p.Cells))) // so every cell is covered
	for _, region := range p.Regions {
		addRule(b, region, shows)
	}
	return b, halves
}

func addRule(b *cpsat.Builder, region pips.Region, shows []cpsat.IntVar) {
	var cells []cpsat.IntVar
	for _, i := range region.Cells {
		cells = append(cells, shows[i])
	}
	sum, target := cpsat.Sum(cells...), cpsat.Constant(region.Target)
	switch region.Op {
	case pips.Sum:
		b.AddEquality(sum, target)
	case pips.Less:
		b.AddLessThan(sum, target)
	case pips.Greater:
		b.AddGreaterThan(sum, target)
	case pips.Different:
		b.AddAllDifferent(cells...)
	case pips.Equal:
		for _, cell := range cells[1:] {
			b.AddEquality(cell, cells[0])
		}
	}
}

type question struct {
	Puzzle    string  `json:"puzzle"`
	Seed      int32   `json:"seed"`
	TimeLimit float64 `json:"time_limit"`
}

type answer struct {
	Status   string        `json:"status"`
	Solution pips.Solution `json:"solution,omitempty"`
	Seconds  float64       `json:"seconds"`
}

func solve(library *cpsat.Library, p *pips.Puzzle, q question) (answer, error) {
	start := time.Now()
	b, halves := build(p)
	model, err := b.Model()
	if err != nil {
		return answer{}, err
	}
	params := &satpb.SatParameters{NumWorkers: new(int32(1)), RandomSeed: &q.Seed}
	if q.TimeLimit > 0 {
		params.MaxTimeInSeconds = &q.TimeLimit
	}
	response, err := library.Solve(context.Background(), model, params)
	if err != nil {
		return answer{}, err
	}
	a := answer{Status: "unknown"}
	switch {
	case response.Infeasible():
		a.Status = "infeasible"
	case response.Feasible():
		a.Status = "solved"
		for i, domino := range p.Dominoes {
			first, second := p.Cells[response.Value(halves[2*i])], p.Cells[response.Value(halves[2*i+1])]
			a.Solution = append(a.Solution, pips.Place(domino[0], first, domino[1], second))
		}
	}
	a.Seconds = time.Since(start).Seconds()
	return a, nil
}

func main() {
	library, err := cpsat.Find()
	check(err)
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var q question
	for in.Decode(&q) == nil {
		p, err := format.Parse(q.Puzzle)
		check(err)
		a, err := solve(library, p.(*pips.Puzzle), q) // its entry in solvers.yaml asks for Pips only
		check(err)
		check(out.Encode(a))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
