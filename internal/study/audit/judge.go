package audit

import (
	"fmt"
	"math"

	"pipscp/internal/prose"
	"pipscp/internal/store/record"
)

// evidence is what all the records of one puzzle show of its solutions.
type evidence struct {
	grids      map[string]bool // what the valid solutions show on the cells
	certified  bool            // whether a certificate gives the exact number
	placements int             // that number
}

// gather returns the evidence for each puzzle, by its ID. Even a record that is superseded or at fault can give some.
func gather(claims []*claim) map[string]evidence {
	known := map[string]evidence{}
	for _, c := range claims {
		e := known[c.ID]
		if c.grid != "" {
			if e.grids == nil {
				e.grids = map[string]bool{}
			}
			e.grids[c.grid] = true
		}
		if c.certified {
			e.certified, e.placements = true, c.count()
		}
		known[c.ID] = e
	}
	return known
}

// count returns the record's count, which is 0 if it has none.
func (c *claim) count() int {
	switch {
	case c.Count == nil:
		return 0
	case c.Count.IsInt64():
		return int(c.Count.Int64())
	}
	return math.MaxInt
}

// bounds returns how many solutions the record says that there are, at least and at most.
func (c *claim) bounds() (least, most int) {
	least, most = c.count(), math.MaxInt
	if c.Count != nil && c.Complete != nil && *c.Complete {
		most = least
	}
	switch c.Status {
	case record.Solved:
		least = max(least, 1)
	case record.Infeasible:
		most = 0
	}
	if c.extended { // the puzzle may have solutions that the extension rules out
		most = math.MaxInt
	}
	return least, most
}

// says puts the record's answer in words.
func (c *claim) says() string {
	if c.Count == nil {
		return c.Status
	}
	return fmt.Sprintf("%s, with a count of %v", c.Status, c.Count)
}

// judge holds a claim against all the evidence on its puzzle.
func (e evidence) judge(c *claim) Verdict {
	least, most := c.bounds()
	// Several placements can show one grid, so a count of grids bounds them only from below.
	ofPlacements := c.By != "grids" || most == 0
	switch {
	case len(e.grids) > most:
		c.blame(Failed, "it says %s, but the file holds %s", c.says(), prose.Count(len(e.grids), "valid solution"))
	case e.certified && (e.placements < least || e.placements > most && ofPlacements):
		c.blame(Failed, "it says %s, but a certificate shows exactly %s",
			c.says(), prose.Count(e.placements, "placement"))
	}
	switch {
	case c.fault != "":
		return c.fault
	case c.superseded:
		return Superseded
	case c.Wrong:
		return KnownWrong
	case !c.Decided():
		return NoAnswer
	case e.certified && least == most && ofPlacements:
		return Verified
	case c.grid != "" && c.Count == nil: // one solution does not show how many there are
		return Verified
	}
	return NoEvidence
}
