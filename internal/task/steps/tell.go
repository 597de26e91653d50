package steps

import (
	"cmp"
	"fmt"
	"slices"

	"pipscp/puzzle"
)

// A source is where a reader finds that some values are ruled out.
type source struct {
	out   []mark
	steps []int
}

// A teller numbers trimmed moves and puts them into words.
type teller struct {
	*reasoner
	number  int
	choices []int
}

func (r *reasoner) tell(moves []*move) []Step {
	t := teller{reasoner: r}
	return t.steps(moves, nil)
}

func (t *teller) steps(moves []*move, known []source) (steps []Step) {
	known = slices.Clip(known)
	for len(moves) > 0 {
		mv := moves[0]
		if mv.silent() {
			known = append(known, source{mv.out, t.sources(mv.rests, known)})
			moves = moves[1:]
			continue
		}
		t.number++
		step, out, told := Step{Number: t.number}, mv.out, 1
		switch {
		case mv.by != nil:
			t.deduction(&step, mv, known)
		case mv.isChoice():
			t.choice(&step, mv)
		default:
			for told < len(moves) && moves[told].inner != nil && moves[told].about.variable == mv.about.variable {
				told++
			}
			out = t.split(&step, moves[:told], known)
		}
		for _, o := range out {
			step.Changes = append(step.Changes, t.cells(o.variable)...)
			for value := range o.values.all() {
				step.Excludes = append(step.Excludes, t.exclusions(o.variable, value)...)
			}
		}
		step.Uses, step.Changes = inReadingOrder(step.Uses), inReadingOrder(step.Changes)
		steps = append(steps, step)
		known = append(known, source{out, []int{step.Number}})
		moves = moves[told:]
	}
	return steps
}

func (t *teller) deduction(step *Step, mv *move, known []source) {
	before := slices.Clone(t.start)
	before.remove(mv.rests)
	var after marks
	if !mv.ends {
		after = slices.Clone(before)
		after.remove(mv.out)
	}
	step.Text = mv.by.say(before, after)
	step.Rules = slices.Sorted(slices.Values(mv.by.rules))
	step.After = t.sources(mv.rests, known)
	step.Uses = slices.Clone(mv.by.cells)
	for _, rest := range mv.rests {
		step.Uses = append(step.Uses, t.cells(rest.variable)...)
	}
}

func (t *teller) choice(step *Step, mv *move) {
	v := mv.about.variable
	step.Text = fmt.Sprintf("A free choice: say that %s. In another solution, %s.",
		t.claim(v, mv.about.values), t.claim(v, mv.other))
	step.Uses = slices.Clone(t.cells(v))
	step.After = slices.Clone(t.choices)
	t.choices = append(t.choices, step.Number)
}

// split tells the failed suppositions about one variable, and then the case that is left.
func (t *teller) split(step *Step, failures []*move, known []source) (out []mark) {
	v := failures[0].about.variable
	failed := set(0)
	for _, mv := range failures {
		failed |= mv.about.values
		supposed := source{[]mark{{v, t.start[v] &^ mv.about.values}}, []int{step.Number}}
		step.Cases = append(step.Cases, Case{
			Text:  "Suppose that " + t.claim(v, mv.about.values) + ".",
			Steps: t.steps(mv.inner, append(slices.Clip(known), supposed)),
		})
	}
	for _, c := range step.Cases {
		for _, inner := range c.Steps {
			step.Rules = append(step.Rules, inner.Rules...)
			step.After = append(step.After, inner.After...)
		}
	}
	step.Rules = ascending(step.Rules)
	step.After = slices.DeleteFunc(ascending(step.After), func(n int) bool { return n >= step.Number })
	step.Uses = slices.Clone(t.cells(v))
	step.Text = "Try the cases at " + cellList(step.Uses) + "."
	step.Cases = append(step.Cases, Case{Text: "Otherwise " + t.claim(v, t.start[v]&^failed) + ": go on from there."})
	return []mark{{v, failed}}
}

// sources returns the numbers of the latest steps that rule out those values.
func (t *teller) sources(rests []mark, known []source) (steps []int) {
	wanted := t.nothing()
	wanted.add(rests)
	for _, s := range slices.Backward(known) {
		if among(s.out, wanted) != nil {
			wanted.remove(s.out)
			steps = append(steps, s.steps...)
		}
	}
	return ascending(steps)
}

func ascending(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func inReadingOrder(cells []puzzle.Cell) []puzzle.Cell {
	slices.SortFunc(cells, func(a, b puzzle.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

func cellList(cells []puzzle.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return list(names, "and")
}
