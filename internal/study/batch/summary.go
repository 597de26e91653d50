package batch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"pipscp/internal/store/record"
	"pipscp/internal/sys/display"
)

type status uint8

const (
	solved status = iota
	infeasible
	unknown
	failed
	unreadable
)

func statusOf(text, id string) status {
	if id == "" {
		return unreadable
	}
	return status(slices.Index(record.Statuses, text))
}

// A Summary describes the records of a batch, those of earlier runs included.
type Summary struct {
	Earlier int
	// Certified and Uncertified count the puzzles for which a certificate was wanted.
	Certified, Uncertified int
	Elapsed                time.Duration

	counts  [unreadable + 1]int
	seconds []float32
	slowest []timed
}

type timed struct {
	name    string
	seconds float64
}

func (s *Summary) add(name string, st status, seconds float64) {
	const keep = 3
	s.counts[st]++
	if st == unreadable {
		seconds = math.NaN()
	}
	s.seconds = append(s.seconds, float32(seconds))
	if st != unreadable && (len(s.slowest) < keep || seconds > s.slowest[keep-1].seconds) {
		s.slowest = append(s.slowest, timed{name, seconds})
		slices.SortFunc(s.slowest, func(a, b timed) int { return cmp.Compare(b.seconds, a.seconds) })
		s.slowest = s.slowest[:min(keep, len(s.slowest))]
	}
}

// Total is the number of records.
func (s *Summary) Total() int { return len(s.seconds) }

// Unknown is the number of puzzles that reached a limit.
func (s *Summary) Unknown() int { return s.counts[unknown] }

// Failed is the number of puzzles on which a solver failed.
func (s *Summary) Failed() int { return s.counts[failed] }

// Unreadable is the number of faults in the input.
func (s *Summary) Unreadable() int { return s.counts[unreadable] }

func (s *Summary) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d solved, %d infeasible, %d unknown, %d error, in %s",
		s.counts[solved], s.counts[infeasible], s.Unknown(), s.Failed()+s.Unreadable(), display.Seconds(s.Elapsed.Seconds()))
	if s.Earlier > 0 {
		fmt.Fprintf(&text, "; %d of these were done before", s.Earlier)
	}
	if s.Certified > 0 {
		fmt.Fprintf(&text, "\n  impossible puzzles with a certificate: %d", s.Certified)
	}
	if s.Uncertified > 0 {
		fmt.Fprintf(&text, "\n  puzzles called infeasible that have no certificate: %d; their records say why", s.Uncertified)
	}
	slices.Sort(s.seconds) // which puts the unreadable first
	if times := s.seconds[s.Unreadable():]; len(times) > 0 {
		quantile := func(q float64) string {
			return display.Seconds(float64(times[int(math.Ceil(q*float64(len(times))))-1]))
		}
		fmt.Fprintf(&text, "\n  times: median %s, 90%% %s, 99%% %s, max %s",
			quantile(0.5), quantile(0.9), quantile(0.99), quantile(1))
	}
	for _, slow := range s.slowest {
		fmt.Fprintf(&text, "\n  slowest: %s  %s", display.Seconds(slow.seconds), display.Printable(slow.name))
	}
	return text.String()
}
