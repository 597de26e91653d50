// Package export writes puzzles as models for general solvers, and reads their output back.
// docs/exports.md describes the models.
package export

import (
	"bytes"
	"context"
	"io"
	"slices"

	"pipscp/internal/text"
	"pipscp/model"
	"pipscp/puzzle"
	"pipscp/solver"
)

// A Format is one way to write a model. Each placement of the puzzle belongs to one solution of the model.
type Format struct {
	Name      string
	Extension string // by which solvers know such a file
	// Write returns the model of a valid puzzle, unless that passes the options' memory limit.
	// If ctx ends first, it returns the error of ctx.
	Write func(ctx context.Context, p puzzle.Puzzle, options model.Options) ([]byte, error)
	// Read takes what a solver printed for the model of the same puzzle and options.
	Read func(ctx context.Context, p puzzle.Puzzle, options model.Options, output []byte) (Answer, error)
}

// An Answer is what a solver claims. Nothing in it is verified yet.
type Answer struct {
	Status   solver.Status
	Solution puzzle.Solution // if the status is solved
}

// MaxOutput bounds the bytes that are read of a solver. It has room for a log and the values of millions of variables.
const MaxOutput = 64 << 20

func formats(e Encoding) []Format {
	return []Format{
		{"cpsat", ".pb.txt", cpsatText.write, cpsatText.read},
		{"cpsat-binary", ".pb", cpsatBinary.write, cpsatBinary.read},
		{"opb", ".opb", e.opbWriter(false), e.readCompetition},
		{"opb-numbered", ".opb", e.opbWriter(true), e.readCompetition},
		{"opb-2016", ".opb", e.writeOPB2016, e.readCompetition},
		{"cnf", ".cnf", e.writeCNF, e.readCompetition},
		{"minizinc", ".mzn", e.writeMiniZinc, readMiniZinc},
	}
}

// Names lists the formats.
func Names() (names []string) {
	for _, f := range formats(Plain) {
		names = append(names, f.Name)
	}
	return names
}

// Named returns the format of one of the [Names].
func Named(name string, e Encoding) Format { return formats(e)[slices.Index(Names(), name)] }

// Recognise names a format that reads the output, if it is that of a SAT, pseudo-Boolean or MiniZinc solver.
func Recognise(output []byte) string {
	switch output = decoded(output); {
	case competitionLine.Match(output):
		return "opb" // the formats of a 0/1 model share their reader
	case miniZincSolution.Match(output) || miniZincStatus.Match(output):
		return "minizinc"
	}
	return ""
}

func decoded(output []byte) []byte {
	output, _ = io.ReadAll(text.Reader(bytes.NewReader(output))) // what cannot be decoded is replaced
	return output
}
