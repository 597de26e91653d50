package cdcl

import "math/rand/v2"

// An order picks the variable that was most active in recent conflicts (VSIDS), with the value
// that it had last. It is a binary heap, which holds every open variable and perhaps others.
type order struct {
	activity  []float64
	increment float64
	phase     []Literal
	heap      []rung
	place     []int32 // by rung: its index in the heap, or -1
}

// newOrder puts the last rungs first. Chance mixes those that lie close together.
func newOrder(rungs int, rng *rand.Rand) order {
	o := order{
		activity:  make([]float64, rungs),
		increment: 1,
		phase:     make([]Literal, rungs),
		heap:      make([]rung, 0, rungs),
		place:     make([]int32, rungs),
	}
	for v := rung(rungs) - 1; v >= 0; v-- {
		o.activity[v] = (float64(v) + float64(shuffle*rng.Float64())) * 1e-12
		o.place[v] = -1
		o.release(Literal(2*v) ^ phase0)
	}
	return o
}

var shuffle = Knob("shuffle", 8)
var phase0 = Literal(Knob("phase", 0))
var decay = Knob("decay", 0.95)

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

// release takes back the variable of a literal that was true.
func (o *order) release(l Literal) {
	v := l.Rung()
	o.phase[v] = l
	if o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.siftUp(v, int32(len(o.heap)-1))
	}
}

// mostActive needs some variable to be open.
func (o *order) mostActive(isOpen func(Literal) bool) Literal {
	for {
		top := o.heap[0]
		last := o.heap[len(o.heap)-1]
		o.heap = o.heap[:len(o.heap)-1]
		if len(o.heap) > 0 {
			o.siftDown(last)
		}
		o.place[top] = -1
		if isOpen(o.phase[top]) {
			return o.phase[top]
		}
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
