package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/activity"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// A task is the work of a verb on one puzzle.
type task struct {
	*output
	entry   format.Entry
	options solver.Options
	record  record.Record        // the verb fills in the outcome
	steps   []explain.StepRecord // nil without --steps
}

// An action is what a verb does with each puzzle. An error that it returns ends the command.
type action func(context.Context, *task) error

// runAll does an action for each puzzle in some files and folders.
func (o *output) runAll(ctx context.Context, f *settingFlags, paths []string, from string, do action) error {
	input, err := o.list(ctx, paths, from)
	if err != nil {
		return err
	}
	o.several = len(paths) > 1 || len(paths) == 1 && !slices.Equal(input.Paths(), paths)
	return o.run(ctx, f, o.read(input.Paths(), from), do)
}

// run loads the settings, and does an action for each puzzle under a status line. It reports the unreadable ones.
func (o *output) run(ctx context.Context, f *settingFlags, entries iter.Seq[format.Entry], do action) error {
	settings, options, err := o.setUp(f)
	if err != nil {
		return err
	}
	var fingerprint string
	if o.format() == "json" { // only records need it, and it takes longer than most puzzles do
		fingerprint = settings.Fingerprint()
	}
	for entry := range entries {
		kind := format.Kinds()[0]
		if entry.Err != nil {
			entry.Puzzle = nil
		} else {
			kind = entry.Puzzle.Kind()
		}
		t := &task{output: o, entry: entry, options: options[kind]}
		t.record = record.New(entry.Name, entry.Puzzle, string(t.options.Engine), record.NewRun(t.options, settings, kind))
		t.record.Run.Fingerprint = fingerprint
		if err := t.perform(ctx, do); err != nil {
			return err
		}
	}
	return o.finish()
}

func (t *task) perform(ctx context.Context, do action) error {
	if t.entry.Err != nil {
		return t.fault(t.entry.Err)
	}
	ctx, doing := activity.Watch(ctx, t.options.TimeLimit)
	name := display.Printable(t.entry.Name)
	stop := t.status.Show(func() string { return fmt.Sprintf("pipscp: %v (%s)", doing, name) })
	defer stop()
	return do(ctx, t)
}

// note writes a message about the puzzle to standard error.
func (t *task) note(format string, args ...any) {
	t.say("%s: %s", t.entry.Name, fmt.Sprintf(format, args...))
}

// headed reports whether the puzzle is one of several, so that its result needs its name.
func (t *task) headed() bool { return t.several || t.entry.Several }

// withOrigin returns the record, with the parameters that generated the puzzle.
func (t *task) withOrigin() record.Record {
	r := t.record
	t.origins.Of(r.Name, r.ID).Fill(&r)
	return r
}

// show prints the outcome. The solution is nil if there is none to show.
func (t *task) show(solution puzzle.Solution) error {
	switch t.format() {
	case "json":
		return t.printJSON(struct {
			record.Record
			Steps []explain.StepRecord `json:"steps,omitzero"`
		}{t.withOrigin(), t.steps})
	case "answer":
		if t.several { // a format's own way to tell answers apart works only within one file
			return t.print(t.entry.Heading() + t.entry.Answer(solution, t.record.Status, false))
		}
		return t.print(t.entry.Answer(solution, t.record.Status, t.headed()))
	}
	picture := draw.Picture{Puzzle: t.entry.Puzzle, Solution: solution}
	if solution == nil {
		picture.Title = t.entry.Name + ": " + t.record.Status
	} else if t.headed() {
		picture.Title = t.entry.Name
	}
	return t.picture(picture)
}

// fault reports a puzzle that could not be read or solved. In JSON it gets a record too.
func (t *task) fault(err error) error {
	t.complain(err)
	if t.format() != "json" {
		return nil
	}
	t.record.Fail(err)
	return t.printJSON(t.record)
}

// failed reports a puzzle that was read, but on which the work itself went wrong.
func (t *task) failed(err error) error {
	return t.fault(failure{fmt.Errorf("%s: %w", t.entry.Name, err)})
}
