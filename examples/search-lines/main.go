// Command search-lines puts pipscp's own search behind the protocol "lines".
// Compared with the built-in search, it shows what the protocol costs.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"pipscp/puzzle/format"
	"pipscp/solver"
)

type question struct {
	Kind      string  `json:"kind"`
	Puzzle    string  `json:"puzzle"`
	Seed      int32   `json:"seed"`
	TimeLimit float64 `json:"time_limit"`
}

func answer(q question, out *json.Encoder) error {
	// Finding the format from the content would take longer than solving.
	entry := format.One(format.Read(strings.NewReader(q.Puzzle), "question", format.Usual(q.Kind)))
	if entry.Err != nil {
		return entry.Err
	}
	limit := time.Duration(q.TimeLimit * float64(time.Second))
	options := solver.Options{Engine: solver.Search, Seed: q.Seed, TimeLimit: limit}
	result, err := solver.Solve(context.Background(), entry.Puzzle, options)
	if err != nil {
		return err
	}
	return out.Encode(map[string]any{
		"status":   result.Status,
		"solution": result.Solution,
		"seconds":  result.Elapsed.Seconds(),
		"stats":    result.Stats,
	})
}

func main() {
	debug.SetGCPercent(400) // as the built-in search has it in a comparison
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var q question
	for in.Decode(&q) == nil {
		if err := answer(q, out); err != nil {
			log.Fatal(err)
		}
	}
}
