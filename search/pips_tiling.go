package search

// A matching pairs the open cells over live slots. Each node mends the matching of the last. It needs no undoing, since
// going back only makes more slots live.
type matching struct {
	matched []int32 // by cell: a slot, or uncovered
	seen    []int64 // by cell: the last augmentation that reached it
	stamp   int64
}

func newMatching(cells int) matching {
	m := matching{matched: make([]int32, cells), seen: make([]int64, cells)}
	for i := range m.matched {
		m.matched[i] = uncovered
	}
	return m
}

// tileable reports whether the open cells have a perfect matching.
func (b *board) tileable() bool {
	for i, s := range b.matched {
		if s != uncovered && b.cells[i].colour == 0 && !b.isLive(s) {
			b.matched[i] = uncovered
			b.matched[b.slots[s][1]] = uncovered
		}
	}
	for i := range b.cells {
		if b.matched[i] == uncovered && b.cover.at[i] == uncovered && b.cells[i].colour == 0 {
			b.stamp++
			if !b.augment(i) {
				b.failAt(i)
				return false
			}
		}
	}
	return true
}

// augment looks for an alternating path from a dark cell to a light one without a match.
func (b *board) augment(dark int) bool {
	b.seen[dark] = b.stamp
	c := &b.cells[dark]
	for _, displace := range [...]bool{false, true} {
		for k, s := range c.slots[:c.degree] {
			rival := b.matched[c.mates[k]]
			if (rival != uncovered) != displace || !b.isLive(s) {
				continue
			}
			if !displace || b.seen[b.slots[rival][0]] != b.stamp && b.augment(b.slots[rival][0]) {
				b.matched[dark] = s
				b.matched[c.mates[k]] = s
				return true
			}
		}
	}
	return false
}
