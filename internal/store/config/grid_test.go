package config

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestValuesMayHoldCommas(t *testing.T) {
	axes, err := ParseAxes([]string{`rules="sum=3,equal", less`, `stages=[],[{budget: 1, model: boolean}]`})
	want := []Axis{
		{"rules", []string{"sum=3,equal", "less"}},
		{"stages", []string{"[]", "[{budget: 1, model: boolean}]"}},
	}
	if err != nil || !reflect.DeepEqual(axes, want) {
		t.Errorf("got %q, %v", axes, err)
	}
	settings, err := ParseSettings(`a=[1,2], b="x,y"`)
	if err != nil || !reflect.DeepEqual(settings, []Setting{{"a", "[1,2]"}, {"b", "x,y"}}) {
		t.Errorf("got %q, %v", settings, err)
	}
}

func TestPoints(t *testing.T) {
	got := fmt.Sprint(GridPoints([]Axis{{"a", []string{"1", "2"}}, {"b", []string{"x", "y"}}}))
	if got != "[[a=1 b=x] [a=1 b=y] [a=2 b=x] [a=2 b=y]]" {
		t.Error(got)
	}
	if none := GridPoints(nil); len(none) != 1 || len(none[0]) != 0 {
		t.Errorf("no axes give %v", none)
	}
}

func TestFaults(t *testing.T) {
	for specs, want := range map[string]string{
		"a":       "write KEY=V1,V2",
		"=1":      "write KEY=V1,V2",
		"a=1,,2":  "a value is missing",
		"a=1,1":   "comes twice",
		"a=[1,2":  "lacks its partner",
		`a="1`:    "lacks its partner",
		"a=1 a=2": "varied twice",
	} {
		_, err := ParseAxes(strings.Fields(specs))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", specs, err)
		}
	}
}
