package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

func (a *app) config() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show each setting, its value and where that came from",
		Long: `Show each setting, its value and where that came from. From the strongest, the sources
are flags, PIPSCP_* variables, the settings file, the profile and the defaults.`,
		Example: "  pipscp config --profile stock --set cpsat.num_workers=2",
		Args:    cobra.NoArgs,
	}
	flags := addSolveFlags(cmd)
	form := choiceFlag(cmd, "format", "answer", "the output", "answer", "json")
	all := cmd.Flags().Bool("all", false, "also list the CP-SAT parameters that nothing sets")
	cmd.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.load()
		if err != nil {
			return err
		}
		if *form == "json" {
			return a.printJSON(settings.Rows(*all))
		}
		table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		for _, row := range settings.Rows(*all) {
			value, isText := row.Value.(string)
			if !isText || value == "" {
				value = record.JSON(row.Value)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\n", row.Key, display.Printable(value), display.Printable(row.Source))
		}
		return table.Flush()
	}
	return cmd
}
