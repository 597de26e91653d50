package tune

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"pipscp/internal/store/config"
)

// A span is a range of numbers that includes both ends. The ends are int64 or float64, as their setting is.
type span struct {
	Min, Max any
	Log      bool
	AsText   bool // the values are those of a program's parameter
	node     config.Node
}

const spanExample = "{min: 1, max: 1000, log: true}"

func spanOf(key string, node config.Node, start config.Settings) (*span, error) {
	if err := checkFields(node, spanExample, "min", "max", "log"); err != nil {
		return nil, err
	}
	s := &span{node: node, AsText: config.IsParameter(key)}
	if log := node.Field("log"); log.Value != nil {
		isLog, err := config.ParseBool(log.Value)
		if err != nil {
			return nil, log.Errorf(`"log" of %s %w`, key, err)
		}
		s.Log = isLog == true
	}
	for i, end := range []*any{&s.Min, &s.Max} {
		name := []string{"min", "max"}[i]
		field := node.Field(name)
		value, err := start.Tunable(key, field.Value)
		switch _, isNumber := number(value); {
		case field.Value == nil:
			return nil, node.Errorf("the range of %s has no %q; write it like %s", key, name, spanExample)
		case err != nil:
			return nil, field.Errorf("%w", err)
		case !isNumber:
			return nil, field.Errorf("%q of %s is no finite number, so it cannot have a range; list its values", name, key)
		}
		*end = value
	}
	if s.AsText {
		own, _ := start.Get("", key)
		s.readEnds(own)
	}
	switch low, high := s.ends(); {
	case low > high:
		return nil, node.Errorf("the range of %s has min %v above max %v; swap them", key, s.Min, s.Max)
	case s.Log && low <= 0:
		return nil, node.Errorf("the range of %s has min %v, but a log scale needs a min above 0", key, s.Min)
	}
	return s, nil
}

// readEnds makes numbers of the ends of a parameter's range. They are whole if both are written so, and the
// parameter's own value has no decimal point.
func (s *span) readEnds(own any) {
	low, err1 := strconv.ParseInt(fmt.Sprint(s.Min), 10, 64)
	high, err2 := strconv.ParseInt(fmt.Sprint(s.Max), 10, 64)
	if err1 == nil && err2 == nil && !strings.Contains(fmt.Sprint(own), ".") {
		s.Min, s.Max = low, high
	} else {
		s.Min, s.Max = s.ends()
	}
}

// number reads a finite number. It takes text too, since a program's parameters are text.
func number(value any) (x float64, isNumber bool) {
	x, err := strconv.ParseFloat(fmt.Sprint(value), 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

// setting returns a value of the span in the standard form of its key.
func (s *span) setting(value any) any {
	switch x, isFraction := value.(float64); {
	case !s.AsText:
		return value
	case isFraction:
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func (s *span) ends() (low, high float64) {
	low, _ = number(s.Min)
	high, _ = number(s.Max)
	return low, high
}

// draw returns a value from a normal distribution round the parent's value, cut off at the ends. The distribution
// narrows as the share of the time that is left falls from 1 to 0. At 1, or if the parent's value is outside the span,
// all values are equally likely.
func (s *span) draw(parent any, left float64, rng *rand.Rand) any {
	scale, unscale := func(x float64) float64 { return x }, func(x float64) float64 { return x }
	if s.Log {
		scale, unscale = math.Log, math.Exp
	}
	low, high := s.ends()
	if _, isWhole := s.Min.(int64); isWhole {
		low, high = low-0.5, high+0.5 // or rounding would give the ends half a share
	}
	from, to := scale(low), scale(high)
	x, isNumber := number(parent)
	centre, share := (scale(x)-from)/(to-from), rng.Float64()
	if left < 1 && isNumber && 0 <= centre && centre <= 1 {
		for share = -1; share < 0 || share > 1; {
			share = centre + rng.NormFloat64()*(0.05+0.3*left)
		}
	}
	return s.setting(s.rounded(unscale((1-share)*from + share*to)))
}

// rounded returns a value of the span near x, with three digits, or more where a narrow span needs them.
func (s *span) rounded(x float64) any {
	low, high := s.ends()
	digits := 3 + min(max(0, math.Round(math.Log10(math.Abs(x)/(high-low)))), 14)
	if low < high {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', int(digits), 64), 64) // at worst it is past an end
	}
	switch _, isWhole := s.Min.(int64); {
	case x <= low:
		return s.Min
	case x >= high:
		return s.Max
	case isWhole:
		return int64(math.Round(x))
	}
	return x
}
