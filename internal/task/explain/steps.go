package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pipscp/internal/prose"
	"pipscp/internal/sys/display"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/steps"
	"pipscp/puzzle"
)

// Steps are a refutation, or the way to a solution.
type Steps []steps.Step

// A StepRecord is a step as a record holds it.
type StepRecord struct {
	Text     string       `json:"text"`
	Excludes [][3]any     `json:"excludes"`
	Cases    []caseRecord `json:"cases,omitempty"`
}

type caseRecord struct {
	Text  string       `json:"text"`
	Steps []StepRecord `json:"steps"`
}

// Record returns the steps as a record holds them. Its lists are never nil, so JSON has them even when they are empty.
func (s Steps) Record() []StepRecord {
	records := []StepRecord{}
	for _, step := range s {
		r := StepRecord{Text: sentence(step), Excludes: [][3]any{}}
		for _, e := range step.Excludes {
			r.Excludes = append(r.Excludes, [3]any{e.Cell.X, e.Cell.Y, e.Value})
		}
		for _, c := range step.Cases {
			r.Cases = append(r.Cases, caseRecord{c.Text, Steps(c.Steps).Record()})
		}
		records = append(records, r)
	}
	return records
}

// Measure counts the steps and the cases into the stats of a record, unless there are none.
func (s Steps) Measure(stats map[string]any) {
	if len(s) > 0 {
		stats["steps"], stats["cases"] = steps.Count(s)
	}
}

// sentence adds to the text of a step what it rests on.
func sentence(step steps.Step) string {
	if len(step.After) == 0 {
		return step.Text
	}
	return fmt.Sprintf("%s (From %s %s.)",
		step.Text, prose.Agree(len(step.After), "step", "steps"), prose.List(step.After, "and"))
}

func numbered(step steps.Step) string { return fmt.Sprintf("%d. %s", step.Number, sentence(step)) }

func caseHeading(i int, c steps.Case) string { return fmt.Sprintf("Case %d: %s", i+1, c.Text) }

// Text returns a numbered line for each step, with cases indented.
func (s Steps) Text() string { return s.indented("") }

func (s Steps) indented(indent string) string {
	var text strings.Builder
	for _, step := range s {
		text.WriteString(indent + display.Printable(numbered(step)) + "\n")
		for i, c := range step.Cases {
			text.WriteString(indent + "   " + display.Printable(caseHeading(i, c)) + "\n")
			text.WriteString(Steps(c.Steps).indented(indent + "      "))
		}
	}
	return text.String()
}

// Pictures returns a board for each step from a position, with the pencil marks as they are after the step.
func (s Steps) Pictures(p puzzle.Puzzle, position []puzzle.Move) []draw.Picture {
	values, excludes, lays := steps.Start(p, position)
	var all []string
	for _, value := range values {
		all = append(all, fmt.Sprint(value))
	}
	board := draw.Picture{Puzzle: p, Axes: true, Pencil: map[puzzle.Cell][]string{}}
	return s.pictures(advance(board, excludes, lays, all), all)
}

// pictures draws the steps from a board on, whose notes name the cases that the steps are in. What a case rules out is
// shown only within that case.
func (s Steps) pictures(board draw.Picture, all []string) (pictures []draw.Picture) {
	for _, step := range s {
		after := advance(board, step.Excludes, step.Lays, all)
		shown := after
		if len(step.Cases) > 0 {
			shown = board
		}
		shown.Notes = append(slices.Clip(board.Notes), numbered(step))
		shown.Marked, shown.Used, shown.Pointed = step.Rules, step.Uses, step.Changes
		pictures = append(pictures, shown)
		for i, c := range step.Cases {
			within := advance(board, c.Excludes, c.Lays, all)
			within.Notes, within.Depth = append(slices.Clip(board.Notes), caseHeading(i, c)), board.Depth+1
			if len(c.Steps) == 0 { // it shows where the split leads
				within.Pencil, within.Laid, within.Pointed = after.Pencil, after.Laid, step.Changes
				pictures = append(pictures, within)
			}
			pictures = append(pictures, Steps(c.Steps).pictures(within, all)...)
		}
		board = after
	}
	return pictures
}

// advance returns the board with those values ruled out and those dominoes laid. A cell without pencil marks may show
// all values.
func advance(board draw.Picture, excludes []steps.Exclusion, lays [][2]puzzle.Cell, all []string) draw.Picture {
	pencil := maps.Clone(board.Pencil)
	for _, e := range excludes {
		left, marked := pencil[e.Cell]
		if !marked {
			left = all
		}
		pencil[e.Cell] = slices.DeleteFunc(slices.Clone(left), func(v string) bool { return v == fmt.Sprint(e.Value) })
	}
	board.Pencil, board.Laid = pencil, slices.Concat(board.Laid, lays)
	return board
}
