package shortage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pipscp/internal/prose"
)

// subject names the regions and adds the verb, as in "rules 2, 3 and 7 need".
func (f *finder) subject(regions []int, verb string) string {
	rules := f.Rules()
	if len(regions) == 1 {
		return rules[regions[0]].Name + " " + verb + "s"
	}
	noun, _, _ := strings.Cut(rules[regions[0]].Name, " ")
	var names, labels []string
	for _, r := range regions {
		names = append(names, rules[r].Name)
		label, found := strings.CutPrefix(rules[r].Name, noun+" ")
		if found {
			labels = append(labels, label)
		}
	}
	if len(labels) == len(names) && (noun == "rule" || noun == "region") {
		return noun + "s " + prose.List(labels, "and") + " " + verb
	}
	return prose.List(names, "and") + " " + verb
}

// terms shows each region's share of a total, as in " (2 + 1 + 4)".
func terms(numbers, regions []int) string {
	if len(regions) == 1 {
		return ""
	}
	var words []string
	for _, r := range regions {
		words = append(words, strconv.Itoa(numbers[r]))
	}
	return " (" + strings.Join(words, " + ") + ")"
}

// shown names the pips that have a weight, as in "4, 5 or 6 pips".
func shown(w weights, weight int) string {
	var pips []int
	for pip := range w {
		if w[pip] == weight {
			pips = append(pips, pip)
		}
	}
	if slices.Equal(pips, []int{1}) {
		return "1 pip"
	}
	return prose.List(pips, "or") + " pips"
}

// scores says the weights, as in "2 for 0 pips, 1 for 1 or 2 pips and otherwise nothing".
func scores(w weights) string {
	var words []string
	for weight := slices.Max(w); weight > 0; weight-- {
		if slices.Contains(w, weight) {
			words = append(words, fmt.Sprintf("%d for %s", weight, shown(w, weight)))
		}
	}
	return prose.List(append(words, "otherwise nothing"), "and")
}
