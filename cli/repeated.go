package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"pipscp/internal/store/config"
)

// repeated returns a notice for each value in args that is overridden by a later or stronger value.
func repeated(cmd *cobra.Command, args []string) (notices []string) {
	given := map[string][]string{}
	again := pflag.NewFlagSet("", pflag.ContinueOnError)
	again.AddFlagSet(cmd.Flags())
	_ = again.ParseAll(args, func(flag *pflag.Flag, value string) error { // they were parsed before
		name := "--" + flag.Name
		if flag.Name == "set" {
			key, setTo, _ := strings.Cut(value, "=")
			name, value = "--set "+config.CompleteKey(key), setTo
		} else if slices.Contains([]string{"stringArray", "strings"}, flag.Value.Type()) {
			return nil // the flag keeps every value
		}
		given[name] = append(given[name], value)
		return nil
	})
	for _, name := range slices.Sorted(maps.Keys(given)) {
		values := given[name]
		if n := len(values); n > 1 {
			notices = append(notices,
				fmt.Sprintf("%s is given %d times, and only the last counts: %s", name, n, values[n-1]))
		}
		if key, isSet := strings.CutPrefix(name, "--set "); isSet {
			_, key = config.SplitKind(key)
			if flag := flagOf(key); settingUsage[flag] != "" && given["--"+flag] != nil {
				notices = append(notices, fmt.Sprintf("%s is ignored: --%s overrides it", name, flag))
			}
		}
	}
	return notices
}
