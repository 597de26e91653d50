package explain

import (
	"fmt"
	"strings"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
	"pipscp/puzzle"
	"pipscp/puzzle/format"
)

// A Record is the record of a puzzle without a solution, with its explanation.
type Record struct {
	record.Record
	Conflict []string       `json:"conflict"`
	Minimal  bool           `json:"minimal"`
	Repairs  []repairRecord `json:"repairs"`
	Smallest bool           `json:"smallest"`
	Steps    []StepRecord   `json:"steps,omitzero"`
}

type repairRecord struct {
	Change   string          `json:"change"`
	Steps    int             `json:"steps"`
	Puzzle   string          `json:"puzzle"`
	Solution puzzle.Solution `json:"solution"`
}

func (r Repair) String() string { return strings.Join(r.Steps, ", and ") }

// Record adds the explanation to the record of an entry.
func (x Explanation) Record(base record.Record, entry format.Entry) Record {
	r, rules := Record{base, []string{}, x.Minimal, []repairRecord{}, x.Smallest, nil}, entry.Puzzle.Rules()
	if x.inSteps {
		r.Steps = x.Steps.Record()
		x.Steps.Measure(r.Stats)
	}
	for _, i := range x.Conflict {
		r.Conflict = append(r.Conflict, rules[i].Name)
	}
	for _, repair := range x.Repairs {
		text := format.AnyText(repair.Puzzle, entry.Format)
		r.Repairs = append(r.Repairs, repairRecord{repair.String(), len(repair.Steps), text, repair.Solution})
	}
	return r
}

// Text returns the explanation of p for people to read. If there are steps, the caller shows them first, and they take
// the place of the reason and the conflict.
func (x Explanation) Text(p puzzle.Puzzle) string {
	lines := []string{"So there is no solution."}
	if len(x.Steps) == 0 {
		lines = x.conflictLines(p.Rules())
	}
	return strings.Join(append(lines, x.repairLines()...), "\n") + "\n"
}

// Notes returns any remark that should follow the reason.
func (x Explanation) Notes() []string {
	switch {
	case x.wider:
		return []string{"That reason, the simplest to state, draws on other rules too; those below clash even without them."}
	case x.bare && !x.inSteps:
		return []string{"To see why, step by step, try --steps."}
	}
	return nil
}

func (x Explanation) conflictLines(rules []puzzle.Rule) []string {
	lines := []string{"There is no solution: " + display.Printable(x.Reason) + "."}
	lines = append(lines, x.Notes()...)
	switch {
	case len(x.Conflict) > 0 && x.Minimal:
		lines = append(lines, "", "These cannot hold together, though without any one of them the rest can:")
	case len(x.Conflict) > 0:
		lines = append(lines, "", "These cannot hold together. Time ran out, so the conflict may not be minimal:")
	}
	for _, i := range x.Conflict {
		name := display.Printable(rules[i].Name)
		if isRegion := rules[i].Label != "" && rules[i].At == rules[i].Cells[0]; isRegion {
			name += ", from " + rules[i].At.String() // the name of any other rule says where it is
		}
		lines = append(lines, "  "+name+": "+rules[i].Text)
	}
	return lines
}

func (x Explanation) repairLines() (lines []string) {
	switch {
	case len(x.Repairs) > 0 && x.Smallest:
		lines = append(lines, "", "Each of these gives it a solution, with the fewest changes:")
	case len(x.Repairs) > 0:
		lines = append(lines, "", "This gives it a solution. Time ran out, so fewer changes may do:")
	case !x.Smallest:
		lines = append(lines, "", "No repair was found within the limits; try a longer --time-limit.")
	}
	for i, repair := range x.Repairs {
		lines = append(lines, fmt.Sprintf("  %2d. %s", i+1, display.Printable(repair.String())))
	}
	if x.More {
		lines = append(lines, "  There may be more; --repairs sets how many are listed.")
	}
	return lines
}
