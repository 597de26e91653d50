package format_test

import (
	"strings"
	"testing"
)

func TestWrappedDays(t *testing.T) {
	level := strings.ReplaceAll(examples(t)["nyt"], "\n", "")
	fill := strings.NewReplacer(
		"LEVEL", level, "KEYS", level[1:len(level)-1], "DAY", `{"easy": `+level+`, "medium": null, "hard": `+level+`}`,
		"TAGGED", strings.Replace(level, `"equals"`, `"equals", "sort": "type", "style": {"type": 1}`, 1),
	)
	for text, names := range map[string]string{
		`{"status": "OK", "data": DAY}`:                          "f#easy f#hard",
		`{"props": {"page": {"game": DAY}, "user": {"id": 1}}}`:  "f#easy f#hard",
		`{"results": [DAY]}`:                                     "f#easy f#hard",
		`{"results": [DAY, DAY]}`:                                "f#1 f#3 f#4 f#6",
		`{"data": {"puzzles": [LEVEL, LEVEL]}}`:                  "f#1 f#2",
		`{"2025-01-01": DAY, "2025-01-02": DAY}`:                 "f#1 f#3 f#4 f#6",
		`[{"data": DAY}, {"data": DAY}]`:                         "f#1 f#3 f#4 f#6",
		"{\"data\": DAY}\n{\"data\": DAY}\n":                     "f#1 f#3 f#4 f#6",
		`{"data": {"easy": LEVEL}}`:                              "f",
		`{"easy": {"puzzle": LEVEL}, "hard": {"puzzle": LEVEL}}`: "f#easy f#hard",
		`{"easy": LEVEL, "yesterday": DAY}`:                      "f#easy f#2 f#hard",
		// These keys are no second puzzle, and none that matters appears twice.
		`{"easy": LEVEL, "saved": [{"dominoes": [0]}]}`:   "f",
		`{KEYS, "saved": [{"dominoes": [0]}]}`:            "f",
		`{"easy": {KEYS, "solution": {"dominoes": [0]}}}`: "f",
		`{"id": 1, "ID": 1, "easy": TAGGED}`:              "f",
	} {
		wantExamples(t, fill.Replace(text), names)
	}
}

func TestAFaultInAWrappedDayKeepsItsLine(t *testing.T) {
	level := examples(t)["nyt"]
	for faulty, want := range map[string]string{
		strings.Replace(level, "less", "fewer", 1):                        `f:12: region 2 has the type "fewer"`,
		strings.Replace(level, `"regions"`, `"dominoes":[],"regions"`, 1): `f:9: the key "dominoes" appears twice`,
	} {
		e := read("{\"data\":\n{\"easy\": " + level + ",\n\"hard\": " + faulty + "}}")
		if len(e) != 2 || e[0].Err != nil || e[1].Err == nil || !strings.HasPrefix(e[1].Err.Error(), want) {
			t.Errorf("got %+v, want %s", e, want)
		}
	}
}
