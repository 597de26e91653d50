package cli

import (
	"context"
	"time"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/activity"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/internal/task/steps"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
	"pipscp/solver"
)

// maxStepCells bounds the cells on all the boards of one puzzle's steps, which grow as the square of its size.
const maxStepCells = 250_000

// solveInSteps is solveOne with the way to the solution before it.
func (o *output) solveInSteps(ctx context.Context, entry format.Entry, s setup) error {
	options := s.options[entry.Puzzle.Kind()]
	result, err := solver.Solve(ctx, entry.Puzzle, options)
	r := s.record(entry.Name, entry.Puzzle)
	r.SetResult(result, err)
	if err != nil {
		return o.failed(entry, r, err)
	}
	var way explain.Steps
	switch result.Status {
	case solver.Solved:
		way = o.findWay(ctx, entry, result, options.TimeLimit)
	case solver.Infeasible:
		defer o.say("%s: explain --steps looks for a refutation", entry.Name)
	case solver.Unknown:
	}
	defer o.noteUnsolved(entry, result)
	way.Measure(r.Stats)
	o.steps = way.Record()
	if len(way) == 0 || o.format() == "json" {
		return o.result(entry, result.Solution, r)
	}
	if err := o.showSteps(entry, nil, way); err != nil {
		return err
	}
	if o.format() == "answer" {
		return o.print("\n" + entry.Answer(result.Solution, r.Status, false))
	}
	return o.picture(draw.Picture{Title: "The solution", Puzzle: entry.Puzzle, Solution: result.Solution, Axes: true})
}

// findWay has the time that solving left.
func (o *output) findWay(ctx context.Context, entry format.Entry, r solver.Result, limit time.Duration) explain.Steps {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit-r.Elapsed)
		defer cancel()
	}
	activity.Stage(ctx, "solved; looking for steps")
	way, found := steps.Solve(ctx, entry.Puzzle, r.Solution)
	switch {
	case found:
		return way
	case ctx.Err() != nil:
		o.say("%s: no steps: %s; try a longer --time-limit", entry.Name, record.TimedOut(limit))
	default:
		o.say("%s: found no short way to the solution, so there are no steps", entry.Name)
	}
	return nil
}

// showSteps prints the steps in any format but JSON.
func (o *output) showSteps(entry format.Entry, position []puzzle.Move, list explain.Steps) error {
	var heading string
	if o.several || entry.Several {
		heading = "# " + display.Printable(entry.Name) + "\n"
	}
	if o.format() == "answer" {
		return o.print(heading + list.Text())
	}
	count, _ := steps.Count(list)
	if count*2*entry.Puzzle.Size() > maxStepCells {
		o.say("%s: its %d steps are too many to draw on so large a board; --format answer lists them", entry.Name, count)
		return nil
	}
	for i, picture := range list.Pictures(entry.Puzzle, position) {
		if i == 0 {
			picture.Title, picture.Legend = entry.Name, true
		}
		if err := o.picture(picture); err != nil {
			return err
		}
		if o.format() == "board" {
			if err := o.print("\n"); err != nil {
				return err
			}
		}
	}
	return nil
}
