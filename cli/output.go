package cli

import (
	"context"
	"fmt"
	"iter"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"pipscp/internal/store/origin"
	"pipscp/internal/store/record"
	"pipscp/internal/sys/activity"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// An output prints results in the format that --format asks for.
type output struct {
	*app
	chosen   *string
	several  bool // the puzzles come from several files, or from a folder
	pictures []draw.Picture
	origins  origin.Index
	steps    []explain.StepRecord // for the record of the puzzle at hand; nil without --steps
}

func (a *app) newOutput(cmd *cobra.Command) *output {
	usage := "the output; board on a terminal, else answer"
	return &output{app: a, chosen: choiceFlag(cmd, "format", "", usage, "answer", "board", "json", "svg")}
}

func (o *output) format() string {
	switch {
	case *o.chosen != "":
		return *o.chosen
	case isTerminal(o.stdout):
		return "board"
	}
	return "answer"
}

func (o *output) withOrigin(r record.Record) record.Record {
	o.origins.Of(r.Name, r.ID).Fill(&r)
	return r
}

// result prints the outcome for one puzzle. The solution is nil if there is none to show.
func (o *output) result(entry format.Entry, solution puzzle.Solution, r record.Record) error {
	headed := o.several || entry.Several
	switch o.format() {
	case "json":
		return o.print(string(record.Line(struct {
			record.Record
			Steps []explain.StepRecord `json:"steps,omitzero"`
		}{o.withOrigin(r), o.steps})))
	case "answer":
		if o.several { // a format's own way to tell answers apart works only within one file
			return o.print(entry.Heading() + entry.Answer(solution, r.Status, false))
		}
		return o.print(entry.Answer(solution, r.Status, headed))
	}
	picture := draw.Picture{Puzzle: entry.Puzzle, Solution: solution}
	if solution == nil {
		picture.Title = entry.Name + ": " + r.Status
	} else if headed {
		picture.Title = entry.Name
	}
	return o.picture(picture)
}

// fault reports a puzzle that could not be read or solved. In JSON it gets a record too.
func (o *output) fault(r record.Record, err error) error {
	o.complain(err)
	if o.format() != "json" {
		return nil
	}
	r.Fail(err)
	return o.print(string(record.Line(r)))
}

// failed reports a puzzle that was read, but on which the work itself went wrong.
func (o *output) failed(entry format.Entry, r record.Record, err error) error {
	return o.fault(r, failure{fmt.Errorf("%s: %w", entry.Name, err)})
}

// picture draws a board at once, but keeps SVG until finish, to make one document of all.
func (o *output) picture(picture draw.Picture) error {
	if o.format() == "svg" {
		o.pictures = append(o.pictures, picture)
		return nil
	}
	colour := isTerminal(o.stdout) && os.Getenv("NO_COLOR") == "" && !strings.EqualFold(os.Getenv("TERM"), "dumb")
	if !colour {
		return o.print(draw.Terminal(picture, false))
	}
	// This writer turns the colours into the nearest that the terminal has.
	var err error
	o.status.Aside(func() { _, err = lipgloss.Fprint(o.stdout, draw.Terminal(picture, true)) })
	return err
}

func (o *output) finish() error {
	if len(o.pictures) == 0 {
		return nil
	}
	return o.print(draw.SVG(o.pictures...))
}

// each calls do for every puzzle that could be read, and reports the others.
func (o *output) each(entries iter.Seq[format.Entry], s setup, do func(format.Entry) error) error {
	for entry := range entries {
		var err error
		if entry.Err != nil {
			err = o.fault(s.record(entry.Name, nil), entry.Err)
		} else {
			err = do(entry)
		}
		if err != nil {
			return err
		}
	}
	return o.finish()
}

// A task is what a verb does with one puzzle.
type task func(context.Context, format.Entry, setup) error

// run loads the settings, and then does the task for each puzzle, under a status line.
func (o *output) run(ctx context.Context, f *settingFlags, entries iter.Seq[format.Entry], do task) error {
	s, err := o.setUp(f)
	if err != nil {
		return err
	}
	if o.format() == "json" {
		s.fingerprint = s.Fingerprint()
	}
	return o.each(entries, s, func(entry format.Entry) error {
		watched, doing := activity.Watch(ctx, s.options[entry.Puzzle.Kind()].TimeLimit)
		stop := o.status.Show(func() string {
			return fmt.Sprintf("pipscp: %v (%s)", doing, display.Printable(entry.Name))
		})
		defer stop()
		return do(watched, entry, s)
	})
}
