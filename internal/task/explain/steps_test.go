package explain

import (
	"reflect"
	"strings"
	"testing"

	"pipscp/internal/store/record"
	"pipscp/internal/task/draw"
	"pipscp/internal/task/steps"
	"pipscp/puzzle"
	"pipscp/puzzle/pips"
)

var left, right = puzzle.Cell{}, puzzle.Cell{X: 1}

func not(cell puzzle.Cell, pip int) []steps.Exclusion {
	return []steps.Exclusion{{Cell: cell, Value: pip}}
}

// split need not be true, since only its form is tested.
var split = Steps{
	{Number: 1, Text: "First.", Excludes: not(left, 1), Changes: []puzzle.Cell{left}, Uses: []puzzle.Cell{right}},
	{Number: 2, Text: "Split.", After: []int{1}, Excludes: not(right, 4), Cases: []steps.Case{
		{Text: "One.", Steps: []steps.Step{{Number: 3, Text: "Within.", After: []int{1, 2}, Excludes: not(left, 2)}}},
		{Text: "Other.", Excludes: not(left, 4), Steps: []steps.Step{{Number: 4, Text: "Beside."}}},
	}},
	{Number: 5, Text: "Last.", Lays: [][2]puzzle.Cell{{left, right}}},
}

func TestStepsAsTextAndRecord(t *testing.T) {
	const text = `1. First.
2. Split. (From step 1.)
   Case 1: One.
      3. Within. (From steps 1 and 2.)
   Case 2: Other.
      4. Beside.
5. Last.
`
	if got := split.Text(); got != text {
		t.Errorf("the text is\n%s", got)
	}
	got := record.JSON(split.Record())
	const start = `[{"text":"First.","excludes":[[0,0,1]]},{"text":"Split. (From step 1.)","excludes":[[1,0,4]],"cases":[{`
	if !strings.HasPrefix(got, start) || strings.Contains(got, "null") {
		t.Errorf("the record is %s", got)
	}
}

func TestPencilMarksOfACaseStayWithinIt(t *testing.T) {
	p, err := pips.New([]pips.Domino{{1, 2}, {3, 4}}, []puzzle.Cell{left, right, {X: 2}, {X: 3}})
	if err != nil {
		t.Fatal(err)
	}
	type pencil = map[puzzle.Cell][]string
	digits := func(text string) []string { return strings.Split(text, "") }
	first := pencil{left: digits("023456")}
	want := []pencil{
		first, first, {left: digits("03456")}, {left: digits("02356")}, {left: first[left], right: digits("012356")},
	}
	pictures := split.Pictures(p, nil)
	var got []pencil
	for _, picture := range pictures {
		got = append(got, picture.Pencil)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the pencil marks are %v", got)
	}
	if board := draw.Terminal(pictures[0], false); !strings.Contains(board, "│*023456*│  [ ]   │") {
		t.Errorf("the first board is\n%s", board)
	}
	if board := draw.Terminal(pictures[4], false); !strings.Contains(board, "│ 023456   012356 │") {
		t.Errorf("the last board is\n%s", board)
	}
}
