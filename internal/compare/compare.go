// Package compare sets solvers up so that a batch of them is a fair comparison.
package compare

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"time"

	"pipscp/configs"
	"pipscp/internal/config"
	"pipscp/internal/record"
	"pipscp/internal/worker"
	"pipscp/puzzle/format"
)

// A Contender is an engine, a profile, a settings file or a program.
type Contender struct {
	Name     string
	Settings config.Settings
	program  config.Program
	// Overruled lists its own settings that had to give way to the common ones.
	Overruled []string
}

// Names returns the names of the contenders, as their records have them.
func Names(contenders []Contender) []string {
	names := make([]string, len(contenders))
	for i, c := range contenders {
		names[i] = c.Name
	}
	return names
}

// common lists the settings that are the same for all.
var common = []string{"time_limit", "memory_limit", "seed", "cpsat.num_workers", "cpsat.num_search_workers"}

// Find returns the contender of that name. An engine has the shared settings. A profile or file
// means what it means alone, so it takes only the common ones from them.
func Find(name string, shared config.Settings) (c Contender, err error) {
	c.Name = name
	withEngine := func(engine string) config.Settings {
		s, _ := shared.With(config.Values{"engine": engine}, "--solver") // it is an engine
		return s
	}
	programs := shared.Programs()
	_, missing := os.Stat(name)
	switch i := slices.IndexFunc(programs, func(p config.Program) bool { return p.Name == name }); {
	case i >= 0:
		c.program, c.Settings = programs[i], withEngine("search") // which needs no OR-Tools
	case slices.Contains(config.Engines, name):
		c.Settings = withEngine(name)
	case slices.Contains(configs.Profiles(), name):
		c.Settings, err = config.Default().WithProfile(name)
	case missing == nil:
		c.Settings, err = config.Default().WithFile(name)
	default:
		names := slices.Concat(config.Engines, configs.Profiles())
		for _, p := range programs {
			names = append(names, p.Name)
		}
		err = fmt.Errorf(`no solver %q; name a settings file, a program of the setting "solvers", or one of %s`, name, strings.Join(names, " "))
	}
	if err != nil {
		return c, err
	}
	pinned := config.Values{}
	for _, key := range []string{"ortools.library", "ortools.install"} {
		pinned[key], _ = shared.Get("", key)
	}
	for _, kind := range format.Kinds() {
		for _, key := range common {
			value, _ := shared.Get(kind, key)
			if own, source := c.Settings.Get(kind, key); !reflect.DeepEqual(own, value) {
				if pinned[kind+"."+key] = value; strings.HasSuffix(source, name) && !slices.Contains(c.Overruled, key) {
					c.Overruled = append(c.Overruled, key)
				}
			}
		}
	}
	c.Settings, err = c.Settings.With(pinned, "the comparison")
	return c, err
}

// Solvers returns each contender with one seed, then each with the next, and so on.
func Solvers(ctx context.Context, contenders []Contender, repeats int) ([]*worker.Solver, error) {
	solvers := make([]*worker.Solver, repeats*len(contenders))
	for i, c := range contenders {
		spec := worker.Spec{Name: c.Name, Program: c.program}
		var err error
		if spec.StartUp, err = c.startUp(ctx, spec); err != nil {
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

// trivial has the smallest puzzle of each kind.
var trivial = []string{"1 2\n1 2\n2\n1 = 1\n2 = 2\n1\n1 2\n", "2x1:10,1,01,1,LR"}

// startUp times a fresh process on a trivial puzzle: the median of three, or 0 if it cannot solve
// one. For a program, that is also its warm-up.
func (c Contender) startUp(ctx context.Context, spec worker.Spec) (time.Duration, error) {
	if c.program.Command != nil {
		if _, err := exec.LookPath(c.program.Command[0]); err != nil {
			return 0, err
		}
	}
	var job worker.Job
	for _, text := range trivial {
		if job = worker.NewJob(format.One(format.Read(strings.NewReader(text), "trivial", "")), worker.NewSolver(spec, c.Settings)); job.Possible() {
			break
		}
	}
	var times []time.Duration
	for range 3 {
		pool, start := worker.NewPool(1), time.Now()
		err := pool.Run(ctx, slices.Values([]worker.Job{job}), func(_ worker.Job, result worker.Result) error {
			if result.Status == record.Solved && c.program.Command != nil {
				times = append(times, time.Duration(result.Seconds*float64(time.Second)))
			} else if result.Status == record.Solved {
				times = append(times, time.Since(start))
			}
			return nil
		})
		if pool.Close(); err != nil || len(times) == 0 {
			return 0, err
		}
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
