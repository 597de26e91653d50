package steps

import (
	"cmp"
	"fmt"
	"slices"

	"pipscp/internal/prose"
	"pipscp/puzzle"
)

// A source is where a reader finds that some values are ruled out.
type source struct {
	needed []mark // those that later steps rest on
	said   []mark // those, and any more that made the sentence plainer
	steps  []int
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
			known = append(known, source{mv.out, mv.out, numbers(t.sources(mv.rests, known))})
			moves = moves[1:]
			continue
		}
		t.number++
		step, out, told := Step{Number: t.number}, mv.out, 1
		said := source{needed: out, said: out}
		switch {
		case mv.by != nil:
			out, said = t.deduction(&step, mv, known)
		case mv.isChoice():
			t.choice(&step, mv)
		default:
			for told < len(moves) && moves[told].inner != nil && moves[told].about.variable == mv.about.variable {
				told++
			}
			out = t.split(&step, moves[:told], known)
			said = source{needed: out, said: out}
		}
		for _, o := range out {
			step.Changes = append(step.Changes, t.cells(o.variable)...)
		}
		step.Excludes, step.Lays = t.onBoard(out)
		step.Uses, step.Changes = inReadingOrder(step.Uses), inReadingOrder(step.Changes)
		steps = append(steps, step)
		said.steps = []int{step.Number}
		known = append(known, said)
		moves = moves[told:]
	}
	return steps
}

// deduction tells a move, and returns what it rules out. Its sentence gives all the marks of a variable that it
// changes, so later steps need not look further back for them.
func (t *teller) deduction(step *Step, mv *move, known []source) (out []mark, said source) {
	rests := slices.Concat(mv.rests, t.settled(mv, known))
	sources := t.sources(rests, known)
	before := t.recalled(rests, sources)
	all, ends := t.look(mv.by, before)
	if ends != mv.ends { // a deduction that gives up on hard marks may see more, or less, in fuller ones
		before, all = slices.Clone(t.start), nil
		before.remove(rests)
	}
	var after marks
	if !mv.ends {
		after = plainest(before, mv.out, all)
		repeated := t.nothing()
		repeated.add(rests)
		for _, o := range mv.out {
			v := o.variable
			out = append(out, mark{v, o.values | before[v]&^after[v]})
			said.needed = append(said.needed, mark{v, o.values | repeated[v]&^after[v]})
			said.said = append(said.said, mark{v, t.start[v] &^ after[v]})
		}
	}
	step.Text = mv.by.say(before, after)
	step.Rules = slices.Sorted(slices.Values(mv.by.rules))
	step.After = numbers(sources)
	step.Uses = slices.Clone(mv.by.cells)
	for _, rest := range mv.rests {
		step.Uses = append(step.Uses, t.cells(rest.variable)...)
	}
	return out, said
}

// settled returns what earlier steps took from each variable that a move changes or recalls, and that is now left
// one value, so that the sentence can name it.
func (t *teller) settled(mv *move, known []source) (earlier []mark) {
	m := slices.Clone(t.start)
	for _, s := range known {
		m.remove(s.needed)
	}
	about := slices.Clone(mv.out)
	for _, v := range mv.by.recalls {
		about = append(about, mark{variable: v})
	}
	for _, o := range about {
		if m[o.variable] != t.start[o.variable] && (m[o.variable]&^o.values).size() == 1 {
			earlier = append(earlier, mark{o.variable, t.start[o.variable] &^ m[o.variable]})
		}
	}
	return earlier
}

// recalled returns the marks of the variables that a step rests on, just as its sources said them.
func (t *teller) recalled(rests []mark, sources []source) marks {
	m := slices.Clone(t.start)
	used := t.nothing()
	for _, rest := range rests {
		if rest.values != 0 {
			used[rest.variable] = t.start[rest.variable]
		}
	}
	for _, s := range sources {
		m.remove(among(s.said, used))
	}
	return m
}

// plainest returns the marks without what is needed gone. Of those variables it says all that follows, where that
// is shorter: "must be 0" and not "cannot be 2, 3 or 5".
func plainest(before marks, needed, all []mark) marks {
	after := slices.Clone(before)
	after.remove(needed)
	for _, a := range all {
		v := a.variable
		left := after[v] &^ a.values
		if after[v] != before[v] && left != 0 && left.size() <= max(2, (before[v]&^after[v]).size()) {
			after[v] = left
		}
	}
	return after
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
		others := []mark{{v, t.start[v] &^ mv.about.values}}
		supposed := source{others, others, []int{step.Number}}
		excludes, lays := t.onBoard(others)
		step.Cases = append(step.Cases, Case{
			Excludes: excludes, Lays: lays,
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
	step.Text = "Try each case."
	step.Cases = append(step.Cases, Case{Text: "The only case left is that " + t.claim(v, t.start[v]&^failed) + "."})
	return []mark{{v, failed}}
}

// sources returns the latest that rule out those values.
func (t *teller) sources(rests []mark, known []source) (sources []source) {
	wanted := t.nothing()
	wanted.add(rests)
	for _, s := range slices.Backward(known) {
		if among(s.needed, wanted) != nil {
			wanted.remove(s.needed)
			sources = append(sources, s)
		}
	}
	return sources
}

func numbers(sources []source) (steps []int) {
	for _, s := range sources {
		steps = append(steps, s.steps...)
	}
	return ascending(steps)
}

// onBoard returns what it means for a picture that some values are ruled out.
func (t *teller) onBoard(out []mark) (excludes []Exclusion, lays [][2]puzzle.Cell) {
	for _, o := range out {
		for value := range o.values.all() {
			gone := t.exclusions(o.variable, value)
			excludes = append(excludes, gone...)
			if cells := t.cells(o.variable); len(gone) == 0 && len(cells) == 2 && value == apart {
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
	slices.SortFunc(cells, func(a, b puzzle.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(cells)
}

func cellList(cells []puzzle.Cell) string {
	names := make([]string, len(cells))
	for i, c := range cells {
		names[i] = c.String()
	}
	return prose.List(names, "and")
}
