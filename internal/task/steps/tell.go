package steps

import (
	"fmt"
	"slices"

	"pipscp/puzzle"
)

// A source is a step or a supposition, with all the values that its words rule out.
type source struct {
	said []mark
	step int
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
	present := t.present(known)
	for len(moves) > 0 {
		mv := moves[0]
		if mv.silent() || !mv.ends && among(mv.out, present) == nil {
			moves = moves[1:]
			continue
		}
		t.number++
		step, told := Step{Number: t.number}, 1
		switch {
		case mv.by != nil:
			t.deduction(&step, mv, known, present)
		case mv.isChoice():
			t.choice(&step, mv)
		default:
			for told < len(moves) && moves[told].inner != nil && moves[told].about.variable == mv.about.variable {
				told++
			}
			t.split(&step, moves[:told], known, present)
		}
		news := among(step.said, present)
		for _, o := range news {
			step.Changes = append(step.Changes, t.cells(o.variable)...)
		}
		step.Excludes, step.Lays = t.onBoard(news)
		step.Uses, step.Changes = inReadingOrder(step.Uses), inReadingOrder(step.Changes)
		steps = append(steps, step)
		known = append(known, t.source(step.said, step.Number))
		present.remove(known[len(known)-1].said)
		moves = moves[told:]
	}
	return steps
}

// source returns the source for what a step said, together with what obviously follows from that.
func (t *teller) source(said []mark, step int) source {
	m := slices.Clone(t.start)
	m.remove(said)
	var changed []int
	for _, s := range said {
		changed = append(changed, s.variable)
	}
	t.seeObvious(m, changed)
	return source{t.start.without(m), step}
}

// present returns the marks of a reader who has followed all those sources.
func (t *teller) present(known []source) marks {
	m := slices.Clone(t.start)
	for _, s := range known {
		m.remove(s.said)
	}
	return m
}

// deduction puts a move into words. The step names its sources, and says all that follows from them about each variable
// that it narrows. So a reader who knows only those sources finds the step neither false nor oddly weak.
func (t *teller) deduction(step *Step, mv *move, known []source, present marks) {
	rests := t.grounds(mv, known, present)
	before := t.recalled(rests, known)
	out, ends := t.look(mv.by, before)
	if ends != mv.ends || !t.follows(mv, before) { // a deduction that gives up on hard marks may see less in fuller ones
		rests, before = mv.rests, slices.Clone(t.start)
		before.remove(rests)
		out, _ = t.look(mv.by, before)
	}
	var after marks
	if !mv.ends {
		after = slices.Clone(before)
		if mv.by.sweeping {
			out = mv.out
		}
		for _, o := range out {
			if v := o.variable; o.values&present[v] != 0 {
				after[v] &^= o.values
				step.said = append(step.said, mark{v, t.start[v] &^ after[v]})
			}
		}
	}
	step.Text, step.by = mv.by.say(before, after), mv.by.name
	if mv.by.withoutRules == nil || !mv.by.withoutRules(before) {
		step.Rules = slices.Sorted(slices.Values(mv.by.rules))
	}
	step.After = numbers(t.sources(rests, known))
	step.Uses = slices.Clone(mv.by.cells)
	for _, rest := range mv.rests {
		step.Uses = append(step.Uses, t.cells(rest.variable)...)
	}
}

// grounds returns what a move rests on, and beyond that the present marks of the variables that it settles or recalls.
func (t *teller) grounds(mv *move, known []source, present marks) []mark {
	rests := slices.Clone(mv.rests)
	var wanted []int
	for _, o := range mv.out {
		if (present[o.variable] &^ o.values).size() == 1 {
			wanted = append(wanted, o.variable)
		}
	}
	for count := -1; count < len(rests); { // with more marks, a step may have more to recall
		count = len(rests)
		before := t.recalled(rests, known)
		if mv.by.recalls != nil {
			wanted = append(wanted, mv.by.recalls(before, present)...)
		}
		for _, v := range wanted {
			if before[v] != present[v] {
				rests = append(rests, mark{v, t.start[v] &^ present[v]})
			}
		}
	}
	return rests
}

// recalled returns the marks of the variables that a step rests on, just as its sources said them.
func (t *teller) recalled(rests []mark, known []source) marks {
	m := slices.Clone(t.start)
	used := t.nothing()
	for _, rest := range rests {
		used[rest.variable] = t.start[rest.variable]
	}
	for _, s := range t.sources(rests, known) {
		m.remove(among(s.said, used))
	}
	return m
}

func (t *teller) choice(step *Step, mv *move) {
	v := mv.about.variable
	step.Text = fmt.Sprintf("A free choice: say that %s. In another solution, %s.",
		t.claim(v, mv.about.values), t.claim(v, mv.other))
	step.said, step.other = []mark{{v, t.start[v] &^ mv.about.values}}, mv.other
	step.Uses = slices.Clone(t.cells(v))
	step.After = slices.Clone(t.choices)
	t.choices = append(t.choices, step.Number)
}

// split tells the failed suppositions about one variable, and then the case that is left.
func (t *teller) split(step *Step, failures []*move, known []source, present marks) {
	v := failures[0].about.variable
	left := present[v]
	for _, mv := range failures {
		left &^= mv.about.values
		c := Case{Text: "Suppose that " + t.claim(v, mv.about.values) + ".", supposed: mv.about}
		others := []mark{{v, t.start[v] &^ mv.about.values}}
		c.Excludes, c.Lays = t.onBoard(others)
		c.Steps = t.steps(mv.inner, append(slices.Clip(known), t.source(others, step.Number)))
		step.Cases = append(step.Cases, c)
	}
	step.After = numbers(t.sources([]mark{{v, t.start[v] &^ present[v]}}, known))
	for _, c := range step.Cases {
		for _, inner := range c.Steps {
			step.Rules = append(step.Rules, inner.Rules...)
			step.After = append(step.After, inner.After...)
		}
	}
	step.Rules = ascending(step.Rules)
	step.After = slices.DeleteFunc(ascending(step.After), func(n int) bool { return n >= step.Number })
	step.Uses = slices.Clone(t.cells(v))
	step.Text = "Try each case."
	step.Cases = append(step.Cases, Case{Text: "The only case left is that " + t.claim(v, left) + "."})
	step.said = []mark{{v, t.start[v] &^ left}}
}

// sources returns the latest sources that rule out those values.
func (t *teller) sources(rests []mark, known []source) (sources []source) {
	wanted := t.nothing()
	wanted.add(rests)
	for _, s := range slices.Backward(known) {
		if among(s.said, wanted) != nil {
			wanted.remove(s.said)
			sources = append(sources, s)
		}
	}
	return sources
}

func numbers(sources []source) (steps []int) {
	for _, s := range sources {
		steps = append(steps, s.step)
	}
	return ascending(steps)
}

// onBoard returns what it means for a picture that some values are ruled out.
func (r *reasoner) onBoard(out []mark) (excludes []Exclusion, lays [][2]puzzle.Cell) {
	for _, o := range out {
		for value := range o.values.all() {
			gone := r.exclusions(o.variable, value)
			excludes = append(excludes, gone...)
			if cells := r.cells(o.variable); len(gone) == 0 && len(cells) == 2 && value == apart {
				lays = append(lays, [2]puzzle.Cell(cells))
			}
		}
	}
	return excludes, lays
}

func ascending(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func inReadingOrder(cells []puzzle.Cell) []puzzle.Cell {
	slices.SortFunc(cells, puzzle.Cell.Compare)
	return slices.Compact(cells)
}
