package cli

import (
	"context"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/activity"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/explain"
	"pipscp/internal/task/steps"
	"pipscp/puzzle"
	"pipscp/solver"
)

// maxStepCells bounds the cells on all the boards of one puzzle's steps, which grow as the square of its size.
const maxStepCells = 250_000

// showWay prints the steps that lead to the solution, and then the solution.
func (t *task) showWay(ctx context.Context, result solver.Result) error {
	var way explain.Steps
	if result.Status == solver.Solved {
		way = t.findWay(ctx, result)
	}
	way.Measure(t.record.Stats)
	t.steps = way.Record()
	if len(way) == 0 || t.format() == "json" {
		return t.show(result.Solution)
	}
	if err := t.showSteps(nil, way); err != nil {
		return err
	}
	if t.format() == "answer" {
		return t.print("\n" + t.entry.Answer(result.Solution, t.record.Status, false))
	}
	return t.picture(draw.Picture{Title: "The solution", Puzzle: t.entry.Puzzle, Solution: result.Solution, Axes: true})
}

// findWay looks for the steps to a solution, in the time that solving has left over.
func (t *task) findWay(ctx context.Context, result solver.Result) explain.Steps {
	limit := t.options.TimeLimit
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit-result.Elapsed)
		defer cancel()
	}
	activity.Stage(ctx, "solved; looking for steps")
	way, found := steps.Solve(ctx, t.entry.Puzzle, result.Solution)
	switch {
	case found:
		return way
	case ctx.Err() != nil:
		t.note("no steps: %s; try a longer --time-limit", record.TimedOut(limit))
	default:
		t.note("found no short way to the solution, so there are no steps")
	}
	return nil
}

// showSteps prints the steps in any format but JSON.
func (t *task) showSteps(position []puzzle.Move, list explain.Steps) error {
	var heading string
	if t.headed() {
		heading = "# " + display.Printable(t.entry.Name) + "\n"
	}
	if t.format() == "answer" {
		return t.print(heading + list.Text())
	}
	count, _ := steps.Count(list)
	if count*2*t.entry.Puzzle.Size() > maxStepCells {
		t.note("its %d steps are too many to draw on so large a board; --format answer lists them", count)
		return nil
	}
	for i, picture := range list.Pictures(t.entry.Puzzle, position) {
		if i == 0 {
			picture.Title, picture.Legend = t.entry.Name, true
		}
		if err := t.picture(picture); err != nil {
			return err
		}
		if t.format() == "board" {
			if err := t.print("\n"); err != nil {
				return err
			}
		}
	}
	return nil
}
