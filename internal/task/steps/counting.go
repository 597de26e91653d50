package steps

import (
	"context"
	"slices"

	"pipscp/internal/encode/shortage"
	"pipscp/puzzle"
)

const (
	shortageSize  = 50   // the most dominoes among which a shortage is quick to find
	obstacleTries = 1000 // enough to single out every other clue of the largest Magnets board
)

// byCounting returns the one step that settles p, if there is a counting reason or a shortage.
func byCounting(ctx context.Context, p puzzle.Puzzle) (Step, bool) {
	var reason shortage.Reason
	if obstacle := p.Obstacle(); obstacle != "" {
		reason = shortage.Reason{Text: obstacle, Rules: obstacleRules(p, obstacle)}
	} else if p.Kind() != "pips" || p.Size() <= shortageSize {
		reason = shortage.Find(ctx, p)
	}
	if reason.Text == "" {
		return Step{}, false
	}
	step := Step{Number: 1, Text: asSentence(reason.Text), Rules: reason.Rules}
	rules := p.Rules()
	for _, rule := range reason.Rules {
		step.Uses = append(step.Uses, rules[rule].Cells...)
	}
	step.Uses = inReadingOrder(step.Uses)
	return step, true
}

// obstacleRules returns the rules that an obstacle speaks of. It drops ever shorter runs of rules, as long as the
// obstacle stays the same.
func obstacleRules(p puzzle.Puzzle, obstacle string) []int {
	rules := upTo(len(p.Rules()))
	tries := obstacleTries
	for run := len(rules); run > 0; run /= 2 {
		for at := 0; at < len(rules) && tries > 0; tries-- {
			rest := slices.Concat(rules[:at], rules[min(at+run, len(rules)):])
			if p.Keep(rest).Obstacle() == obstacle {
				rules = rest
			} else {
				at += run
			}
		}
	}
	return rules
}

// upTo returns the numbers from 0 to n-1.
func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
