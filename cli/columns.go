package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"pipscp/internal/study/report"
)

// A columnList is the value of --columns. It is checked as it is parsed, and so before any solver runs.
type columnList []string

func (c *columnList) String() string { return strings.Join(*c, ",") }
func (c *columnList) Type() string   { return "strings" }

func (c *columnList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		*c = append(*c, strings.TrimSpace(name))
	}
	return report.CheckColumns(*c)
}

func (a *app) addColumnsFlag(cmd *cobra.Command) {
	names := report.ColumnNames()
	cmd.Flags().Var(&a.columns, "columns", "the `NAMES` of the tables' columns, in order: "+strings.Join(names, ", "))
	complete(cmd, "columns", names)
}
