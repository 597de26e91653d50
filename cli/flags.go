package cli

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pipscp/configs"
	"pipscp/internal/store/config"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A choice is a flag that takes one of a few words, which shell completion knows.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "word" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("it is not one of %s", strings.Join(c.allowed, " "))
	}
	c.value = value
	return nil
}

func choiceFlag(cmd *cobra.Command, name, value, usage string, allowed ...string) *string {
	c := &choice{value, allowed}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	complete(cmd, name, allowed)
	return &c.value
}

// A decimal is a flag for a whole number. By itself, pflag would read 010 as eight.
type decimal struct{ pflag.Value }

func (d decimal) Set(typed string) error {
	n, ok := new(big.Int).SetString(typed, 10)
	if !ok {
		return errors.New("it is not a whole number in decimal digits")
	}
	return d.Value.Set(n.String())
}

// readDecimals makes a [decimal] of each flag for a whole number, in a command and all its verbs.
func readDecimals(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if strings.HasPrefix(strings.TrimPrefix(flag.Value.Type(), "u"), "int") {
			flag.Value = decimal{flag.Value}
		}
	})
	for _, verb := range cmd.Commands() {
		readDecimals(verb)
	}
}

func complete(cmd *cobra.Command, flag string, words []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func fromFlag(cmd *cobra.Command) *string {
	return choiceFlag(cmd, "from", "", "the input's format, if its content leaves doubt", format.Names()...)
}

func outputFlag(cmd *cobra.Command, usage string) *string {
	path := cmd.Flags().StringP("output", "o", "", usage)
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return path
}

// checkRequired names a required flag that is missing as the user would type it, which cobra's own message does not.
func checkRequired(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed || flag.Annotations[cobra.BashCompOneRequiredFlag] == nil {
			return
		}
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand
		}
		_, meaning := pflag.UnquoteUsage(flag)
		err = fmt.Errorf("%s needs %s; add it, with %s", usage{cmd: cmd}.verb(), name, meaning)
	})
	return err
}

// arguments checks the number of arguments, and answers a wrong number with the usage. If most is 0, there is no upper
// limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most > 0 && len(args) > most {
			return fmt.Errorf("usage: %s\nsee %s --help", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

// settingFlags are the flags that all verbs with settings share.
type settingFlags struct {
	cmd     *cobra.Command
	sources config.Sources
	log     bool
	said    []string // the notices so far, which a sweep would repeat each time it loads the settings
}

var settingUsage = map[string]string{
	"engine":     "the engine: " + strings.Join(config.Engines, ", "),
	"model":      "the CP-SAT model: " + strings.Join(config.Models, ", "),
	"time-limit": timeLimitUsage("5s"),
	"work-limit": "the deterministic work for each puzzle, in seconds; it lifts the default time limit",
	"seed":       "the random seed (default 1)",
}

func timeLimitUsage(byDefault string) string {
	return "the time for each puzzle, such as 500ms or 2m; 0 for no limit (default " + byDefault + ")"
}

// keyOf and flagOf turn the name of a flag in settingUsage into its key, and back.
func keyOf(flag string) string { return strings.ReplaceAll(flag, "-", "_") }
func flagOf(key string) string { return strings.ReplaceAll(key, "_", "-") }

// byTheClock lists the verbs that solve, but whose work is not counted. They refuse a work limit.
var byTheClock = []string{"explain", "hint", "prove"}

// addSettingFlags adds the named flags from settingUsage, and --profile, --config and --set.
func addSettingFlags(cmd *cobra.Command, names ...string) *settingFlags {
	f, flags := &settingFlags{cmd: cmd}, cmd.Flags()
	for _, name := range names {
		flags.String(name, "", settingUsage[name])
		complete(cmd, name, map[string][]string{"engine": config.Engines, "model": config.Models}[name])
	}
	if slices.Contains(byTheClock, cmd.Name()) {
		if flags.Lookup("work-limit") == nil {
			flags.String("work-limit", "", "")
		}
		cobra.CheckErr(flags.MarkHidden("work-limit"))
	}
	flags.StringVar(&f.sources.Profile, "profile", "", "built-in settings: "+strings.Join(configs.Profiles(), ", "))
	complete(cmd, "profile", configs.Profiles())
	flags.StringVar(&f.sources.File, "config", "", "a settings `file` in YAML, TOML or JSON")
	flags.StringArrayVar(&f.sources.Sets, "set", nil, "one setting, as `KEY=VALUE`; may be repeated")
	completeKey := func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		keys := config.Keys()
		for i := range keys {
			keys[i] += "="
		}
		return keys, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("set", completeKey))
	return f
}

// addSolveFlags adds every flag that has a setting.
func addSolveFlags(cmd *cobra.Command) *settingFlags {
	return addSettingFlags(cmd, "engine", "model", "time-limit", "work-limit", "seed")
}

func (f *settingFlags) withLog() *settingFlags {
	f.cmd.Flags().BoolVar(&f.log, "log", false, "show CP-SAT's log on standard error")
	return f
}

func (f *settingFlags) load() (config.Settings, error) {
	f.sources.Environ, f.sources.Flags = os.Environ(), map[string]string{}
	for name := range settingUsage {
		if flag := f.cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			f.sources.Flags[keyOf(name)] = flag.Value.String()
		}
	}
	settings, err := config.Load(f.sources)
	if err != nil {
		return settings, err
	}
	if err := (usage{cmd: f.cmd, settings: settings}).checkExtension(); err != nil {
		return settings, err
	}
	notices, err := ignored(f.cmd, settings)
	if err != nil {
		return settings, err
	}
	for _, notice := range notices {
		if !slices.Contains(f.said, notice) {
			f.said = append(f.said, notice)
			say(f.cmd.ErrOrStderr(), notice)
		}
	}
	if !slices.Contains(byTheClock, f.cmd.Name()) {
		return settings, nil
	}
	for _, kind := range format.Kinds() {
		limit, source := settings.Get(kind, "work_limit")
		if limit != 0.0 {
			return settings, fmt.Errorf("%s: %s cannot keep to a work limit; use --time-limit, with --work-limit 0",
				source, f.cmd.Name())
		}
	}
	return settings, nil
}

// setUp loads the settings, and returns the solver's options for each kind of puzzle too.
func (a *app) setUp(f *settingFlags) (config.Settings, map[string]solver.Options, error) {
	settings, err := f.load()
	if err != nil {
		return settings, nil, err
	}
	byKind := settings.Options(a.status)
	for kind, options := range byKind {
		if f.log || len(options.Stages) > 0 && options.Stages[0].Parameters.GetLogSearchProgress() {
			options.Log = a.status
			byKind[kind] = options
		}
	}
	return settings, byKind, nil
}
