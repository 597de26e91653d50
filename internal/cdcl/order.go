package prove

import "slices"

// An order picks the variable that was most active in recent conflicts (VSIDS), with the value
// that it had last. It is a binary heap.
type order struct {
	activity  []float64
	increment float64
	weight    []float64 // of a bump, by variable
	phase     []literal
	heap      []int32
	place     []int32 // by variable: its index in the heap, or -1
}

func newOrder(variables int) order {
	o := order{
		activity: make([]float64, variables), increment: 1, weight: slices.Repeat([]float64{1}, variables),
		phase: make([]literal, variables), heap: make([]int32, variables), place: make([]int32, variables),
	}
	for v := range int32(variables) {
		o.phase[v], o.heap[int32(variables)-1-v], o.place[v] = literal(2*v), v, int32(variables)-1-v
	}
	return o
}

func (o *order) bump(v int32) {
	if o.activity[v] += o.increment * o.weight[v]; o.place[v] >= 0 {
		o.siftUp(v, o.place[v])
	}
}

func (o *order) decay() {
	if o.increment /= 0.95; o.increment > 1e100 {
		for v := range o.activity {
			o.activity[v] /= o.increment
		}
		o.increment = 1
	}
}

// release takes back the variable of a literal that was true.
func (o *order) release(l literal) {
	v := l.variable()
	if o.phase[v] = l; o.place[v] < 0 {
		o.heap = append(o.heap, v)
		o.siftUp(v, int32(len(o.heap)-1))
	}
}

func (o *order) nextDecision(isOpen func(literal) bool) (literal, bool) {
	for len(o.heap) > 0 {
		top, last := o.heap[0], o.heap[len(o.heap)-1]
		if o.heap = o.heap[:len(o.heap)-1]; len(o.heap) > 0 {
			o.siftDown(last)
		}
		if o.place[top] = -1; isOpen(o.phase[top]) {
			return o.phase[top], true
		}
	}
	return noLiteral, false
}

func (o *order) put(v, i int32) { o.heap[i], o.place[v] = v, i }

func (o *order) siftUp(v, i int32) {
	for ; i > 0 && o.activity[o.heap[(i-1)/2]] < o.activity[v]; i = (i - 1) / 2 {
		o.put(o.heap[(i-1)/2], i)
	}
	o.put(v, i)
}

// siftDown puts v in place of the root.
func (o *order) siftDown(v int32) {
	i := int32(0)
	for child := int32(1); int(child) < len(o.heap); i, child = child, 2*child+1 {
		if int(child)+1 < len(o.heap) && o.activity[o.heap[child+1]] > o.activity[o.heap[child]] {
			child++
		}
		if o.activity[o.heap[child]] <= o.activity[v] {
			break
		}
		o.put(o.heap[child], i)
	}
	o.put(v, i)
}
