package tune

import (
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"pipscp/internal/store/config"
	"pipscp/internal/study/worker"
)

// A Space is the settings to vary, each after those that it depends on.
type Space []dimension

type dimension struct {
	Key    string
	Values []any // of a range, those drawn so far
	Range  *span
	When   *condition
	allows func(value any) bool // set by [Space.from]
}

type condition struct {
	Key string
	Is  []any
}

func (s Space) index(key string) int {
	return slices.IndexFunc(s, func(d dimension) bool { return d.Key == key })
}

func among(values []any, value any) int {
	return slices.IndexFunc(values, func(v any) bool { return reflect.DeepEqual(v, value) })
}

// A point is an index into the values of each dimension. Where a condition does not hold, it is 0.
type point []int

// whyIdle says why a key cannot matter with any engine that may be raced. It is empty if the key can.
func (s Space) whyIdle(settings config.Settings, kind, key string) string {
	_, source := settings.Get(kind, "engine")
	if i := s.index("engine"); i >= 0 && !byFlag(source) {
		for _, engine := range s[i].Values {
			tried, _ := settings.With(config.Values{"engine": engine}, "the space") // it was checked
			if tried.WhyIdle(kind, key, false) == "" {
				return ""
			}
		}
	}
	return settings.WhyIdle(kind, key, false)
}

func byFlag(source string) bool { return strings.HasPrefix(source, "--") }

// thatMatters returns the dimensions that can matter, and those that they depend on.
func (s Space) thatMatters(settings config.Settings, kind string) (kept Space) {
	needed := map[string]bool{}
	for _, d := range slices.Backward(s) {
		if !needed[d.Key] && s.whyIdle(settings, kind, d.Key) != "" {
			continue
		}
		kept = append(kept, d)
		if d.When != nil {
			needed[d.When.Key] = true
		}
	}
	slices.Reverse(kept)
	return kept
}

// from returns the space as it is for one kind of puzzle under some settings. The value in the settings comes first in
// each dimension, so the start is the point of all zeros. A fixed key gets no other value.
func (s Space) from(settings config.Settings, kind string, cores int, fixed ...string) Space {
	s = s.thatMatters(settings, kind)
	for i, d := range s {
		own, source := settings.InFirstStage(kind, d.Key)
		s[i].Values = []any{own}
		if byFlag(source) || slices.Contains(fixed, d.Key) {
			s[i].Range = nil
			continue
		}
		s[i].allows = func(value any) bool {
			tried, _ := settings.With(config.Values{d.Key: value}, "the space") // it was checked
			return tried.Workers() <= cores
		}
		for _, value := range d.Values {
			if among(s[i].Values, value) < 0 && s[i].allows(value) {
				s[i].Values = append(s[i].Values, value)
			}
		}
	}
	return s
}

func (s Space) active(p point, i int) bool {
	if s[i].When == nil {
		return true
	}
	k := s.index(s[i].When.Key)
	return s.active(p, k) && among(s[i].When.Is, s[k].Values[p[k]]) >= 0
}

// with returns p with one value changed.
func (s Space) with(p point, i, value int) point {
	p = slices.Clone(p)
	p[i] = value
	for k := range p {
		if !s.active(p, k) {
			p[k] = 0
		}
	}
	return p
}

// near returns p with up to so many values drawn anew. The smaller the share of the time that is left, the nearer a
// value from a range is to that of p.
func (s Space) near(p point, changes int, left float64, rng *rand.Rand) point {
	for _, i := range rng.Perm(len(s)) {
		if changes == 0 || !s.active(p, i) {
			continue
		}
		if value := s[i].other(p[i], left, rng); value != p[i] {
			p, changes = s.with(p, i, value), changes-1
		}
	}
	return p
}

// other draws the index of a value that is not the parent's. It returns the parent's if it finds none.
func (d *dimension) other(parent int, left float64, rng *rand.Rand) int {
	if n := len(d.Values); d.Range == nil && n > 1 {
		return (parent + 1 + rng.IntN(n-1)) % n
	}
	for tries := 0; d.Range != nil && tries < 20; tries++ {
		value := d.Range.draw(d.Values[parent], left, rng)
		if value == d.Values[parent] || !d.allows(value) {
			continue
		}
		if among(d.Values, value) < 0 {
			d.Values = append(d.Values, value)
		}
		return among(d.Values, value)
	}
	return parent
}

// CheckRanges has CP-SAT, which alone knows its parameters' bounds, look at the ends of each range that it is to use.
func (s Space) CheckRanges(settings config.Settings) error {
	for _, d := range s {
		if d.Range == nil || d.Range.AsText {
			continue
		}
		for _, end := range []any{d.Range.Min, d.Range.Max} {
			tried, _ := settings.With(config.Values{d.Key: end}, "the space") // it was checked
			tried, _ = tried.Within(worker.Cores())
			if err := tried.Preflight(io.Discard); err != nil {
				return d.Range.node.Errorf("the range of %s cannot reach %v: %w", d.Key, end, err)
			}
		}
	}
	return nil
}

// values returns every setting that has a bearing at p.
func (s Space) values(p point) config.Values {
	values := config.Values{}
	for i, d := range s {
		if s.active(p, i) {
			values[d.Key] = d.Values[p[i]]
		}
	}
	return values
}
