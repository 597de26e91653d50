package search

// A reversible is an array whose changes can be taken back.
type reversible[T any] struct {
	at    []T
	trail []change[T]
}

type change[T any] struct {
	index int32
	old   T
}

func newReversible[T any](n int) reversible[T] {
	return reversible[T]{make([]T, n), make([]change[T], 0, min(4*n, 1<<16))}
}

func (r *reversible[T]) set(i int, value T) {
	r.trail = append(r.trail, change[T]{int32(i), r.at[i]})
	r.at[i] = value
}

// undo takes back all changes since the trail had that length.
func (r *reversible[T]) undo(length int) {
	for i := len(r.trail) - 1; i >= length; i-- {
		r.at[r.trail[i].index] = r.trail[i].old
	}
	r.trail = r.trail[:length]
}

// A queue holds numbers first in, first out, and each at most once.
type queue struct {
	ring         []int32
	waiting      []bool
	head, length int
}

// fullQueue returns a queue that holds 0 to n-1.
func fullQueue(n int) queue {
	q := queue{ring: make([]int32, n), waiting: make([]bool, n)}
	for i := range n {
		q.add(i)
	}
	return q
}

func (q *queue) add(i int) {
	if q.waiting[i] {
		return
	}
	end := q.head + q.length
	if end >= len(q.ring) {
		end -= len(q.ring)
	}
	q.ring[end] = int32(i)
	q.waiting[i] = true
	q.length++
}

func (q *queue) next() int {
	i := q.ring[q.head]
	q.head++
	if q.head == len(q.ring) {
		q.head = 0
	}
	q.length--
	q.waiting[i] = false
	return int(i)
}

func (q *queue) clear() {
	for q.length > 0 {
		q.next()
	}
}
