package cli

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pipscp/internal/store/config"
	"pipscp/model"
	"pipscp/puzzle/format"
	"pipscp/puzzle/implied"
)

// A bearing says when some flags or settings have no effect on some verbs.
type bearing struct {
	verbs string
	// on and except are patterns that match keys, and the flags that have no key. A * stands for any key.
	on, except string
	// why gives the reason that a key or flag has no effect. It is empty if there is an effect.
	why func(u usage, name string) string
}

// bearings is read from the top, and the first reason counts.
var bearings = []bearing{
	{verbs: "solve count explain hint", on: programKeys, why: always("only batch, tune and compare run other programs")},
	{verbs: "hint", on: "engine", why: always("hint always uses CP-SAT")},
	{verbs: "solve count explain hint", on: "* --log", why: usage.byEngine},
	{verbs: "batch tune", on: "*", except: "program parameters.*", why: usage.byOneSolver},
	{verbs: "solve count batch", on: "seed", why: usage.byOwnSeed},
	{verbs: "batch tune compare generate", on: "cpsat.log_*", why: always("use solve --log to see CP-SAT's log")},
	{verbs: "batch", on: "--retry", why: when("output", "-", "standard output holds no earlier records")},

	{verbs: "prove", on: "*", except: "*_limit seed omit search.*", why: always("the prover does not use it")},
	{verbs: "prove", on: "omit search.*", why: usage.byEngine},

	{verbs: "compare", on: "engine", why: always("--solver names the engines")},
	{verbs: "compare", on: "*", except: "*_limit seed " + programKeys, why: usage.bySolvers},

	{verbs: "generate", on: "*", except: "time_limit seed", why: unless("want", "hard", "it is for --want hard only")},
	{verbs: "generate", on: "engine " + programKeys, why: always("--against and --favour name the engines")},
	{verbs: "generate", on: "work_limit", why: always("--effort bounds the work")},
	{verbs: "generate", on: workerKeys, why: always("breeding uses one worker")},
	{verbs: "generate", on: "*", except: "*_limit seed", why: usage.bySolvers},

	{
		verbs: "convert", on: "*", except: "extension model redundant omit stages time_limit memory_limit",
		why: always("convert solves nothing"),
	},
	{
		verbs: "convert", on: "extension model redundant stages",
		why: unless("to", "cpsat cpsat-binary", "it is for --to cpsat and cpsat-binary only"),
	},
	{
		verbs: "convert", on: "*_limit",
		why: unless("to", "cpsat cpsat-binary opb* cnf minizinc", "it is for models only"),
	},
	{verbs: "convert", on: "omit", why: usage.byExportedModel},
	{verbs: "convert", on: "memory_limit", why: usage.byMiniZincModel},
	{
		verbs: "convert", on: "--encoding",
		why: unless("to", encodedFormats+" minizinc", "it is for OPB, CNF and MiniZinc only"),
	},

	{verbs: "verify", on: "--encoding", why: when("of", "cpsat* minizinc", "it is for OPB and CNF only")},
	{
		verbs: "verify", on: "*", except: "extension model redundant omit stages memory_limit",
		why: always("verify solves nothing"),
	},
	{
		verbs: "verify", on: "extension model redundant stages",
		why: unless("of", "cpsat cpsat-binary", "it is for --of cpsat and cpsat-binary only"),
	},
	{verbs: "ortools", on: "*", except: "ortools.library", why: always("status only loads OR-Tools")},
}

const workerKeys = "cpsat.num_workers cpsat.num_search_workers"
const programKeys = "solvers program parameters.*"
const encodedFormats = "opb* cnf"

// A usage is a verb with its flags and settings, for one kind of puzzle.
type usage struct {
	cmd      *cobra.Command
	settings config.Settings
	kind     string
}

// verb returns the verb without its second word, so "generate pips" gives "generate".
func (u usage) verb() string { return strings.Fields(u.cmd.CommandPath())[1] }

// flag returns the values of a flag, and none if the verb lacks it.
func (u usage) flag(name string) []string {
	flag := u.cmd.Flags().Lookup(name)
	if flag == nil {
		return nil
	}
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}

// is reports whether a flag has one of some words for its value.
func (u usage) is(flag, words string) bool {
	return slices.ContainsFunc(u.flag(flag), func(value string) bool { return matches(words, value) })
}

func matches(patterns, name string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		match, _ := path.Match(pattern, name) // the patterns are valid
		return match && strings.HasPrefix(pattern, "--") == strings.HasPrefix(name, "--")
	})
}

func always(reason string) func(usage, string) string {
	return func(usage, string) string { return reason }
}

func when(flag, words, reason string) func(usage, string) string {
	return func(u usage, _ string) string {
		if u.is(flag, words) {
			return reason
		}
		return ""
	}
}

func unless(flag, words, reason string) func(usage, string) string {
	return func(u usage, _ string) string {
		if u.is(flag, words) {
			return ""
		}
		return reason
	}
}

func (u usage) whyIdleWith(engine, key string) string {
	settings, _ := u.settings.With(config.Values{"engine": engine}, "the verb") // it is an engine
	return settings.WhyIdle(u.kind, key, u.verb() == "count")
}

func (u usage) byMiniZincModel(string) string {
	if u.is("to", "minizinc") && u.is("encoding", config.Plain) {
		return "that model is only the puzzle's data"
	}
	return ""
}

func (u usage) byExportedModel(string) string {
	switch {
	case u.is("to", "cpsat*"):
		first, _ := u.settings.InFirstStage(u.kind, "model")
		return u.settings.WhyNoneOmitted(u.kind, model.Encoding(first.(string)).Families())
	case u.is("to", encodedFormats+" minizinc") && u.is("encoding", config.Strong):
		return u.settings.WhyNoneOmitted(u.kind, implied.InExports)
	}
	return "it is for CP-SAT's models and --encoding strong only"
}

// byEngine gives the reason for the verbs that run one engine.
func (u usage) byEngine(name string) string {
	if name == "--log" {
		name = "cpsat.log_search_progress"
	}
	engine, source := u.settings.Get(u.kind, "engine")
	switch {
	case u.verb() == "prove":
		engine = "search" // it runs beside the prover
	case u.verb() == "hint":
		engine = "cpsat"
	case u.cmd.Flags().Changed("space") && !strings.HasPrefix(source, "--"):
		engine = "portfolio" // the space may vary the engine
	case engine == "portfolio" && u.is("all", "true") && u.whyIdleWith("search", name) != "":
		return cmp.Or(u.whyIdleWith("portfolio", name), "with --all, the portfolio runs only the search")
	}
	return u.whyIdleWith(engine.(string), name)
}

// byOneSolver gives the reason for the verbs that run one solver. That is the solver which --solver or the settings
// name, or else the engine of the settings.
func (u usage) byOneSolver(key string) string {
	switch named := u.flag("solver")[0] != "" || u.settings.Program().Command != nil; {
	case !named && key == "solvers":
		return "--solver names none of them"
	case !named:
		return u.byEngine(key)
	case key == "engine":
		return "--solver names the engine"
	case matches("*_limit seed solvers", key):
		return ""
	}
	return u.bySolvers(key)
}

func (u usage) byOwnSeed(string) string {
	if u.settings.Engine(u.kind) == "cpsat" && u.settings.Named(u.kind, "cpsat.random_seed") {
		return "cpsat.random_seed overrides it"
	}
	return ""
}

// bySolvers gives the reason for the verbs that name solvers. Among solvers, only an engine takes all the settings.
func (u usage) bySolvers(key string) string {
	reason := "a profile, a settings file or a program keeps its own settings"
	variesEngine := strings.Contains(strings.Join(u.flag("vary"), " "), "engine=")
	for _, solver := range slices.Concat(u.flag("solver"), u.flag("against"), u.flag("favour")) {
		engine, variant, _ := strings.Cut(solver, ":")
		if !slices.Contains(config.Engines, engine) {
			program, err := u.settings.With(config.Values{"program": engine}, "the verb")
			if err == nil && engine != "" && program.WhyIdle(u.kind, key, false) == "" {
				return ""
			}
			if solver != "" && matches("ortools.* "+workerKeys, key) {
				return ""
			}
			continue
		}
		if variesEngine || strings.Contains(variant, "engine=") {
			engine = "portfolio" // it uses what any engine does
		}
		reason = u.whyIdleWith(engine, key)
		if reason == "" {
			break
		}
	}
	return reason
}

// whyIgnored says why a key, or a flag that has no key, has no effect on any kind of puzzle.
func (u usage) whyIgnored(name string) (reason string) {
	only, name := config.SplitKind(name)
	kinds := format.Kinds()
	if slices.Contains(kinds, u.cmd.Name()) {
		kinds = []string{u.cmd.Name()}
	}
	for _, u.kind = range kinds {
		if only != "" && only != u.kind {
			continue
		}
		why := u.whyIgnoredForKind(name)
		if why == "" {
			return ""
		}
		reason = why
	}
	return cmp.Or(reason, "it is for "+only+" only")
}

func (u usage) whyIgnoredForKind(name string) string {
	for _, b := range bearings {
		if matches(b.verbs, u.verb()) && matches(b.on, name) && !matches(b.except, name) {
			if why := b.why(u, name); why != "" {
				return why
			}
		}
	}
	return ""
}

// whyProfileIgnored gives a reason if each key of the profile is either overridden or without effect.
func (u usage) whyProfileIgnored(profile string) string {
	reason := "stronger sources override all of it"
	for _, row := range u.settings.Rows(false) {
		if row.Source != "profile "+profile || row.Key == "version" {
			continue
		}
		why := u.whyIgnored(row.Key)
		if why == "" {
			return ""
		}
		reason = fmt.Sprintf("none of its settings has a bearing here (%s: %s)", row.Key, why)
	}
	return reason
}

// falsifies reports whether ignoring a setting would make a study false, since readers would put its figures down to
// that setting. The workers and the log are exempt: they are no part of an ablation, and scripts give them to every
// engine.
func (u usage) falsifies(name string) bool {
	_, key := config.SplitKind(name)
	return matches("compare tune", u.verb()) &&
		matches("engine extension model redundant omit stages seed search.* cpsat.* --profile", key) &&
		!matches(workerKeys+" cpsat.log_*", key)
}

// ignored returns a notice for each flag and each key of --set that has no effect, and an error if that would
// make a study false. A settings file and the variables may serve many verbs, so they get neither.
func ignored(cmd *cobra.Command, settings config.Settings) (notices []string, err error) {
	u := usage{cmd: cmd, settings: settings}
	note := func(what, name, why string) {
		if why == "" {
			return
		}
		notices = append(notices, what+" is ignored: "+why)
		if err == nil && u.falsifies(name) {
			err = fmt.Errorf("%s would have no effect on these figures: %s; leave it out, or name a solver that uses it",
				what, why)
		}
	}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		name := "--" + flag.Name
		switch {
		case flag.Name == "set":
			for _, set := range u.flag("set") {
				key, _, _ := strings.Cut(set, "=")
				key = config.CompleteKey(key)
				note("--set "+key, key, u.whyIgnored(key))
			}
		case flag.Name == "profile" && flag.Value.String() != "":
			note(name, name, u.whyProfileIgnored(flag.Value.String()))
		case settingUsage[flag.Name] != "":
			note(name, keyOf(flag.Name), u.whyIgnored(keyOf(flag.Name)))
		default:
			note(name, name, u.whyIgnored(name))
		}
	})
	return notices, err
}

// checkExtension refuses an extension where the answer would be about the bare puzzle. The verbs that name solvers
// check each solver for themselves.
func (u usage) checkExtension() error {
	switch verb := u.verb(); {
	case matches("explain hint prove", verb):
		return u.settings.RefuseExtension(verb)
	case u.is("steps", "true"):
		return u.settings.RefuseExtension("--steps")
	case u.is("to", encodedFormats+" minizinc"):
		return u.settings.RefuseExtension("--to " + u.flag("to")[0])
	case matches("solve count", verb):
		return u.settings.CheckExtension()
	}
	return nil
}
