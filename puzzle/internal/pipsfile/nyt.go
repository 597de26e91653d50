package pipsfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"pipscp/puzzle"
	"pipscp/puzzle/internal/scan"
	"pipscp/puzzle/pips"
)

// NYT is the JSON of the New York Times: a day, a level, a list of those, or one on each line,
// bare or wrapped in other objects.
var NYT = scan.Format{
	Name: "nyt", Kind: "pips",
	Looks: scan.LooksLikeJSON,
	Read:  readNYT,
	Write: writeNYT,
}

var (
	nytLevels = []string{"easy", "medium", "hard"}
	nytTypes  = []string{
		pips.Sum: "sum", pips.Less: "less", pips.Greater: "greater", pips.Equal: "equals", pips.Different: "unequal",
	}
)

// maxKeys bounds an object, since all of it is held until it ends.
const maxKeys = 100_000

type nytRegion struct {
	Indices [][]*int `json:"indices"`
	Type    string   `json:"type"`
	Target  *int     `json:"target,omitempty"`
}

// A nytReader holds back the levels of the first day, since names such as "hard" tell them apart only if no other day
// follows.
type nytReader struct {
	yield   func(scan.Item) bool
	held    []scan.Item
	objects int
}

func readNYT(r io.Reader, yield func(scan.Item) bool) {
	reader := &nytReader{yield: yield}
	scan.WalkJSON(r, reader.visit, func(fault scan.Item) bool { return reader.emit(fault) == nil })
	for _, item := range reader.held {
		if !yield(item) {
			return
		}
	}
}

// emit passes on the items of one day or level.
func (r *nytReader) emit(items ...scan.Item) error {
	r.objects++
	if r.objects == 1 {
		r.held = items
		return nil
	}
	items = append(r.held, items...)
	r.held = nil
	for _, item := range items {
		item.Key = ""
		if !r.yield(item) {
			return scan.ErrStop
		}
	}
	return nil
}

func (r *nytReader) visit(j *scan.JSON) error {
	var holders []scan.Member
	var twice error
	members := map[string]scan.Value{}
	listed := false
	object, err := j.Enter(func(key string) (err error) {
		key = strings.ToLower(key)
		if key == "puzzles" {
			listed = true
			return r.visit(j)
		}
		if len(members) == maxKeys {
			return scan.Errorf(j.Line(),
				"the object has more than the limit of %d keys; put the puzzles in a list", maxKeys)
		}
		value, err := j.Value()
		member := scan.Member{Key: key, Value: value}
		holds := mayHoldLevels(member)
		if _, seen := members[key]; seen && (holds || key == "dominoes" || key == "regions") {
			twice = scan.Errorf(value.Line, "the key %.30q appears twice; remove one", key)
		}
		members[key] = value
		if holds {
			holders = append(holders, member)
		}
		return err
	}, func() error { return r.visit(j) })
	if err != nil || !object {
		return err
	}
	_, alone := members["dominoes"]
	if alone || listed || slices.ContainsFunc(holders, isLevel) {
		holders = slices.DeleteFunc(holders, isSideList)
	}
	levels := levelsAmong(holders, 1)
	switch {
	case twice != nil:
		return r.emit(scan.Item{Err: twice})
	case alone:
		levels = append(levels, parseLevel(members["dominoes"], members["regions"], j.Line()))
	case len(levels) == 0 && listed:
		return nil
	case len(levels) == 0:
		return r.emit(scan.Item{Err: scan.Errorf(j.Line(),
			`this object is no puzzle: a level has "dominoes" and "regions", and a day has "easy", "medium" or "hard"`)})
	}
	return r.emit(levels...)
}

func readLevel(key string, value scan.Value) (item scan.Item) {
	level, err := fields(value, "the level", "dominoes", "regions")
	switch {
	case err != nil:
		item.Err = err
	case string(value.Raw) == "null":
		item = parseLevel(value, value, value.Line)
	default:
		item = parseLevel(level["dominoes"], level["regions"], value.Line)
	}
	item.Key = key
	return item
}

// fields returns the members of an object that have these keys. It refuses a repeated one,
// which encoding/json would silently settle in favour of the last.
func fields(object scan.Value, what string, keys ...string) (map[string]scan.Value, error) {
	if object.Raw[0] != '{' {
		return nil, object.Decode(&struct{}{}, what)
	}
	found := map[string]scan.Value{}
	for _, m := range object.Members() {
		key := strings.ToLower(m.Key)
		if _, twice := found[key]; twice {
			return nil, scan.Errorf(object.Line, "the key %q appears twice; remove one", key)
		}
		if slices.Contains(keys, key) {
			found[key] = m.Value
		}
	}
	return found, nil
}

func parseLevel(dominoes, regions scan.Value, line int) scan.Item {
	switch {
	case string(dominoes.Raw) == "null":
		return scan.Item{Notice: `skipped a level that is empty ("dominoes": null)`}
	case dominoes.Raw == nil || regions.Raw == nil:
		return scan.Item{Err: scan.Errorf(line, `the level needs both "dominoes" and "regions"`)}
	}
	box, err := parseNYTDominoes(dominoes)
	var p *pips.Puzzle
	if err == nil {
		p, err = parseNYTRegions(box, regions)
	}
	return scan.Checked(p, err, regions.Line)
}

// pair reads two numbers from 0 to limit. Pointers tell null from 0.
func pair(numbers []*int, limit int) (a, b int, ok bool) {
	if len(numbers) != 2 || numbers[0] == nil || numbers[1] == nil {
		return 0, 0, false
	}
	a, b = *numbers[0], *numbers[1]
	return a, b, min(a, b) >= 0 && max(a, b) <= limit
}

func parseNYTDominoes(value scan.Value) (box []pips.Domino, _ error) {
	if bytes.Count(value.Raw, []byte(",")) >= 2*pips.MaxDominoes {
		return nil, scan.Errorf(value.Line, "there are more than the limit of %d dominoes", pips.MaxDominoes)
	}
	var dominoes [][]*int
	if err := value.Decode(&dominoes, `"dominoes"`); err != nil {
		return nil, err
	}
	for i, halves := range dominoes {
		a, b, ok := pair(halves, pips.MaxPip)
		if !ok {
			return nil, scan.Errorf(value.Line,
				"domino %d must be [a, b] with pips from 0 to the limit of %d", i+1, pips.MaxPip)
		}
		box = append(box, pips.Domino{a, b})
	}
	return box, nil
}

func parseNYTRegions(box []pips.Domino, value scan.Value) (*pips.Puzzle, error) {
	// A cell with a region of its own takes 4 commas, and a few more keys may come with it.
	if bytes.Count(value.Raw, []byte(",")) > 16*pips.MaxCells {
		return nil, scan.Errorf(value.Line, "the board has more than the limit of %d cells", pips.MaxCells)
	}
	if value.Raw[0] != '[' {
		return nil, scan.Errorf(value.Line, `"regions" must be a list`)
	}
	owner := map[puzzle.Cell]int{}
	var free []puzzle.Cell
	var areas []pips.Area
	for i, part := range value.Members() {
		name := "region " + strconv.Itoa(i+1)
		cells, rule, err := parseNYTRegion(part.Value, name)
		if err != nil {
			return nil, err
		}
		for _, c := range cells {
			if other, taken := owner[c]; taken {
				return nil, scan.Errorf(part.Line,
					"cell [%d, %d] is in region %d and again in %s; remove one", c.Y, c.X, other+1, name)
			}
			owner[c] = i
		}
		if rule == nil {
			free = append(free, cells...)
		} else {
			areas = append(areas, pips.Area{Name: name, Rule: *rule, Cells: cells})
		}
	}
	return pips.New(box, free, areas...)
}

// parseNYTRegion returns a nil rule for the type "empty".
func parseNYTRegion(value scan.Value, name string) ([]puzzle.Cell, *pips.Rule, error) {
	var region nytRegion
	var repeated error
	for _, key := range []string{"indices", "type", "target"} {
		if repeated == nil && bytes.Count(value.Raw, []byte(key)) > 1 { // which spares nearly every region a second parse
			_, repeated = fields(value, name, key)
		}
	}
	if err := cmp.Or(value.Decode(&region, name), repeated); err != nil {
		return nil, nil, err
	}
	fail := func(format string, args ...any) ([]puzzle.Cell, *pips.Rule, error) {
		return nil, nil, scan.Errorf(value.Line, "%s %s", name, fmt.Sprintf(format, args...))
	}
	cells := make([]puzzle.Cell, len(region.Indices))
	for i, index := range region.Indices {
		var ok bool
		cells[i].Y, cells[i].X, ok = pair(index, pips.MaxSide-1)
		if !ok {
			return fail("has an index that is not [row, column] from 0 to the limit of %d", pips.MaxSide-1)
		}
	}
	op := pips.Op(slices.Index(nytTypes, strings.ToLower(region.Type)))
	free := strings.EqualFold(region.Type, "empty")
	switch needsTarget := !free && op.HasTarget(); {
	case scan.IsGarbled(region.Type):
		return nil, nil, scan.Garbled(value.Line)
	case region.Type == "":
		return fail(`has no "type"; give it one of sum less greater equals unequal empty`)
	case op < 0 && !free:
		return fail("has the type %.20q, which is not one of sum less greater equals unequal empty", region.Type)
	case needsTarget && region.Target == nil:
		return fail(`has the type %q but no "target"`, region.Type)
	case !needsTarget && region.Target != nil && *region.Target > 0:
		return fail(`has a target, which the type %q does not take; remove it, or use "sum"`, region.Type)
	case free:
		return cells, nil, nil
	case len(cells) == 0:
		return fail(`has no cell; fill its "indices", or remove it`)
	case needsTarget:
		return cells, &pips.Rule{Op: op, Target: *region.Target}, nil
	}
	return cells, &pips.Rule{Op: op}, nil
}

func writeNYT(generic puzzle.Puzzle) (string, error) {
	p := generic.(*pips.Puzzle)
	index := func(i int) []*int { return []*int{&p.Cells[i].Y, &p.Cells[i].X} }
	var regions []nytRegion
	ruled := make([]bool, len(p.Cells))
	for _, r := range p.Regions {
		region := nytRegion{Type: nytTypes[r.Op]}
		if r.Op.HasTarget() {
			region.Target = &r.Target
		}
		for _, i := range r.Cells {
			region.Indices = append(region.Indices, index(i))
			ruled[i] = true
		}
		regions = append(regions, region)
	}
	for i := range p.Cells {
		if !ruled[i] {
			regions = append(regions, nytRegion{Indices: [][]*int{index(i)}, Type: "empty"})
		}
	}
	line, err := json.Marshal(map[string]any{"dominoes": append([]pips.Domino{}, p.Dominoes...), "regions": regions})
	return string(line) + "\n", err
}
