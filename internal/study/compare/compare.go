// Package compare sets solvers up so that a batch of them is a fair comparison.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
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
		spec, err := c.Spec(ctx)
		if err != nil {
			return nil, err
		}
		for repeat := range repeats {
			seeds := config.Values{}
			for _, kind := range format.Kinds() {
				seed, _ := c.Settings.Get(kind, "seed")
				seeds[kind+".seed"] = (seed.(int64) + int64(repeat)) % (math.MaxInt32 + 1)
			}
			settings, _ := c.Settings.With(seeds, "--repeats") // they are in range
			spec.Place, spec.WarmUp, spec.KeepPuzzle = i+1, true, repeat == 0
			solvers[repeat*len(contenders)+i] = worker.NewSolver(spec, settings)
		}
	}
	return solvers, nil
}

// Spec returns how the contender solves. A contender without a name is just the engine of its settings, and is not
// tried out first.
func (c Contender) Spec(ctx context.Context) (spec worker.Spec, err error) {
	if c.Name != "" {
		spec, err = c.tryOut(ctx)
	}
	if err != nil {
		return spec, fmt.Errorf("%s: %w", c.Name, err)
	}
	spec.Fingerprint = worker.Fingerprint(spec, c.Settings)
	return spec, nil
}

// tryOut has three fresh processes solve a trivial puzzle, which also warms a program up. Their median time is the
// start-up, which is 0 if they cannot solve the puzzle. A file that the program writes meanwhile does not count among
// its sources.
func (c Contender) tryOut(ctx context.Context) (spec worker.Spec, err error) {
	spec = worker.Spec{Name: c.Name, Program: c.Settings.Program()}
	if err := checkFiles(spec.Program); err != nil {
		return spec, err
	}
	var job worker.Job
	for _, kind := range slices.Backward(format.Kinds()) {
		job = worker.NewJob(format.Entry{Name: "trivial", Puzzle: worker.Trivial(kind)}, worker.NewSolver(spec, c.Settings))
		if job.Possible() {
			break
		}
	}
	if spec.Program.Command != nil {
		job.TimeLimit = job.StartUpLimit()
	}
	var times []time.Duration
	for try := 0; try < 3 && len(times) == try && err == nil; try++ {
		spec.Sources = worker.Sources(c.Settings)
		times, err = timeFresh(ctx, job, times)
	}
	spec.Sources = slices.DeleteFunc(spec.Sources, worker.Source.Changed)
	if slices.Sort(times); len(times) > 0 {
		spec.StartUp = times[len(times)/2]
	}
	return spec, err
}

func checkFiles(p config.Program) (err error) {
	if p.Command != nil {
		_, err = exec.LookPath(p.Command[0])
	}
	for _, path := range p.Files {
		_, missing := os.Stat(path)
		err = cmp.Or(err, missing)
	}
	return err
}

// timeFresh has a new process run the job. If that solves the puzzle, its time is added to the times.
func timeFresh(ctx context.Context, job worker.Job, times []time.Duration) ([]time.Duration, error) {
	program := job.Solver.Program
	startsEachTime := program.Command != nil && program.Protocol != config.Lines
	pool, start := worker.NewPool(1), time.Now()
	defer pool.Close()
	err := pool.Run(ctx, slices.Values([]worker.Job{job}), func(_ worker.Job, result worker.Result) ([]worker.Job, error) {
		if result.Status == record.Solved && startsEachTime {
			times = append(times, time.Duration(result.Seconds*float64(time.Second)))
		} else if result.Status == record.Solved {
			times = append(times, time.Since(start))
		}
		return nil, nil
	})
	return times, err
}
