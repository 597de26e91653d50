package cdcl

import (
	"math/rand/v2"
	"slices"
)

// An order picks the rung that was most active in recent conflicts (VSIDS). It is a binary heap, which holds
// every open rung and perhaps others.
//
// The rung gets the value that it had in the longest trail of late that met no conflict, or else the last one.
// These are CaDiCaL's target phases, which keep the search near its best attempt.
type order struct {
	activity      []float64
	increment     float64
	phase, target []Literal // by rung; the latter may be noLiteral
	targetSize    int
	heap          []rung
	place         []int32 // by rung: its index in the heap, or -1
}

// newOrder puts the last rungs first. Chance mixes those that lie close together.
func newOrder(rungs int, rng *rand.Rand) order {
	o := order{
		activity:  make([]float64, rungs),
		increment: 1,
		phase:     make([]Literal, rungs),
		target:    slices.Repeat([]Literal{noLiteral}, rungs),
		heap:      make([]rung, 0, rungs),
		place:     make([]int32, rungs),
	}
	for v := rung(rungs) - 1; v >= 0; v-- {
		o.activity[v] = (float64(v) + float64(shuffle*rng.Float64())) * 1e-12
		o.place[v] = -1
		o.release(Literal(2 * v))
	}
	return o
}

const (
	shuffle = 8 // in rungs
	decay   = 0.95
)

// aim makes a trail without a conflict the new target, if it is longer than the present target.
func (o *order) aim(trail []Literal) {
	if len(trail) > o.targetSize {
		o.targetSize = len(trail)
		for _, l := range trail {
			o.target[l.Rung()] = l
		}
	}
}

func (o *order) bump(v rung) {
	o.activity[v] += o.increment
	if o.place[v] >= 0 {
		o.siftUp(v, o.place[v])
	}
}

func (o *order) decay() {
	o.increment /= decay
	if o.increment > 1e100 {
		for v := range o.activity {
			o.activity[v] /= o.increment
		}
		o.increment = 1
	}
}

// release puts the rung of a literal that was true back into the heap, and saves its phase.
func (o *order) release(l Literal) {
	v := l.Rung()
	o.phase[v] = l
	if o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.siftUp(v, int32(len(o.heap)-1))
	}
}

// mostActive returns the literal to decide next. Some rung must be open.
func (o *order) mostActive(isOpen func(Literal) bool) Literal {
	for {
		top := o.heap[0]
		last := o.heap[len(o.heap)-1]
		o.heap = o.heap[:len(o.heap)-1]
		if len(o.heap) > 0 {
			o.siftDown(last)
		}
		o.place[top] = -1
		if !isOpen(o.phase[top]) {
			continue
		} else if o.target[top] != noLiteral {
			return o.target[top]
		}
		return o.phase[top]
	}
}

func (o *order) put(v rung, i int32) {
	o.heap[i] = v
	o.place[v] = i
}

func (o *order) siftUp(v rung, i int32) {
	for i > 0 {
		parent := (i - 1) / 2
		if o.activity[o.heap[parent]] >= o.activity[v] {
			break
		}
		o.put(o.heap[parent], i)
		i = parent
	}
	o.put(v, i)
}

// siftDown puts v in place of the root.
func (o *order) siftDown(v rung) {
	i := int32(0)
	size := int32(len(o.heap))
	for child := int32(1); child < size; child = 2*i + 1 {
		if child+1 < size && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[v] {
			break
		}
		o.put(o.heap[child], i)
		i = child
	}
	o.put(v, i)
}
