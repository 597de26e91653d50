package cdcl

import "slices"

// An order picks the variable that was most active in recent conflicts (VSIDS), with the value
// that it had last. It is a binary heap, which holds every open variable and perhaps others.
type order struct {
	activity   []float64
	increment  float64
	importance []float64 // by variable: the worth of a bump
	phase      []Literal
	heap       []Variable
	place      []int32 // by variable: its index in the heap, or -1
}

func newOrder(variables int) order {
	o := order{
		activity:   make([]float64, variables),
		increment:  1,
		importance: slices.Repeat([]float64{1}, variables),
		phase:      make([]Literal, variables),
		heap:       make([]Variable, variables),
		place:      make([]int32, variables),
	}
	for v := range Variable(variables) {
		o.phase[v] = Is(v)
		o.put(v, int32(variables)-1-v) // the last variable first
	}
	return o
}

// SetImportance scales how soon a variable is decided. It is 1 at first.
func (o *order) SetImportance(v Variable, importance float64) { o.importance[v] = importance }

func (o *order) bump(v Variable) {
	o.activity[v] += float64(o.increment * o.importance[v]) // the conversion rounds alike on every processor
	if o.place[v] >= 0 {
		o.siftUp(v, o.place[v])
	}
}

func (o *order) decay() {
	o.increment /= 0.95
	if o.increment > 1e100 {
		for v := range o.activity {
			o.activity[v] /= o.increment
		}
		o.increment = 1
	}
}

// release takes back the variable of a literal that was true.
func (o *order) release(l Literal) {
	v := l.Variable()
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

func (o *order) put(v Variable, i int32) {
	o.heap[i] = v
	o.place[v] = i
}

func (o *order) siftUp(v Variable, i int32) {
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
func (o *order) siftDown(v Variable) {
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
