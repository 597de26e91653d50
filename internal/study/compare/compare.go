// Package compare sets solvers up so that a batch of them is a fair comparison.
package compare

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"time"

	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/study/worker"
	"pipscp/puzzle/format"
)

// Solvers returns each contender with one seed, then each with the next, and so on.
func Solvers(ctx context.Context, contenders []Contender, repeats int) ([]*worker.Solver, error) {
	solvers := make([]*worker.Solver, repeats*len(contenders))
	for i, c := range contenders {
		spec := worker.Spec{Name: c.Name, Program: c.program}
		var err error
		spec.StartUp, err = c.startUp(ctx, spec)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		for repeat := range repeats {
			seeds := config.Values{}
			for _, kind := range format.Kinds() {
				seed, _ := c.Settings.Get(kind, "seed")
				seeds[kind+".seed"] = (seed.(int64) + int64(repeat)) % (math.MaxInt32 + 1)
			}
			settings, _ := c.Settings.With(seeds, "--repeats") // they are in range
			spec.WarmUp, spec.KeepPuzzle = true, repeat == 0
			solvers[repeat*len(contenders)+i] = worker.NewSolver(spec, settings)
		}
	}
	return solvers, nil
}

// startUp times a fresh process on a trivial puzzle: the median of three, or 0 if it cannot solve
// one. For a program, that is also its warm-up.
func (c Contender) startUp(ctx context.Context, spec worker.Spec) (time.Duration, error) {
	if c.program.Command != nil {
		if _, err := exec.LookPath(c.program.Command[0]); err != nil {
			return 0, err
		}
	}
	var job worker.Job
	for _, kind := range slices.Backward(format.Kinds()) {
		job = worker.NewJob(format.Entry{Name: "trivial", Puzzle: worker.Trivial(kind)}, worker.NewSolver(spec, c.Settings))
		if job.Possible() {
			break
		}
	}
	startsEachTime := c.program.Command != nil && c.program.Protocol != config.Lines
	var times []time.Duration
	for range 3 {
		pool, start := worker.NewPool(1), time.Now()
		err := pool.Run(ctx, slices.Values([]worker.Job{job}), func(_ worker.Job, result worker.Result) error {
			if result.Status == record.Solved && startsEachTime {
				times = append(times, time.Duration(result.Seconds*float64(time.Second)))
			} else if result.Status == record.Solved {
				times = append(times, time.Since(start))
			}
			return nil
		})
		pool.Close()
		if err != nil || len(times) == 0 {
			return 0, err
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
