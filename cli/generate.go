package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"pipscp/internal/store/config"
	"pipscp/internal/store/origin"
	"pipscp/internal/sys/version"
	"pipscp/internal/task/generate"
	"pipscp/puzzle/format"
)

func (a *app) generate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate pips|magnets -o DIR",
		Short: "Make puzzles from a seed, one to a file",
		Example: `  pipscp generate pips -o puzzles/ --count 100 --dominoes 16 --want unique
  pipscp generate pips -o edge/ --count 100 --want any --vary tightness=0,0.25,0.5,0.75,1
  pipscp generate pips -o hard/ --dominoes 20 --want hard --against search`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return arguments(1, 1)(cmd, args) },
	}
	cmd.AddCommand(a.generatePips(), a.generateMagnets())
	return cmd
}

// A shaper reads the flags of one kind of puzzle.
type shaper func(want string, given func(flag string) bool) (generate.Shape, error)

func (a *app) generatePips() *cobra.Command {
	asked := generate.UsualPips
	shapeOf := func(want string, given func(string) bool) (generate.Shape, error) {
		shape := asked
		if !given("max-pip") {
			shape.MaxPip = generate.UsualMaxPip(shape.Dominoes)
		}
		rulesGiveDensity := given("rules") && shape.Mix.Density() < 1 && !given("density")
		if rulesGiveDensity {
			shape.Density = shape.Mix.Density()
		}
		if want == generate.Hard {
			shape.AnyRegionSize = !given("region-size")
			shape.AnyMix = !given("rules")
			shape.AnyDensity = !given("density") && !rulesGiveDensity
		}
		return shape, nil
	}
	cmd := a.generator("pips", "--dominoes 20 --rules sum=3,equal,none --region-size 3", shapeOf)
	flags := cmd.Flags()
	flags.IntVar(&asked.Dominoes, "dominoes", asked.Dominoes, "the size, as `N` dominoes")
	flags.IntVar(&asked.RegionSize, "region-size", asked.RegionSize, "at most `N` cells in a region")
	flags.Var(&asked.Mix, "rules", "the kinds of rule, and their weights")
	flags.IntVar(&asked.MaxPip, "max-pip", 0,
		"for any and hard: at most `N` pips on a half (default 6, or enough for distinct dominoes)")
	flags.Float64Var(&asked.Density, "density", asked.Density, "for any and hard: the `share` of cells under a rule")
	return cmd
}

func (a *app) generateMagnets() *cobra.Command {
	var asked generate.Magnets
	var size string
	shapeOf := func(want string, given func(string) bool) (generate.Shape, error) {
		match := regexp.MustCompile(`^(\d+)[xX×](\d+)$`).FindStringSubmatch(size)
		if match == nil {
			return nil, fmt.Errorf("--size is %q; write the width and the height, as in 10x9", size)
		}
		shape := asked
		shape.Width, _ = strconv.Atoi(match[1]) // too large a number gives the largest, which is refused
		shape.Height, _ = strconv.Atoi(match[2])
		if want == generate.Unique && !given("clues") {
			shape.Clues = 0
		}
		shape.AnyClues = want == generate.Hard && !given("clues")
		return shape, nil
	}
	cmd := a.generator("magnets", "--size 10x9 --want unique", shapeOf)
	cmd.Flags().StringVar(&size, "size", "8x8", "the size, as `WxH`")
	cmd.Flags().Float64Var(&asked.Clues, "clues", generate.UsualClues,
		"the `share` of clues; a unique puzzle has as few as it can, unless this is given")
	return cmd
}

// generateFlags are the flags that say which puzzles to make.
type generateFlags struct {
	*settingFlags
	*breedFlags
	kind          string
	want, dir, to *string
	count         *uint64
	tightness     *float64
	vary          *[]string
	shapeOf       shaper
}

// onlyFor lists the flags that have a meaning only with some values of --want.
var onlyFor = []struct{ flags, wants []string }{
	{[]string{"max-pip", "density"}, []string{generate.Any, generate.Hard}},
	{[]string{"tightness"}, []string{generate.Any}},
	{[]string{"against", "favour", "effort"}, []string{generate.Hard}},
}

func (a *app) generator(kind, example string, shapeOf shaper) *cobra.Command {
	cmd := &cobra.Command{
		Use:   kind + " -o DIR",
		Short: "Make puzzles of " + kind,
		Long: `Make puzzles from a seed, one to a file, the same within one release. A puzzle can be wanted
  solvable    built round a solution
  unique      tightened until it has exactly one
  infeasible  a near miss that the search has refuted, with no plain reason against it
  trap        impossible for a reason of counting over the whole board
  any         not built to be solvable, so that the answer is open; --tightness sets the odds
  hard        bred from those to make the solver of --against work most; what the flags
              do not say of its rules or clues is the climb's to choose`,
		Example: "  pipscp generate " + kind + " -o puzzles/ --count 100 " + example + "\n" +
			"  pipscp generate " + kind + " -o hard/ --want hard --against search --favour cpsat",
		Args: cobra.NoArgs,
	}
	flags := generateFlags{
		settingFlags: addSettingFlags(cmd, "seed", "time-limit"),
		breedFlags:   addBreedFlags(cmd),
		kind:         kind,
		want:         choiceFlag(cmd, "want", generate.Solvable, "what they are", generate.Wants...),
		shapeOf:      shapeOf,
		dir:          outputFlag(cmd, "the folder `DIR` for the puzzles"),
		count:        cmd.Flags().Uint64("count", 1, "make `N` puzzles, or so many for each value of --vary"),
		to:           choiceFlag(cmd, "to", format.Usual(kind), "their format", format.Names()...),
		vary:         cmd.Flags().StringArray("vary", nil, "sweep a flag, as `FLAG=V1,V2,...`; several make a grid"),
		tightness: cmd.Flags().Float64("tightness", 0,
			"for any: `X` from 0, where nearly all are solvable, to 1, where nearly none is"),
	}
	cmd.Flag("time-limit").Usage = timeLimitUsage("1m, or six times --effort if that is longer")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *flags.count == 0 {
			return errors.New("--count must be 1 or more")
		}
		all, err := a.sweep(flags)
		older := origin.NotOf(version.Number, *flags.dir)
		for i := 0; i < len(all) && err == nil; i++ {
			err = a.checkOlder(cmd.Context(), all[i], older)
		}
		var origins origin.Index
		for i := 0; i < len(all) && err == nil; i++ {
			err = a.write(cmd.Context(), all[i], &origins)
		}
		return err
	}
	return cmd
}

// request turns the flags into a request, which lacks only the number of its puzzle.
func (a *app) request(f generateFlags) (generate.Request, error) {
	r := generate.Request{Want: *f.want}
	given := f.cmd.Flags().Changed
	for _, only := range onlyFor {
		i := slices.IndexFunc(only.flags, given)
		if i >= 0 && !slices.Contains(only.wants, r.Want) {
			return r, fmt.Errorf("--%s needs --want %s", only.flags[i], strings.Join(only.wants, " or "))
		}
	}
	if given("tightness") {
		for _, share := range []string{"density", "clues"} {
			if given(share) {
				return r, fmt.Errorf("--tightness and --%s both say how much a puzzle shows; leave one out", share)
			}
		}
		tightness := *f.tightness // a copy, since a sweep sets the flag again
		if tightness == 0 {
			tightness = 0 // not -0, which would be another name and parameter
		}
		r.Tightness = &tightness
	}
	f.sources.Usual = config.Values{"time_limit": max(time.Minute, 6*f.effort).String()}
	settings, options, err := a.setUp(f.settingFlags)
	shape, shapeErr := f.shapeOf(r.Want, given)
	if err := errors.Join(err, shapeErr); err != nil {
		return r, err
	}
	r.Shape = shape
	r.Seed = uint64(options[f.kind].Seed)
	r.TimeLimit = options[f.kind].TimeLimit
	if r.Want == generate.Hard {
		r.Breeding, err = a.breeding(f, settings, r.TimeLimit)
	}
	return r, err
}
