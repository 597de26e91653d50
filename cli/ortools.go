package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"pipscp/cpsat"
	"pipscp/internal/store/config"
	"pipscp/internal/sys/install"
)

func (a *app) ortools() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ortools install|status",
		Short:   "Install OR-Tools, or say which one is loaded",
		Example: "  pipscp ortools install\n  pipscp ortools status",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, args []string) error { return arguments(1, 1)(cmd, args) },
	}
	cmd.AddCommand(a.ortoolsInstall(), a.ortoolsStatus())
	return cmd
}

func (a *app) ortoolsInstall() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Put OR-Tools into the cache directory",
		Long: `Get Google's wheel with "pip download", check its pinned hash and unpack its libraries
into the cache directory. Other verbs do this when they first need CP-SAT, unless the
setting ortools.install is false. A copy that is there already is only loaded.`,
		Example: "  pipscp ortools install --wheel ortools-" + cpsat.Version + "-cp311-*.whl",
		Args:    cobra.NoArgs,
	}
	wheel := cmd.Flags().String("wheel", "", "a wheel `file` on disk, in place of the download")
	cmd.RunE = func(*cobra.Command, []string) error {
		library, err := install.Install(*wheel, a.stderr)
		if *wheel != "" && errors.Is(err, install.ErrWrongWheel) {
			return err
		}
		return a.describeLibrary(library, err)
	}
	return cmd
}

func (a *app) ortoolsStatus() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "status",
		Short:   "Say which OR-Tools is loaded, and from where",
		Example: "  pipscp ortools status --set ortools.library=/opt/or-tools/lib/libortools.so.9",
		Args:    cobra.NoArgs,
	}
	flags := addSettingFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.load()
		if err == nil {
			settings, err = settings.With(config.Values{"ortools.install": false}, "status")
		}
		if err != nil {
			return err
		}
		return a.describeLibrary(settings.Library(a.stderr)())
	}
	return cmd
}

func (a *app) describeLibrary(library *cpsat.Library, err error) error {
	if err != nil {
		return failure{err}
	}
	return a.printf("OR-Tools %s, loaded from %s\n", library.Version(), library.Path())
}
