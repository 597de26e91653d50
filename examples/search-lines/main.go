// Command search-lines puts pipscp's own search behind the protocol "lines".
// Compared with the built-in search, it shows what the protocol costs.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	"pipscp/puzzle/format"
	"pipscp/solver"
)

type question struct {
	Puzzle    string  `json:"puzzle"`
	Seed      int32   `json:"seed"`
	TimeLimit float64 `json:"time_limit"`
}

func answer(q question, out *json.Encoder) error {
	p, err := format.Parse(q.Puzzle)
	if err != nil {
		return err
	}
	limit := time.Duration(q.TimeLimit * float64(time.Second))
	options := solver.Options{Engine: solver.Search, Seed: q.Seed, TimeLimit: limit}
	result, err := solver.Solve(context.Background(), p, options)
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
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	var q question
	for in.Decode(&q) == nil {
		if err := answer(q, out); err != nil {
			log.Fatal(err)
		}
	}
}
