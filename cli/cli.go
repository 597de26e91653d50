// Package cli is the whole pipscp command, with a file for each verb.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"pipscp/cpsat"
	"pipscp/internal/store/config"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/internal/sys/progress"
	"pipscp/internal/sys/version"
	"pipscp/model"
)

// The exit codes. With several puzzles, the highest counts.
const (
	exitNo        = 1 // no solution, or rejected, or a solution where none was expected
	exitUsage     = 2 // bad usage, input or settings
	exitUndecided = 3
	exitFailed    = 4 // a solver failed or is missing
)

// An app is one run of the command.
type app struct {
	stdin          *os.File
	stdout, stderr io.Writer
	// The status line is on stderr. Whatever is written during the work on a puzzle must go through it.
	status  *progress.Status
	code    int
	live    bool // a CodinGame puzzle on standard input is answered before that input ends
	columns columnList
}

// Main runs the command on the arguments of the process, and exits. The setting "extension" can name any
// of the extensions, which is then the Extend of [pipscp/solver.Options]. Worker processes run the same
// executable, so a program must call Main with the same extensions whatever its arguments are.
func Main(extensions map[string]func(*model.Model) error) {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, status: progress.NewStatus(os.Stderr)}
	err := config.SetExtensions(extensions)
	if err == nil {
		err = a.root().Execute()
	}
	if err != nil {
		a.complain(err)
	}
	os.Exit(a.code)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "pipscp",
		Short: "Solve Pips and Magnets puzzles with OR-Tools CP-SAT or a custom search",
		Long: `Solve Pips and Magnets puzzles with OR-Tools CP-SAT or a custom search.

Exit codes: 0 done; 1 the answer is no; 2 bad usage, input or settings;
3 undecided at the time limit; 4 a solver failed or is missing.`,
		Example:       "  pipscp solve today.json#hard",
		Version:       fmt.Sprintf("%s (OR-Tools %s)", version.String(), cpsat.Version),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			for _, notice := range repeated(cmd, os.Args[1:]) {
				a.say("%s", notice)
			}
			return checkRequired(cmd)
		},
	}
	root.SetErr(a.stderr)
	root.SetVersionTemplate("pipscp {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.solve(), a.verify(), a.count(), a.explain(), a.hint(), a.prove(), a.check(),
		a.batch(), a.tune(), a.compare(), a.report(),
		a.generate(), a.convert(), a.config(), a.ortools(), a.worker(),
	)
	readDecimals(root)
	return root
}

// A failure is the error of a solver, as opposed to one of the user's input.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// raise keeps the highest exit code.
func (a *app) raise(code int) { a.code = max(a.code, code) }

// complain reports an error and raises the exit code to match.
func (a *app) complain(err error) {
	if _, failed := errors.AsType[failure](err); failed && !errors.Is(err, cpsat.ErrInvalid) {
		a.raise(exitFailed)
	}
	if stop, ok := errors.AsType[interruption](err); ok {
		a.raise(128 + int(stop.signal)) // as a shell reports it
	}
	a.raise(exitUsage)
	a.say("%v", err)
}

// say writes a message to standard error.
func (a *app) say(format string, args ...any) { say(a.status, fmt.Sprintf(format, args...)) }

func say(stderr io.Writer, message string) { fmt.Fprintln(stderr, "pipscp: "+printableLines(message)) }

// print writes a result to standard output. A result that is lost ends the command.
func (a *app) print(text string) (err error) {
	a.status.Aside(func() { _, err = io.WriteString(a.stdout, text) })
	if err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}

// printf prints text that may hold names from users' files, and escapes what a terminal would obey.
func (a *app) printf(format string, args ...any) error {
	return a.print(printableLines(fmt.Sprintf(format, args...)))
}

func (a *app) printJSON(value any) error { return a.print(string(record.Line(value))) }

func printableLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "  "), "\n")
	for i, line := range lines {
		lines[i] = display.Printable(line)
	}
	return strings.Join(lines, "\n")
}
