package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/internal/study/compare"
	"pipscp/internal/study/worker"
	"pipscp/puzzle/format"
)

// fieldFlags say which solvers take part in a comparison.
type fieldFlags struct{ solvers, vary []string }

func addFieldFlags(cmd *cobra.Command) *fieldFlags {
	f := &fieldFlags{}
	cmd.Flags().StringArrayVar(&f.solvers, "solver", []string{"cpsat", "search"},
		"a solver's `NAME`, or a variant NAME:KEY=VALUE,KEY=VALUE; may be repeated")
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil,
		"run each solver with each value of a setting, as `KEY=V1,V2`; several make a grid")
	completeSolver(cmd, "solver")
	return f
}

// contenders returns the solvers of a comparison, ready to run, and how many jobs can run at a time.
func (a *app) contenders(field *fieldFlags, flags *settingFlags, run *runFlags) ([]compare.Contender, int, error) {
	shared, err := flags.load()
	if err != nil {
		return nil, 0, err
	}
	return a.field(field, flags, run, shared)
}

func solverFlag(cmd *cobra.Command) *string {
	name := cmd.Flags().String("solver", "",
		"the `NAME` of an engine, profile, settings file or program, or a variant NAME:KEY=VALUE,KEY=VALUE")
	completeSolver(cmd, "solver")
	return name
}

// contender returns the one solver of a batch or a tuning. Without a name, that is the program or the engine of
// the settings.
func (a *app) contender(name string, flags *settingFlags, run *runFlags) (c compare.Contender, jobs int, err error) {
	c.Settings, err = flags.load()
	if err != nil {
		return c, 0, err
	}
	name = cmp.Or(name, c.Settings.Program().Name)
	if name == "" {
		jobs, err = a.prepare(run, &c.Settings)
		return c, jobs, err
	}
	field, jobs, err := a.field(&fieldFlags{solvers: []string{name}}, flags, run, c.Settings)
	if err != nil {
		return c, 0, err
	}
	return field[0], jobs, nil
}

func (a *app) field(
	field *fieldFlags, flags *settingFlags, run *runFlags, shared config.Settings,
) ([]compare.Contender, int, error) {
	axes, err := config.ParseAxes(field.vary)
	if err != nil {
		return nil, 0, fmt.Errorf("--vary %w", err)
	}
	contenders, notices, err := compare.Field(field.solvers, axes, shared)
	if err != nil {
		return nil, 0, err
	}
	for _, notice := range notices {
		a.say("%s", notice)
	}
	repeats, _ := flags.cmd.Flags().GetUint8("repeats") // only compare has that flag
	settings := make([]*config.Settings, len(contenders))
	for i, c := range contenders {
		settings[i] = &contenders[i].Settings
		if err := checkContender(c, repeats); err != nil {
			return nil, 0, err
		}
		overruled := c.Settings.Overruled(format.Kinds()...)
		if len(overruled) > 0 {
			a.say("%s runs with the same %s as all others, and not with its own",
				c.Name, strings.Join(overruled, " and "))
		}
	}
	jobs, err := a.prepare(run, settings...)
	return contenders, jobs, err
}

// checkContender refuses a solver whose row would claim workers or seeds that it did not get.
func checkContender(c compare.Contender, repeats uint8) error {
	if exceedsCores(c.Settings) && strings.Contains(c.Name, "_workers=") {
		return fmt.Errorf("%s asks for more workers than there are cores (%d); leave it out, or give more cores",
			c.Name, worker.Cores())
	}
	const key = "cpsat.random_seed"
	for _, kind := range format.Kinds() {
		if repeats > 1 && c.Settings.Named(kind, key) && c.Settings.BearsOn(kind, key) {
			return fmt.Errorf("%s sets %s, so all its repeats would have one seed; use --seed, or --repeats 1", c.Name, key)
		}
	}
	return nil
}

func completeSolver(cmd *cobra.Command, flag string) {
	names := cobra.FixedCompletions(slices.Concat(config.Engines, configs.Profiles()), cobra.ShellCompDirectiveDefault)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, names))
}
