package tune

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"pipscp/internal/config"
)

// A Space is the settings to vary, each after those that it depends on.
type Space []dimension

type dimension struct {
	Key    string
	Values []any
	When   *condition
}

type condition struct {
	Key string
	Is  []any
}

// ParseSpace reads and checks a space that is written as in configs/space.yaml.
func ParseSpace(text []byte) (Space, error) {
	if err := config.CheckYAML(text); err != nil {
		return nil, err
	}
	var file struct {
		Version int
		Space   Space
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	switch err := decoder.Decode(&file); {
	case file.Version > 1:
		return nil, fmt.Errorf("its version is %d, so it is for a later pipscp", file.Version)
	case err != nil:
		return nil, fmt.Errorf(`it is not a list "space" of entries with "key", "values" and perhaps "when": %w`, err)
	case len(file.Space) == 0:
		return nil, errors.New("the space is empty")
	}
	for i, d := range file.Space {
		err := standardise(d.Key, d.Values)
		switch {
		case err != nil:
		case file.Space.index(d.Key) < i:
			err = fmt.Errorf("%s comes twice", d.Key)
		case d.When != nil && file.Space[:i].index(d.When.Key) < 0:
			err = fmt.Errorf("%s depends on %q, which must stand above it", d.Key, d.When.Key)
		case d.When != nil:
			err = standardise(d.When.Key, d.When.Is)
		}
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return file.Space, nil
}

func standardise(key string, values []any) (err error) {
	if len(values) == 0 {
		return fmt.Errorf("%q has no values", key)
	}
	for i := 0; i < len(values) && err == nil; i++ {
		values[i], err = config.Tunable(key, values[i])
	}
	return err
}

func (s Space) index(key string) int {
	return slices.IndexFunc(s, func(d dimension) bool { return d.Key == key })
}

func among(values []any, value any) int {
	return slices.IndexFunc(values, func(v any) bool { return reflect.DeepEqual(v, value) })
}

// A point is an index into the values of each dimension. Where a condition does not hold, it is 0.
type point []int

// from returns the space as it is for one kind of puzzle under some settings. Their own values
// come first, so they are the point of all zeros.
func (s Space) from(settings config.Settings, kind string, cores int) Space {
	s = slices.Clone(s)
	for i, d := range s {
		own, source := settings.InFirstStage(kind, d.Key)
		s[i].Values = []any{own}
		for _, value := range d.Values {
			tried, _ := settings.With(config.Values{d.Key: value}, "the space") // it was checked
			_, workers := tried.Within(1 << 30)
			if among(s[i].Values, value) < 0 && !strings.HasPrefix(source, "--") && workers <= cores {
				s[i].Values = append(s[i].Values, value)
			}
		}
	}
	return s
}

// fixing returns a space from [Space.from] in which those keys keep their first value.
func (s Space) fixing(keys []string) Space {
	s = slices.Clone(s)
	for i, d := range s {
		if slices.Contains(keys, d.Key) {
			s[i].Values = d.Values[:1]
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

// near returns p with about so many values drawn anew.
func (s Space) near(p point, changes int, rng *rand.Rand) point {
	for _, i := range rng.Perm(len(s)) {
		if n := len(s[i].Values); changes > 0 && n > 1 && s.active(p, i) {
			p, changes = s.with(p, i, (p[i]+1+rng.IntN(n-1))%n), changes-1
		}
	}
	return p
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
