// Package matching finds a largest matching in a bipartite graph, by augmenting paths.
package matching

import "slices"

// Unmatched is the mate of a vertex that has none.
const Unmatched = -1

// A Matching pairs left vertices with right ones. Both sides share one numbering, from 0.
type Matching struct {
	Mate []int // by vertex

	neighbours [][]int
	seen       []int // by left vertex: the last round that reached it
	round      int
}

// New returns the empty matching of a graph. There is a list of neighbours for each vertex,
// and that of a right vertex is empty.
func New(neighbours [][]int) *Matching {
	return &Matching{
		Mate:       slices.Repeat([]int{Unmatched}, len(neighbours)),
		neighbours: neighbours,
		seen:       make([]int, len(neighbours)),
	}
}

// Largest returns the number of pairs in a largest matching of a graph, given as for [New].
func Largest(neighbours [][]int) int {
	m := New(neighbours)
	pairs := 0
	for v := range neighbours {
		if m.Augment(v) {
			pairs++
		}
	}
	return pairs
}

// Augment finds a mate for a left vertex that has none, and reports whether it could.
// Other vertices may change mates, but none is left without.
func (m *Matching) Augment(left int) bool {
	m.round++
	return m.augment(left)
}

func (m *Matching) augment(left int) bool {
	m.seen[left] = m.round
	// A free neighbour comes first, since it needs no search.
	for _, displace := range [...]bool{false, true} {
		for _, right := range m.neighbours[left] {
			rival := m.Mate[right]
			free := rival == Unmatched
			if !free && displace && m.seen[rival] != m.round {
				free = m.augment(rival)
			}
			if free {
				m.Mate[left] = right
				m.Mate[right] = left
				return true
			}
		}
	}
	return false
}

// Crowded returns, in order, the left vertices that the last call of Augment reached. If that call failed, these
// vertices outnumber their neighbours by one, so no matching covers them all (Hall's theorem).
func (m *Matching) Crowded() (vertices []int) {
	for v, round := range m.seen {
		if round == m.round {
			vertices = append(vertices, v)
		}
	}
	return vertices
}
