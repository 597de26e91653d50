package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/configs"
	"pipscp/internal/compare"
	"pipscp/internal/config"
)

// fieldFlags say which solvers take part in a comparison.
type fieldFlags struct{ solvers []string }

func addFieldFlags(cmd *cobra.Command) *fieldFlags {
	f := &fieldFlags{}
	cmd.Flags().StringArrayVar(&f.solvers, "solver", []string{"cpsat", "search"}, "a solver's `NAME`; may be repeated")
	names := cobra.FixedCompletions(slices.Concat(config.Engines, configs.Profiles()), cobra.ShellCompDirectiveDefault)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("solver", names))
	return f
}

func (a *app) contenders(field *fieldFlags, flags *settingFlags, run *runFlags) (_ []compare.Contender, jobs int, err error) {
	names := field.solvers
	shared, err := flags.load()
	if err != nil {
		return nil, 0, err
	}
	contenders, settings := make([]compare.Contender, len(names)), make([]*config.Settings, len(names))
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return nil, 0, fmt.Errorf("--solver %s is given twice", name)
		}
		if contenders[i], err = compare.Find(name, shared); err != nil {
			return nil, 0, err
		}
		if settings[i] = &contenders[i].Settings; contenders[i].Overruled != nil {
			a.say("%s runs with the same %s as all others, and not with its own", name, strings.Join(contenders[i].Overruled, " and "))
		}
	}
	jobs, err = a.prepare(run, settings...)
	return contenders, jobs, err
}
